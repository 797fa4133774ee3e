// Which stretch of a text to quote.
import type { Span } from '../model/entry.ts'
import type { ExcerptOptions } from '../text/excerpt.ts'
import { overlaps } from '../text/sentences.ts'
import { tokenize } from '../text/tokenize.ts'
import type { MatchedQuery } from './matches.ts'
import { strengthOf } from './score.ts'

type Worth = NonNullable<ExcerptOptions['worth']>

/** How much of the query a stretch has. `meaning` is the passage that is closest to it in meaning. */
export function relevanceTo({ terms }: MatchedQuery, meaning?: Span): Worth {
  const total = terms.reduce((sum, term) => sum + term.value, 0) || 1
  return (text, span) => {
    const tokens = new Set(tokenize(text))
    const share = terms.reduce((sum, term) => sum + term.value * strengthOf(term, tokens), 0) / total
    // An answer is more often a statement than a question, and often a figure.
    const likelihood = (/[?？]$/.test(text) ? 0.7 : 1) * (/\d/.test(text) ? 1.2 : 1)
    return (share + (meaning && overlaps(span, meaning) ? 0.1 : 0)) * likelihood
  }
}

/** How many of another text's tokens a stretch has. */
export function overlapWith(other: string): Worth {
  const theirs = new Set(tokenize(other))
  return (text) => new Set(tokenize(text)).intersection(theirs).size
}
