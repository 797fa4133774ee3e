// Ranks a workspace's facts by the words that they share with a text.
import type { Fact } from '../model/fact.ts'
import { highestIdf, inverseDocumentFrequency } from './bm25.ts'
import type { Term } from './terms.ts'

export interface FactIndex {
  size: number
  holdersOf(token: string): Fact[]
}

export interface FactHit {
  fact: Fact
  /** What it shares with the text, counted in words that no other fact has. */
  score: number
}

/** For a text that is no query. */
export const unweighted = (tokens: string[]): Pick<Term, 'token' | 'weight'>[] =>
  Array.from(new Set(tokens), (token) => ({ token, weight: 1 }))

/** Best first, and the newer of two equals. */
export function rankFacts(terms: Pick<Term, 'token' | 'weight'>[], index: FactIndex): FactHit[] {
  const rarest = highestIdf(index.size)
  const scores = new Map<Fact, number>()
  for (const { token, weight } of terms) {
    const holders = index.holdersOf(token)
    const value = (weight * inverseDocumentFrequency(holders.length, index.size)) / rarest
    for (const fact of holders) scores.set(fact, (scores.get(fact) ?? 0) + value)
  }
  return Array.from(scores, ([fact, score]) => ({ fact, score })).sort(
    (a, b) => b.score - a.score || b.fact.time - a.fact.time,
  )
}
