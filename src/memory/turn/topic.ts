// Recall for a question with a topic: find, decide, excerpt.
import type { Signal, Silence, Statement } from '../../model.ts'
import { confidenceIn } from '../../retrieve/decide.ts'
import { excerptOf } from '../../retrieve/excerpt.ts'
import { type Line, UNRANKED } from '../../retrieve/pack.ts'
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
import type { Question } from '../../retrieve/understand.ts'
import { WEIGHTS } from '../../retrieve/weights.ts'
import type { Core } from '../core.ts'
import type { Sense } from '../meaning/lane.ts'
import { find, type Findings } from '../read/find.ts'
import { partnerOf, successorsOf } from './companions.ts'
import { mayInject, type Situation } from './situation.ts'

/** What recall could say. Lines are in order of merit, and are only made as they are taken. */
export interface Offer {
  lines: Iterable<Line>
  confidence: number
  silence?: Silence
  /** Every hit, whether it is offered or not. */
  candidates?: IteratorObject<Line>
}

export function offerOnTopic(core: Core, question: Question, situation: Situation, sense?: Sense): Offer {
  const filter = { workspace: situation.workspace, speechOnly: true }
  const findings = find(core, question, { filter, excluded: situation.inContext, sense })
  const { hits, evidence } = findings
  const excerpting = { tokens: WEIGHTS.excerptTokens.other, worth: worthIn(evidence) }
  const candidates = hits.values().map((hit) => ({ ...hit, excerpt: excerptOf(hit.entry.text, excerpting) }))

  const telling = hits.filter(
    (hit) => isInjectable(hit.entry, situation.voice.now) && !hit.hollow && !isEcho(hit, evidence),
  )
  if (telling.length === 0) return { lines: [], confidence: 0, candidates, silence: 'no-match' }
  const confidence = Math.max(...telling.slice(0, WEIGHTS.judged).map((hit) => confidenceIn(hit, evidence)))
  if (confidence < 0.5) return { lines: [], confidence, candidates, silence: 'weak-match' }
  const lines = withoutRepeats(linesOf(core, nearBest(telling, evidence), findings, situation))
  return { lines, confidence, candidates }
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
