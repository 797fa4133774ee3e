// Stage 2: which entries have each term, and which lie in the periods that were asked about.
import { addTo } from '../model/lists.ts'
import type { Matches, Posting } from '../model/posting.ts'
import { DAY_MS, type Period } from '../model/time.ts'
import { highestIdf, inverseDocumentFrequency } from './bm25.ts'
import type { Query } from './query.ts'
import type { SearchIndex } from './sources.ts'
import { isTopical, type Term } from './terms.ts'
import { WEIGHTS } from './weights.ts'

export interface MatchedTerm extends Term {
  own: Matches
  ofSynonyms: Matches[]
  /** The term's weight times its inverse document frequency. */
  value: number
}

export interface MatchedQuery {
  query: Query
  terms: MatchedTerm[]
  /** Every token of the terms and their synonyms, with the terms that it may stand for. */
  sought: Map<string, MatchedTerm[]>
  /** The sum of the terms' values. */
  mass: number
  /** The inverse document frequency of a word that only one entry has. */
  maxIdf: number
  /** Keys. */
  inPeriod: Set<number>
  nearPeriod: Set<number>
}

const marginsOf = ({ from, to }: Period): Period[] => [
  { from: from - WEIGHTS.nearPeriod.daysBefore * DAY_MS, to: from },
  { from: to, to: to + WEIGHTS.nearPeriod.daysAfter * DAY_MS },
]

export function matchQuery(query: Query, index: SearchIndex): MatchedQuery {
  const { postings, perTerm, inPeriod } = WEIGHTS.fetch
  const spellings = query.terms.flatMap(({ token, synonyms }) => [[token], ...synonyms])
  const limit = Math.min(perTerm, Math.ceil(postings / spellings.length))
  const fetched = new Map<string, Matches>()
  const matches = (tokens: string[]): Matches => {
    const key = tokens.join(' ')
    if (!fetched.has(key)) fetched.set(key, index.matches(tokens, limit))
    return fetched.get(key)!
  }
  const terms = query.terms.map((term): MatchedTerm => {
    const own = matches([term.token])
    const ofSynonyms = term.synonyms.map(matches)
    const frequency = Math.max(own.frequency, ...ofSynonyms.map((synonym) => synonym.frequency))
    return { ...term, own, ofSynonyms, value: term.weight * inverseDocumentFrequency(frequency, index.entries) }
  })
  const all = withOlderMatches(terms, index)
  const sought = new Map<string, MatchedTerm[]>()
  for (const term of all) for (const token of [term.token, ...term.synonyms.flat()]) addTo(sought, token, term)
  return {
    query,
    terms: all,
    sought,
    mass: all.reduce((sum, { value }) => sum + value, 0) || 1,
    maxIdf: highestIdf(index.entries),
    inPeriod: new Set(query.periods.flatMap((period) => index.during(period, inPeriod))),
    nearPeriod: new Set(query.periods.flatMap(marginsOf).flatMap((margin) => index.during(margin, inPeriod))),
  }
}

/** A common term's list reaches back only so far. Older entries are found where such terms occur together. */
function withOlderMatches(terms: MatchedTerm[], index: SearchIndex): MatchedTerm[] {
  const cut = terms
    .filter((term) => isTopical(term) && term.own.frequency > term.own.postings.length)
    .sort((a, b) => a.own.frequency - b.own.frequency)
    .slice(0, 3)
  if (cut.length < 2) return terms
  const together = index.matches(
    cut.map(({ token }) => token),
    WEIGHTS.fetch.conjunction,
  ).postings
  return terms.map((term) => {
    if (!cut.includes(term)) return term
    const older = together.filter((posting) => posting < term.own.postings.at(-1)!)
    return { ...term, own: { ...term.own, postings: term.own.postings.concat(older) } }
  })
}

export function hasPosting({ postings }: Matches, posting: Posting): boolean {
  if (!(posting >= postings.at(-1)!)) return false
  let low = 0
  let high = postings.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (postings[middle]! > posting) low = middle + 1
    else high = middle
  }
  return postings[low] === posting
}

/** A number for each term, by posting. */
export type ByTerm = Map<Posting, Float64Array>

/** What a term counts for in a text. */
export const strength = (hasWord: boolean, hasSynonym: boolean): number =>
  hasWord ? 1 : hasSynonym ? WEIGHTS.term.synonym : 0

/** Each term's strength, by the index. */
export function presenceOf(terms: MatchedTerm[], postings: Posting[]): ByTerm {
  const rows: ByTerm = new Map(postings.map((posting) => [posting, new Float64Array(terms.length)]))
  function note(matches: Matches, term: number, value: number): void {
    for (const posting of matches.postings) {
      const row = rows.get(posting)
      if (row) row[term] = value
    }
  }
  for (const [at, { own, ofSynonyms }] of terms.entries()) {
    for (const matches of ofSynonyms) note(matches, at, strength(false, true))
    note(own, at, strength(true, false))
  }
  return rows
}
