import type { MatchedQuery, MatchedTerm } from './matches.ts'
import type { Hit } from './score.ts'
import { WEIGHTS } from './weights.ts'

/** How well one hit accounts for the query. */
export interface Fit {
  /** The share of the query that the hit or its neighbours have. */
  coverage: number
  /** How much it has, counted in words that no other entry has. */
  substance: number
  /** The share of the query that the store has never seen. */
  novelty: number
  /** Near 1 if it has the query's one rare identifier; less for one of many, as in a stack trace. */
  entity: number
}

export const isUnseen = ({ own, ofSynonyms }: MatchedTerm): boolean =>
  [own, ...ofSynonyms].every(({ frequency }) => frequency === 0)

export function fitOf(hit: Hit, { terms, maxIdf }: MatchedQuery): Fit {
  let asked = 0
  let reached = 0
  let unseen = 0
  let substance = 0
  let entity = 0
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
