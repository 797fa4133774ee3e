// Stage 2: from lists of matches to the few entries worth reading.
import { DAY_MS, type Period } from '../model.ts'
import { keyOf, lengthOf, type Matches, type Posting, sourceOf, tellsNothing } from '../posting.ts'
import type { Term } from './terms.ts'
import type { Question } from './understand.ts'
import { WEIGHTS } from './weights.ts'

/** A term with what the index knows of it. */
export interface KnownTerm extends Term {
  own: Matches
  ofSynonyms: Matches[]
  /** The term's weight times its rarity. */
  value: number
}

export interface Evidence {
  question: Question
  terms: KnownTerm[]
  /** Every token of the terms and their synonyms. */
  sought: Set<string>
  /** The rarity of a word that only one entry has. */
  fullRarity: number
  inPeriod: Set<Posting>
  nearPeriod: Set<Posting>
}

export const rarityOf = (frequency: number, entries: number): number =>
  Math.log(1 + (entries + WEIGHTS.priorEntries - frequency) / (Math.max(1, frequency) + 0.5))

export const marginsOf = ({ from, to }: Period): Period[] => [
  { from: from - WEIGHTS.nearPeriod.daysBefore * DAY_MS, to: from },
  { from: to, to: to + WEIGHTS.nearPeriod.daysAfter * DAY_MS },
]

/** BM25's reward for a term that an entry of this length has `count` times. */
export function saturation(count: number, posting: Posting): number {
  const { k1, b, typicalTokens } = WEIGHTS.bm25
  return (count * (k1 + 1)) / (count + k1 * (1 - b + (b * lengthOf(posting)) / typicalTokens))
}

/** What an entry's speaker, substance and date are worth, whatever its words. */
export function standingOf(posting: Posting, { question, inPeriod, nearPeriod }: Evidence): number {
  const source = sourceOf(posting)
  const voice = source === 'assistant' && question.aboutAssistant ? WEIGHTS.assistantWhenAsked : WEIGHTS.source[source]
  const date = inPeriod.has(posting) ? WEIGHTS.inPeriod : nearPeriod.has(posting) ? WEIGHTS.nearPeriod.boost : 1
  return voice * date * (tellsNothing(posting) ? WEIGHTS.hollow : 1)
}

function best(scores: Map<Posting, number>, count: number): Posting[] {
  const least = Float64Array.from(scores.values()).sort().at(-count) ?? 0
  const leaders: Posting[] = []
  scores.forEach((score, posting) => score >= least && score > 0 && leaders.push(posting))
  return leaders.sort((a, b) => scores.get(b)! - scores.get(a)! || b - a).slice(0, count)
}

/** The entries that match best by their own words. */
export function seedsOf(evidence: Evidence, excluded: Set<number>, count: number): Posting[] {
  const sums = new Map<Posting, number>()
  const add = (postings: Iterable<Posting>, value: number): void => {
    for (const posting of postings) sums.set(posting, (sums.get(posting) ?? 0) + value)
  }
  for (const { own, ofSynonyms, value } of evidence.terms) {
    add(own.postings, value)
    const others = new Set(ofSynonyms.flatMap(({ postings }) => postings.filter((posting) => !has(own, posting))))
    add(others, value * WEIGHTS.term.synonym)
  }
  sums.forEach((sum, posting) =>
    sums.set(posting, excluded.has(keyOf(posting)) ? 0 : sum * saturation(1, posting) * standingOf(posting, evidence)),
  )
  return best(sums, count)
}

function has({ postings }: Matches, posting: Posting): boolean {
  let [low, high] = [0, postings.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (postings[middle]! > posting) low = middle + 1
    else high = middle
  }
  return postings[low] === posting
}

export function presence(term: KnownTerm, posting: Posting): number {
  if (has(term.own, posting)) return 1
  return term.ofSynonyms.some((matches) => has(matches, posting)) ? WEIGHTS.term.synonym : 0
}

export interface Candidate {
  posting: Posting
  /** For each term, what it counts for by being in a neighbouring message. */
  nearby: number[]
}

/** Ranks the messages of each thread (a seed among its neighbours, in order), letting words count for those beside them.
 * The seeds in `kept` are returned whatever their words. */
export function withNeighbours(
  threads: Posting[][],
  evidence: Evidence,
  excluded: Set<number>,
  count: number,
  kept: Posting[],
): Candidate[] {
  const { terms } = evidence
  const present = new Map<Posting, number[]>()
  const nearby = new Map<Posting, number[]>()
  for (const posting of new Set(threads.flat())) {
    present.set(
      posting,
      terms.map((term) => presence(term, posting)),
    )
    nearby.set(
      posting,
      terms.map(() => 0),
    )
  }
  for (const thread of threads) {
    for (const [at, posting] of thread.entries()) {
      const credit = nearby.get(posting)!
      for (const [other, neighbour] of thread.entries()) {
        const isAnswered = other === at - 1 && sourceOf(posting) === 'assistant' && tellsNothing(neighbour)
        const reach = isAnswered ? WEIGHTS.answered : (WEIGHTS.neighbour[Math.abs(other - at) - 1] ?? 0)
        const share = reach * Math.min(1, saturation(1, neighbour))
        if (share === 0) continue
        present.get(neighbour)!.forEach((strength, term) => (credit[term] = Math.max(credit[term]!, strength * share)))
      }
    }
  }
  const scores = Array.from(present)
    .filter(([posting]) => !excluded.has(keyOf(posting)))
    .map(([posting, own]): [Posting, number] => {
      const [once, credit] = [saturation(1, posting), nearby.get(posting)!]
      const sum = terms.reduce(
        (total, { value }, term) => total + value * Math.max(own[term]! * once, credit[term]!),
        0,
      )
      return [posting, sum * standingOf(posting, evidence)]
    })
  return [...new Set([...best(new Map(scores), count), ...kept])].map((posting) => ({
    posting,
    nearby: nearby.get(posting)!,
  }))
}
