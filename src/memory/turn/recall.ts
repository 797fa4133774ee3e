// Automatic recall: understand, find, decide, excerpt, pack.
import * as inputs from '../../inputs.ts'
import type { Silence, Statement } from '../../model.ts'
import { confidenceIn } from '../../retrieve/decide.ts'
import { excerptOf } from '../../retrieve/excerpt.ts'
import { itemOf, type Line, newestFirst, pack, silent } from '../../retrieve/pack.ts'
import type { Hit } from '../../retrieve/score.ts'
import { isEcho, isInjectable, lineOf, nearBest, worthIn } from '../../retrieve/select.ts'
import { type Question, understand } from '../../retrieve/understand.ts'
import { WEIGHTS } from '../../retrieve/weights.ts'
import { latestEntries } from '../../store/entries.ts'
import type { Recall } from '../../views.ts'
import type { Core } from '../core.ts'
import { thesaurusOf } from '../preferences.ts'
import { find, type Findings } from '../read/find.ts'
import { companionsOf } from './companions.ts'
import { lastWork, periodWork } from './past-work.ts'
import { isNew, previewSituation, type Situation } from './situation.ts'

const FOLLOW_UP_MS = 10 * 60_000
const NEAR_MISSES = 5

interface Offer {
  /** In order of merit. */
  lines: Iterable<Line>
  confidence: number
  silence?: Silence
  findings?: Findings
}

function offerOnTopic(core: Core, question: Question, situation: Situation): Offer {
  const filter = { workspace: situation.workspace, speechOnly: true }
  const findings = find(core, question, { filter, excluded: situation.inContext })
  const { evidence } = findings
  const hits = findings.hits.filter((hit) => isInjectable(hit.entry, situation.voice.now))
  const telling = hits.filter((hit) => !hit.hollow && !isEcho(hit, evidence))
  const confidence = Math.max(0, ...telling.slice(0, WEIGHTS.judged).map((hit) => confidenceIn(hit, evidence)))
  if (confidence < 0.5)
    return { lines: [], confidence, findings, silence: telling.length > 0 ? 'weak-match' : 'no-match' }

  const entries: Statement[] = findings.hits.map(({ entry }) => entry)
  function* lines(): Generator<Line> {
    for (const [rank, hit] of nearBest(telling).entries()) {
      const line = lineOf(hit, evidence, entries, rank === 0 ? WEIGHTS.excerptTokens.best : WEIGHTS.excerptTokens.other)
      yield* companionsOf(core, { hit, line, rank, entries, evidence }, situation)
    }
  }
  return { lines: lines(), confidence, findings }
}

function offerFor(core: Core, question: Question, situation: Situation): Offer {
  switch (question.intent) {
    case 'small-talk':
      return { lines: [], confidence: 0, silence: 'small-talk' }
    case 'period':
      return { lines: periodWork(core, question.periods, situation), confidence: 1 }
    case 'last-work':
      return { lines: lastWork(core, situation), confidence: 1 }
    case 'topic':
      return offerOnTopic(core, question, situation)
  }
}

/** Outside a session, a follow-up leans on what the user has just said in the workspace. */
function justSaid({ db }: Core, { workspace, voice }: Situation): string | undefined {
  return latestEntries(db, { workspace, source: 'user', from: voice.now - FOLLOW_UP_MS, to: voice.now }, 1)[0]?.text
}

export function recallBlock(core: Core, message: string, previous: string | undefined, situation: Situation): Recall {
  const { voice, budget = { tokens: core.config.recallTokens, chars: core.config.recallChars } } = situation
  const question = understand(message, { ...voice, previous, thesaurus: thesaurusOf(core) })
  const { lines, confidence, silence, findings } = offerFor(core, question, situation)

  // Lines that were shown before still take their room, or a repeated question would draw ever weaker ones.
  const packing = { kind: 'recall', budget, voice, order: newestFirst } as const
  const offered: Line[] = []
  const whole = pack(
    Iterator.from(lines).map((line) => (offered.push(line), line)),
    packing,
  )
  const fresh = offered.filter((line) => whole.items.some(({ id }) => id === line.entry.id) && isNew(line, situation))
  const block =
    whole.text === ''
      ? silent('recall', silence ?? whole.silence)
      : fresh.length === 0
        ? silent('recall', 'already-shown')
        : pack(fresh, packing)

  const missed = (findings?.hits ?? []).filter(({ entry }) => !block.items.some(({ id }) => id === entry.id))
  const nearMiss = (hit: Hit): Line => ({
    ...hit,
    excerpt: excerptOf(hit.entry.text, {
      tokens: WEIGHTS.excerptTokens.other,
      worth: worthIn(hit, findings!.evidence),
    }),
  })
  return { ...block, confidence, nearMisses: missed.slice(0, NEAR_MISSES).map(nearMiss).map(itemOf) }
}

export function recall(core: Core, question: string, options?: unknown): Recall {
  const message = inputs.parse(inputs.question, { question }).question
  const situation = previewSituation(core, options, message)
  return recallBlock(core, message, justSaid(core, situation), situation)
}
