// Stage 4: whether to speak at all.
import type { Hit } from './score.ts'
import type { Evidence } from './shortlist.ts'
import { isTopical } from './terms.ts'
import { WEIGHTS } from './weights.ts'

/** How well one hit accounts for the question. */
export interface Fit {
  /** The share of the question that the hit or its neighbours have. */
  coverage: number
  /** How much it has, counted in words that no other entry has. */
  substance: number
  /** The share of the question that the store has never seen. */
  novelty: number
  /** 1 if it has a rare identifier of the question. */
  entity: number
}

export function fitOf(hit: Hit, { terms, fullRarity }: Evidence): Fit {
  let [asked, reached, unseen, substance, entity] = [0, 0, 0, 0, 0]
  for (const [at, term] of terms.entries()) {
    if (term.kind !== 'generic') substance += (term.value * hit.own[at]!) / fullRarity
    if (term.kind === 'filler') continue
    asked += term.value
    reached += term.value * hit.reached[at]!
    if (isTopical(term) && [term.own, ...term.ofSynonyms].every(({ frequency }) => frequency === 0))
      unseen += term.value
    if (term.kind === 'entity') entity = Math.max(entity, (hit.own[at]! * term.value) / term.weight / fullRarity)
  }
  return { coverage: reached / (asked || 1), novelty: unseen / (asked || 1), substance, entity }
}

/** From 0 to 1; at a half or more, the hit is worth the model's attention. */
export function confidenceIn(hit: Hit, evidence: Evidence): number {
  const { coverage, substance, novelty, entity } = fitOf(hit, evidence)
  const { asks, pointsBack, personal } = evidence.question
  const weights = WEIGHTS.confidence
  const odds =
    weights.bias +
    weights.coverage * coverage +
    weights.substance * Math.log1p(substance) +
    weights.novelty * novelty +
    weights.entity * entity +
    weights.asks * +asks +
    weights.ownPast * +(pointsBack || personal)
  return 1 / (1 + Math.exp(-odds))
}
