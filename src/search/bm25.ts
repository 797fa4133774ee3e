// A term's BM25 score in an entry is the product of these two.
import { WEIGHTS } from './weights.ts'

export const inverseDocumentFrequency = (matchingEntries: number, allEntries: number): number =>
  Math.log(1 + (allEntries + WEIGHTS.priorEntries - matchingEntries) / (Math.max(1, matchingEntries) + 0.5))

/** That of a word which one entry alone has. */
export const highestIdf = (allEntries: number): number => inverseDocumentFrequency(1, allEntries)

export function termFrequencyScore(count: number, entryTokens: number): number {
  const { k1, b, typicalTokens } = WEIGHTS.bm25
  return (count * (k1 + 1)) / (count + k1 * (1 - b + (b * entryTokens) / typicalTokens))
}
