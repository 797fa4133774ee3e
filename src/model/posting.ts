// A row of the word index is numbered by its entry's key and, in the low byte, the few traits that ranking needs.
// So a list of matches can be ranked without reading one entry.
import { type Source, SOURCES } from './entry.ts'

export type Posting = number

export const TRAITS_RANGE = 256
const UNINFORMATIVE_BIT = 4
const LENGTH_SHIFT = 3
const LENGTHS = Array.from({ length: 32 }, (_, step) => 2 ** (step / 2))

/** Two bits of source, one for seeming uninformative, and five of length in half octaves. */
export function packTraits(source: Source, uninformative: boolean, tokens: number): number {
  const length = Math.min(LENGTHS.length - 1, Math.round(2 * Math.log2(1 + tokens)))
  return SOURCES.indexOf(source) | (uninformative ? UNINFORMATIVE_BIT : 0) | (length << LENGTH_SHIFT)
}

export const keyOf = (posting: Posting): number => Math.floor(posting / TRAITS_RANGE)
export const traitsOf = (posting: Posting): number => posting - keyOf(posting) * TRAITS_RANGE
export const sourceOf = (posting: Posting): Source => SOURCES[posting % SOURCES.length]!
export const seemsUninformative = (posting: Posting): boolean => (traitsOf(posting) & UNINFORMATIVE_BIT) !== 0
export const lengthOf = (posting: Posting): number => LENGTHS[traitsOf(posting) >> LENGTH_SHIFT]!

/** The entries that have some tokens, highest key first. */
export interface Matches {
  postings: Posting[]
  /** How many there are in all; an estimate when the list was cut short. */
  frequency: number
}
