// Which stretch of a text to quote.
import type { Span } from '../model/entry.ts'
import type { ExcerptOptions } from '../text/excerpt.ts'
import { overlaps } from '../text/sentences.ts'
import { tokenize } from '../text/tokenize.ts'
import type { MatchedQuery, MatchedTerm } from './matches.ts'
import { strengthOf } from './score.ts'
import { WEIGHTS } from './weights.ts'

type Worth = NonNullable<ExcerptOptions['worth']>

/** How much of the query some tokens have, from 0 to 1. */
export function shareOfQuery({ mass, sought }: MatchedQuery, tokens: Set<string>): number {
  const terms = new Set<MatchedTerm>()
  for (const token of tokens) for (const term of sought.get(token)!) terms.add(term)
  let sum = 0
  for (const term of terms) sum += term.value * strengthOf(term, tokens)
  return sum / mass
}

/** Those of a text that the query seeks. */
export function soughtIn({ sought }: MatchedQuery, text: string): Set<string> {
  const found = new Set<string>()
  for (const token of tokenize(text)) if (sought.has(token)) found.add(token)
  return found
}

/** How much of the query a stretch with these tokens has. `meaning` is the passage that is closest to the query in meaning. */
export const relevanceOf = (matched: MatchedQuery, tokens: Set<string>, span: Span, meaning?: Span): number =>
  shareOfQuery(matched, tokens) + (meaning && overlaps(span, meaning) ? WEIGHTS.meaning.passage : 0)

export function relevanceTo(matched: MatchedQuery, meaning?: Span): Worth {
  return (text, span) => relevanceOf(matched, soughtIn(matched, text), span, meaning)
}

/** How many of another text's tokens a stretch has. */
export function overlapWith(other: string): (text: string) => number {
  const theirs = new Set(tokenize(other))
  return (text) => new Set(tokenize(text)).intersection(theirs).size
}
