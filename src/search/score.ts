// Stage 4: each candidate, scored on its text.
import type { Signal, Why } from '../model/block.ts'
import { isSuperseded, isUserMessageOrNote, type Statement } from '../model/entry.ts'
import { addTo } from '../model/lists.ts'
import { lengthOf, type Posting, seemsUninformative } from '../model/posting.ts'
import { byTime } from '../model/time.ts'
import { isFirstPerson } from '../text/cues.ts'
import { tellsWhen } from '../text/dates/read.ts'
import { searchableText } from '../text/searchable.ts'
import { tokenize } from '../text/tokenize.ts'
import { laysDownRule } from '../text/words.ts'
import { termFrequencyScore } from './bm25.ts'
import { type Candidate, priorOf } from './candidates.ts'
import { type MatchedQuery, type MatchedTerm, strength } from './matches.ts'
import type { Meaning } from './sources.ts'
import { isTopical, type Term } from './terms.ts'
import { WEIGHTS } from './weights.ts'

export interface Hit {
  entry: Statement
  why: Why
  uninformative: boolean
  tokens: Set<string>
  /** For each term, from 0 to 1: whether the entry itself has it, and whether it or a neighbour does. */
  own: number[]
  reached: number[]
  /** The key of the message before it in its session. */
  previous?: number
  meaning?: Meaning
}

/** By a text's own tokens. */
export function strengthOf(term: Term, tokens: { has(token: string): boolean }): number {
  const hasWord = tokens.has(term.token)
  return strength(hasWord, !hasWord && term.synonyms.some((synonym) => synonym.every((token) => tokens.has(token))))
}

/** BM25, where a neighbour's word may stand in, and more for terms that stand together as in the question. */
function scoreOfWords(
  terms: MatchedTerm[],
  own: number[],
  nearby: Float64Array,
  places: Map<string, number[]>,
  length: number,
): number {
  let sum = 0
  for (let at = 0; at < terms.length; at++) {
    const { token, value } = terms[at]!
    const found = places.get(token)
    sum += value * Math.max(own[at]! * termFrequencyScore(found?.length ?? 1, length), nearby[at]!)
    const next = terms[at + 1]
    if (found && next && follows(found, places.get(next.token)))
      sum += WEIGHTS.adjacentPair * Math.min(value, next.value) * termFrequencyScore(1, length)
  }
  return sum
}

export function scoreHit(
  entry: Statement,
  { posting, present, nearby, previous, meaning }: Candidate,
  matched: MatchedQuery,
): Hit {
  const { terms } = matched
  const tokens = tokenize(searchableText(entry, WEIGHTS.shortlist.chars))
  const places = new Map<string, number[]>()
  tokens.forEach((token, at) => {
    if (matched.sought.has(token)) addTo(places, token, at)
  })
  // What lies past the part that was read is known from the index, which also has what is withheld.
  const own = terms.map((term, at) => Math.max(strengthOf(term, places), entry.withheld ? 0 : present[at]!))

  const sum = scoreOfWords(terms, own, nearby, places, lengthOf(posting))

  const found = terms.filter((_, at) => own[at]! > 0)
  const signals: Signal[] = []
  if (found.some(({ kind }) => kind === 'entity')) signals.push('entity')
  if (meaning && meaning.closeness > WEIGHTS.meaning.telling) signals.push('meaning')
  if (matched.inPeriod.has(entry.key)) signals.push('date')
  if (terms.some((term, at) => isTopical(term) && own[at] === 0 && nearby[at]! > 0)) signals.push('neighbour')
  const telling = found.filter((term) => term.kind !== 'filler' || term.word === term.token)
  const words = [...new Set((telling.some(isTopical) ? telling.filter(isTopical) : telling).map(({ word }) => word))]
  return {
    entry,
    own,
    previous,
    meaning,
    tokens: new Set(tokens),
    reached: own.map((strength, at) => Math.max(strength, nearby[at]!)),
    uninformative: seemsUninformative(posting),
    why: {
      words: words.slice(0, 12),
      signals,
      score:
        (meaning ? withMeaning(sum, meaning, posting, matched) : sum) *
        priorOf(posting, matched) *
        formOf(entry, tokens, matched),
    },
  }
}

/** Adds meaning on the scale of the words' score, which grows with the question. Both flatter a very short text. */
function withMeaning(
  byWords: number,
  { closeness }: Meaning,
  posting: Posting,
  { mass, maxIdf }: MatchedQuery,
): number {
  const rareWords = mass / maxIdf
  const byMeaning = WEIGHTS.meaning.weight * maxIdf * Math.sqrt(Math.max(1, rareWords)) * Math.max(0, closeness)
  return (byWords + byMeaning) * (lengthOf(posting) / WEIGHTS.bm25.typicalTokens) ** WEIGHTS.meaning.lengthPower
}

const OPENING_CHARS = 600

function formOf(entry: Statement, tokens: string[], { query, sought }: MatchedQuery): number {
  const { rule, answerType, opensOnTopic, firstPerson, superseded } = WEIGHTS.form
  const { text } = entry
  const opening = text.slice(0, OPENING_CHARS)
  const isUsers = isUserMessageOrNote(entry)
  const hasAnswerType =
    (query.wants === 'figure' && /\d/.test(opening)) || (query.wants === 'date' && tellsWhen(opening))
  return (
    (isUsers && laysDownRule(opening.slice(0, 20)) ? rule : 1) *
    (isSuperseded(entry) ? superseded : 1) *
    (hasAnswerType ? answerType : 1) *
    (sought.has(tokens[0] ?? '') ? opensOnTopic : 1) *
    (isUsers && isFirstPerson(opening) ? firstPerson : 1)
  )
}

function follows(firsts: number[], seconds: number[] = []): boolean {
  return firsts.some((at) => seconds.includes(at + 1) || seconds.includes(at + 2))
}

/** Best first, and the newer of two equals. */
export const byScore = (a: Hit, b: Hit): number => b.why.score - a.why.score || byTime(b.entry, a.entry)
