// Stage 3: from lists of matches to the few entries worth reading. No text is read here.
import {
  keyOf,
  lengthOf,
  type Posting,
  seemsUninformative,
  sourceOf,
  TRAITS_RANGE,
  traitsOf,
} from '../model/posting.ts'
import { termFrequencyScore } from './bm25.ts'
import { type ByTerm, hasPosting, type MatchedQuery, presenceOf, strength } from './matches.ts'
import { bestOf, scoredAlike, sumOf } from './scores.ts'
import type { Meaning, SearchIndex, VectorIndex } from './sources.ts'
import { WEIGHTS } from './weights.ts'

export interface Candidate {
  posting: Posting
  /** For each term, what it counts for by the index: in the entry itself, and by being in a neighbouring message. */
  present: Float64Array
  nearby: Float64Array
  /** The key of the message before it in its session. */
  previous?: number
  meaning?: Meaning
}

export interface CandidateOptions {
  /** Keys of entries that must not be found. */
  excluded?: Set<number>
  /** Takes this many of the entries that match best by their own words, whatever their neighbours'. */
  exhaustive?: number
  vectors?: VectorIndex
}

const once = (posting: Posting): number => termFrequencyScore(1, lengthOf(posting))

function priorOfTraits(posting: Posting, { query }: MatchedQuery): number {
  const source = sourceOf(posting)
  const speaker = source === 'assistant' && query.aboutAssistant ? WEIGHTS.assistantWhenAsked : WEIGHTS.source[source]
  return speaker * (seemsUninformative(posting) ? WEIGHTS.uninformative : 1)
}

function priorOfDate(key: number, { query, inPeriod, nearPeriod }: MatchedQuery): number {
  if (query.periods.length === 0) return 1
  return inPeriod.has(key) ? WEIGHTS.inPeriod : nearPeriod.has(key) ? WEIGHTS.nearPeriod.boost : 1
}

/** What an entry's speaker, substance and date are worth, whatever its words. */
export const priorOf = (posting: Posting, matched: MatchedQuery): number =>
  priorOfTraits(posting, matched) * priorOfDate(keyOf(posting), matched)

/** The entries that match best by their own words. */
function seedsOf(matched: MatchedQuery, excluded: Set<number>, count: number): Posting[] {
  const lists = matched.terms.flatMap(({ own, ofSynonyms, value }) => {
    const others = sumOf(ofSynonyms.map(({ postings }) => scoredAlike(postings, 1)))
    // The two lists are summed, so this one has what a synonym adds.
    for (let at = 0; at < others.values.length; at++) {
      const hasWord = hasPosting(own, others.postings[at]!)
      others.values[at] = value * (strength(hasWord, true) - strength(hasWord, false))
    }
    return [scoredAlike(own.postings, value * strength(true, false)), others].filter(({ values }) => values.length > 0)
  })
  const { postings, values } = sumOf(lists)
  const byTraits = new Float64Array(TRAITS_RANGE)
  for (let at = 0; at < values.length; at++) {
    const key = keyOf(postings[at]!)
    const isExcluded = excluded.size > 0 && excluded.has(key)
    const traits = traitsOf(postings[at]!)
    byTraits[traits] ||= once(traits) * priorOfTraits(traits, matched)
    values[at]! *= isExcluded ? 0 : byTraits[traits] * priorOfDate(key, matched)
  }
  return bestOf({ postings, values }, count)
}

function raiseTo(credit: Float64Array, strengths: Float64Array, share: number): void {
  for (let term = 0; term < credit.length; term++) credit[term] = Math.max(credit[term]!, strengths[term]! * share)
}

/** For each message of the threads and each term, what the term counts for by being in the messages beside it. */
function neighbourCredit(threads: Posting[][], present: ByTerm): ByTerm {
  const credits: ByTerm = new Map(Array.from(present, ([posting, own]) => [posting, new Float64Array(own.length)]))
  for (const thread of threads) {
    for (const [at, posting] of thread.entries()) {
      for (const [other, neighbour] of thread.entries()) {
        if (other === at) continue
        const isAnswered = other === at - 1 && sourceOf(posting) === 'assistant' && seemsUninformative(neighbour)
        const reach = isAnswered ? WEIGHTS.answered : (WEIGHTS.neighbour[Math.abs(other - at) - 1] ?? 0)
        if (reach > 0) raiseTo(credits.get(posting)!, present.get(neighbour)!, reach * Math.min(1, once(neighbour)))
      }
    }
  }
  return credits
}

/** By key. A message is about what the one before it was about, if less surely. */
function meaningsIn(threads: Posting[][], vectors: VectorIndex): Map<number, Meaning> {
  const own = vectors.meaningsOf([...new Set(threads.flat())].map(keyOf))
  const meanings = new Map(own)
  for (const keys of threads.map((thread) => thread.map(keyOf))) {
    for (const [at, key] of keys.entries()) {
      const mine = own.get(key)
      const before = own.get(keys[at - 1] ?? -1)
      const gap = mine && before ? before.closeness - mine.closeness : 0
      if (gap > 0) meanings.set(key, { ...mine!, closeness: mine!.closeness + WEIGHTS.meaning.answered * gap })
    }
  }
  return meanings
}

/** By key. The best matches and their neighbours compete, with words counting for the messages beside them. */
export function findCandidates(
  matched: MatchedQuery,
  index: SearchIndex,
  { excluded = new Set(), exhaustive, vectors }: CandidateOptions,
): Map<number, Candidate> {
  const { terms } = matched
  const isAllowed = (posting: Posting): boolean => !excluded.has(keyOf(posting))
  const seeds = seedsOf(matched, excluded, exhaustive ?? WEIGHTS.shortlist.seeds)
  const similar = vectors?.nearest.filter(isAllowed).slice(0, WEIGHTS.meaning.candidates) ?? []
  const threads = [...new Set([...seeds, ...similar])].map((posting) => index.threadOf(posting))

  const postings = [...new Set(threads.flat())]
  const present = presenceOf(terms, postings)
  const credits = neighbourCredit(threads, present)
  // An estimate of `scoreOfWords`, which has the text: here each word counts once, and none stand together.
  const scoreOf = (posting: Posting): number => {
    const own = present.get(posting)!
    const credit = credits.get(posting)!
    const frequency = once(posting)
    let sum = 0
    for (let at = 0; at < terms.length; at++) sum += terms[at]!.value * Math.max(own[at]! * frequency, credit[at]!)
    return sum * priorOf(posting, matched)
  }
  const allowed = new Float64Array(postings.filter(isAllowed)).sort().reverse()
  const scores = { postings: allowed, values: allowed.map(scoreOf) }

  const chosen = [...bestOf(scores, WEIGHTS.shortlist.read), ...similar, ...(exhaustive ? seeds : [])]
  const meanings = vectors && meaningsIn(threads, vectors)
  const previous = new Map(
    threads.flatMap((thread) => thread.slice(1).map((posting, at) => [posting, keyOf(thread[at]!)])),
  )
  return new Map(
    chosen.map((posting) => [
      keyOf(posting),
      {
        posting,
        present: present.get(posting)!,
        nearby: credits.get(posting)!,
        previous: previous.get(posting),
        meaning: meanings?.get(keyOf(posting)),
      },
    ]),
  )
}
