// Automatic recall: understand, find, decide, excerpt, pack.
import { RECALL_DEADLINE_MS } from '../../config.ts'
import * as inputs from '../../inputs.ts'
import type { Signal, Silence, Statement } from '../../model.ts'
import { confidenceIn } from '../../retrieve/decide.ts'
import { excerptOf } from '../../retrieve/excerpt.ts'
import { itemOf, type Line, newestFirst, pack, silent, UNRANKED } from '../../retrieve/pack.ts'
import type { Hit } from '../../retrieve/score.ts'
import {
  type Found,
  isEcho,
  isInjectable,
  lineOf,
  nearBest,
  needsScene,
  withoutRepeats,
  worthIn,
} from '../../retrieve/select.ts'
import { type Question, understand } from '../../retrieve/understand.ts'
import { WEIGHTS } from '../../retrieve/weights.ts'
import { latestEntries } from '../../store/entries.ts'
import type { Recall } from '../../views.ts'
import type { Core } from '../core.ts'
import type { Sense } from '../meaning/lane.ts'
import { isOnRecord } from '../write/recording.ts'
import { thesaurusOf } from '../preferences.ts'
import { find, type Findings } from '../read/find.ts'
import { partnerOf, successorsOf } from './companions.ts'
import { lastWork, periodWork } from './past-work.ts'
import { isNew, mayInject, previewSituation, type Situation } from './situation.ts'

const FOLLOW_UP_MS = 10 * 60_000
const NEAR_MISSES = 5
/** The part of recall's deadline that the question's embedding may take. */
const EMBEDDING_MS = 0.6 * RECALL_DEADLINE_MS

interface Offer {
  /** In order of merit. */
  lines: Iterable<Line>
  confidence: number
  silence?: Silence
  findings?: Findings
}

function offerOnTopic(core: Core, question: Question, situation: Situation, sense?: Sense): Offer {
  const filter = { workspace: situation.workspace, speechOnly: true }
  const findings = find(core, question, { filter, excluded: situation.inContext, sense })
  const { evidence } = findings
  const hits = findings.hits.filter((hit) => isInjectable(hit.entry, situation.voice.now))
  const telling = hits.filter((hit) => !hit.hollow && !isEcho(hit, evidence))
  const confidence = Math.max(0, ...telling.slice(0, WEIGHTS.judged).map((hit) => confidenceIn(hit, evidence)))
  if (confidence < 0.5)
    return { lines: [], confidence, findings, silence: telling.length > 0 ? 'weak-match' : 'no-match' }

  return {
    lines: withoutRepeats(linesOf(core, nearBest(telling, evidence), findings, situation)),
    confidence,
    findings,
  }
}

/** Each hit's line, after what corrects it and before the other half of its exchange. */
function* linesOf(core: Core, chosen: Hit[], { hits, evidence }: Findings, situation: Situation): Generator<Line> {
  const entries = hits.map(({ entry }) => entry)
  for (const [rank, hit] of chosen.entries()) {
    const tokens = rank === 0 ? WEIGHTS.excerptTokens.best : WEIGHTS.excerptTokens.other
    const companion = (entry: Statement | undefined, signal: Signal): Found | undefined =>
      entry && mayInject(entry, situation)
        ? (chosen.find((other) => other.entry.key === entry.key) ?? { entry, why: { ...UNRANKED, signals: [signal] } })
        : undefined
    const successors = successorsOf(core, hit.entry)
    const hasScene = rank < WEIGHTS.scenes && successors.length === 0 && needsScene(hit, evidence)
    const group = [
      ...successors.map((entry) => companion(entry, 'correction')),
      hit,
      hasScene ? companion(partnerOf(core, hit.entry), 'scene') : undefined,
    ]
    for (const found of group) {
      const line = found && lineOf(found, evidence, entries, tokens)
      if (line) yield line
    }
  }
}

async function offerFor(core: Core, message: string, question: Question, situation: Situation): Promise<Offer> {
  switch (question.intent) {
    case 'small-talk':
      return { lines: [], confidence: 0, silence: 'small-talk' }
    case 'period':
      return { lines: periodWork(core, question.periods, situation), confidence: 1 }
    case 'last-work':
      return { lines: lastWork(core, situation), confidence: 1 }
    case 'topic': {
      const isPrivate =
        core.meaning && !isOnRecord(core.db, situation.session ?? { id: '', workspace: situation.workspace })
      const sense = isPrivate ? undefined : await core.meaning?.senseOf(message, EMBEDDING_MS)
      return offerOnTopic(core, question, situation, sense)
    }
  }
}

/** Outside a session, a follow-up leans on what the user has just said in the workspace. */
function justSaid({ db }: Core, { workspace, voice }: Situation): string | undefined {
  return latestEntries(db, { workspace, source: 'user', from: voice.now - FOLLOW_UP_MS, to: voice.now }, 1)[0]?.text
}

export async function recallBlock(
  core: Core,
  message: string,
  previous: string | undefined,
  situation: Situation,
): Promise<Recall> {
  const { voice, budget = { tokens: core.config.recallTokens, chars: core.config.recallChars } } = situation
  const question = understand(message, { ...voice, previous, thesaurus: thesaurusOf(core) })
  const { lines, confidence, silence, findings } = await offerFor(core, message, question, situation)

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
      worth: worthIn(findings!.evidence),
    }),
  })
  return { ...block, confidence, nearMisses: missed.slice(0, NEAR_MISSES).map(nearMiss).map(itemOf) }
}

export function recall(core: Core, question: string, options?: unknown): Promise<Recall> {
  const message = inputs.parse(inputs.question, { question }).question
  const situation = previewSituation(core, options, message)
  return recallBlock(core, message, justSaid(core, situation), situation)
}
