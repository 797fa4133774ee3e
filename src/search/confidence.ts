// Stage 6: whether to speak at all.
import type { MatchedQuery, MatchedTerm } from './matches.ts'
import type { Hit } from './score.ts'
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
  /** Near 1 if it has the question's one rare identifier; less for one of many, as in a stack trace. */
  entity: number
}

const isUnseen = ({ own, ofSynonyms }: MatchedTerm): boolean =>
  [own, ...ofSynonyms].every(({ frequency }) => frequency === 0)

export function fitOf(hit: Hit, { terms, maxIdf }: MatchedQuery): Fit {
  let [asked, reached, unseen, substance, entity] = [0, 0, 0, 0, 0]
  for (const [at, term] of terms.entries()) {
    // A reply has the words of the bare question that it answers.
    const held = hit.reached[at]! >= WEIGHTS.answered ? hit.reached[at]! : hit.own[at]!
    if (term.kind !== 'generic') substance += (term.value * held) / maxIdf
    if (term.kind === 'filler' || (term.kind === 'generic' && isUnseen(term))) continue
    asked += term.value
    reached += term.value * hit.reached[at]!
    if (isUnseen(term)) unseen += term.value
    if (term.kind === 'entity') entity = Math.max(entity, (hit.own[at]! * term.value) / term.weight / maxIdf)
  }
  const entities = new Set(terms.filter(({ kind }) => kind === 'entity').map(({ word }) => word)).size
  return {
    coverage: reached / (asked || 1),
    novelty: unseen / (asked || 1),
    substance,
    entity: entity / (entities || 1),
  }
}

function confidenceIn(hit: Hit, matched: MatchedQuery): number {
  const { coverage, substance, novelty, entity } = fitOf(hit, matched)
  const { asks, pointsBack, personal, general, smallTalk, terms } = matched.query
  const isRemark = !asks && !pointsBack && entity === 0 && terms.filter(isTopical).length < 2
  const sharedWords = terms.filter(({ kind }, at) => kind !== 'filler' && hit.own[at]! > 0).length
  const isOwnPast = pointsBack || personal
  // In any store something is close in meaning to a general question, so closeness counts most for the user's own past.
  const closeness = asks ? Math.max(0, (hit.meaning?.closeness ?? 0) - WEIGHTS.meaning.telling) : 0
  const weights = WEIGHTS.confidence
  const odds =
    weights.bias +
    weights.coverage * coverage +
    weights.substance * Math.log1p(substance) +
    weights.novelty * novelty +
    weights.entity * entity +
    weights.ownPast * +isOwnPast +
    weights.general * +(general && !isOwnPast) +
    weights.date * +hit.why.signals.includes('date') +
    weights.ownWords * +(hit.entry.source !== 'assistant') +
    (isOwnPast ? weights.meaningOfOwnPast : weights.meaning) * closeness +
    weights.unmatchedRequest * (asks ? 0 : 1 - coverage) +
    weights.remark * +isRemark +
    weights.smallTalk * +smallTalk * (sharedWords < 2 ? 1 : weights.smallTalkOnTopic) +
    weights.uninformative * +hit.uninformative
  return 1 / (1 + Math.exp(-odds))
}

/** From 0 to 1; at a half or more, the best hits are worth the model's attention. */
export const confidenceOf = (hits: Hit[], matched: MatchedQuery): number =>
  Math.max(0, ...hits.slice(0, WEIGHTS.judged).map((hit) => confidenceIn(hit, matched)))
