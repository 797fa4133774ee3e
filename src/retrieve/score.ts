// Stage 3: each shortlisted entry, scored on its text.
import type { Signal, Span, Statement, Why } from '../model.ts'
import { tellsNothing } from '../posting.ts'
import { searchableText } from '../text/searchable.ts'
import { tokenize } from '../text/tokenize.ts'
import { type Candidate, type Evidence, presence, saturation, standingOf } from './shortlist.ts'
import { isTopical, type Term } from './terms.ts'
import { WEIGHTS } from './weights.ts'

export interface Hit {
  entry: Statement
  why: Why
  hollow: boolean
  /** For each term, from 0 to 1: whether the entry itself has it, and whether it or a neighbour does. */
  own: number[]
  reached: number[]
  /** The passage that is closest in meaning, and how close: about 0 when unrelated and 1 for a plain answer. */
  meaning?: { span: Span; closeness: number }
}

/** 1 if the tokens have the term, less if they only have a synonym, or else 0. */
export function strengthOf(term: Term, tokens: { has(token: string): boolean }): number {
  if (tokens.has(term.token)) return 1
  return term.synonyms.some((synonym) => synonym.every((token) => tokens.has(token))) ? WEIGHTS.term.synonym : 0
}

export function scoreHit(entry: Statement, { posting, nearby }: Candidate, evidence: Evidence): Hit {
  const { terms } = evidence
  const tokens = tokenize(searchableText(entry, WEIGHTS.shortlist.chars))
  const places = new Map<string, number[]>()
  for (const [at, token] of tokens.entries()) {
    if (!evidence.sought.has(token)) continue
    if (!places.has(token)) places.set(token, [])
    places.get(token)!.push(at)
  }
  // What lies past the part that was read is known from the index.
  const own = terms.map((term) => Math.max(strengthOf(term, places), presence(term, posting)))

  let sum = 0
  for (const [at, term] of terms.entries()) {
    const count = places.get(term.token)?.length ?? 1
    sum += term.value * Math.max(own[at]! * saturation(count, posting), nearby[at]!)
    const next = terms[at + 1]
    if (next && follows(places.get(term.token), places.get(next.token))) {
      sum += WEIGHTS.adjacentPair * Math.min(term.value, next.value) * saturation(1, posting)
    }
  }

  const matched = terms.filter((_, at) => own[at]! > 0)
  const signals: Signal[] = []
  if (matched.some(({ kind }) => kind === 'entity')) signals.push('entity')
  if (evidence.inPeriod.has(posting)) signals.push('date')
  if (terms.some((term, at) => isTopical(term) && own[at] === 0 && nearby[at]! > 0)) signals.push('neighbour')
  const telling = matched.filter((term) => term.kind !== 'filler' || term.word === term.token)
  const words = [...new Set((telling.some(isTopical) ? telling.filter(isTopical) : telling).map(({ word }) => word))]
  return {
    entry,
    own,
    reached: own.map((strength, at) => Math.max(strength, nearby[at]!)),
    hollow: tellsNothing(posting),
    why: { words: words.slice(0, 12), signals, score: sum * standingOf(posting, evidence) },
  }
}

function follows(firsts: number[] = [], seconds: number[] = []): boolean {
  const places = new Set(seconds)
  return firsts.some((at) => places.has(at + 1) || places.has(at + 2))
}

/** Best first, and the newer of two equals. */
export const byScore = (a: Hit, b: Hit): number => b.why.score - a.why.score || b.entry.time - a.entry.time
