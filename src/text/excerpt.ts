// The sentences of an entry that matter.
import type { Span } from '../model/entry.ts'
import { quoteInline } from './defuse.ts'
import { CHARS_PER_TOKEN, estimateTokens, takeTokens } from './estimate.ts'
import { Room } from './room.ts'
import { endsInColon, isHeading, reachIn } from './lead-ins.ts'
import { clausesOf, inCodeOf, overlaps, sentencesOf, textOf } from './sentences.ts'

export interface ExcerptOptions {
  tokens: number
  /** How much a stretch of the text matters. Without it, the opening is taken. */
  worth?: (text: string, span: Span) => number
}

/** Of a longer text, only the start is excerpted, so that one huge message cannot use up a turn's deadline. */
export const EXCERPTED_CHARS = 60_000
const GIST_CHARS = 4000

/** Cuts a run with no punctuation at spaces, where it has them. */
function chop(text: string, span: Span, tokens: number): Span[] {
  const parts: Span[] = []
  for (let start = span.start; start < span.end;) {
    const taken = takeTokens(text.slice(start, Math.min(span.end, start + tokens * 8)), tokens)
    const space = start + taken.length < span.end ? taken.lastIndexOf(' ') : -1
    const end = start + (space > taken.length / 2 ? space + 1 : taken.length)
    parts.push({ start, end })
    start = end
  }
  return parts
}

/** Sentences; or the clauses of one that is too long. */
export function partsOf(text: string, tokens: number): Span[] {
  const fits = (span: Span): boolean => estimateTokens(textOf(text, span)) <= tokens
  return sentencesOf(text).flatMap((sentence) => {
    if (fits(sentence)) return [sentence]
    return clausesOf(textOf(text, sentence))
      .map(({ start, end }) => ({ start: sentence.start + start, end: sentence.start + end }))
      .flatMap((clause) => (fits(clause) ? [clause] : chop(text, clause, tokens / 2)))
  })
}

/** The length spares a long text the count. */
const fitsWhole = (text: string, tokens: number): boolean =>
  text.length <= tokens * CHARS_PER_TOKEN && estimateTokens(text) <= tokens

/** One line of at most about `tokens`, with `…` wherever text is left out. */
export function excerptOf(text: string, { tokens, worth }: ExcerptOptions): string {
  if (fitsWhole(text, tokens)) return quoteInline(text)
  const parts = partsOf(text.slice(0, worth ? EXCERPTED_CHARS : tokens * 16), tokens)
  const worths = parts.map((span) => worth?.(textOf(text, span), span) ?? 0)
  const top = worths.reduce((leader, value, at) => (value > worths[leader]! ? at : leader), 0)
  // What matches comes first; then what is nearest to the best match, and what follows it before what precedes.
  const distance = (at: number): number => (at >= top ? at - top : top - at + 0.5)
  const priority = (at: number): number => (worths[at]! >= worths[top]! / 2 ? worths[at]! : 0)
  const order = [...parts.keys()].sort((a, b) => priority(b) - priority(a) || distance(a) - distance(b))

  const chosen = new Set<number>()
  const room = new Room({ tokens })
  for (const at of order.slice(0, 20)) {
    const belongs = chosen.size === 0 || priority(at) > 0 || chosen.has(at - 1) || chosen.has(at + 1)
    if (belongs && room.take(textOf(text, parts[at]!))) chosen.add(at)
  }
  return joined(
    text,
    parts.filter((_, at) => chosen.has(at)),
  )
}

/** Not code, a heading, markup or a table. */
function proseAmong(text: string, parts: Span[]): Span[] {
  const isCode = inCodeOf(text)
  const isProse = (words: string): boolean => !isHeading(words) && /^[^<|]\P{L}*\p{L}/u.test(words)
  return parts.filter((span) => !isCode(span) && isProse(textOf(text, span)))
}

/** Whether a text opens something that never comes, as "Let me check:" does, or is all code. */
export function isInconclusive(text: string): boolean {
  const start = text.slice(0, GIST_CHARS)
  return endsInColon(text) || proseAmong(start, sentencesOf(start)).length === 0
}

/** Its first sentences of prose, and before those the first that `isKey` picks, within half of the tokens. */
export function gistOf(text: string, tokens: number, isKey?: (sentence: string) => boolean): string {
  if (fitsWhole(text, tokens)) return quoteInline(text)
  const start = text.slice(0, GIST_CHARS)
  const parts = partsOf(start, tokens)
  const prose = proseAmong(start, parts)
  const costOf = (span: Span): number => estimateTokens(textOf(text, span))
  const keyAt = parts.findIndex((span, at) => at > 0 && costOf(span) <= tokens / 2 && isKey?.(textOf(text, span)))
  const reach = keyAt < 0 ? undefined : reachIn(start)(parts[keyAt]!)
  const key = parts.filter((span) => reach && overlaps(span, reach))

  const chosen = new Set<Span>()
  // No `Room`: a gist that is not half full runs over to finish a sentence.
  let left = tokens
  const take = (span: Span): void => {
    if (!chosen.has(span)) left -= costOf(span)
    chosen.add(span)
  }
  for (const span of key) {
    if (left - costOf(span) < tokens / 2) break
    take(span)
  }
  for (const span of prose.length > 0 ? prose : parts) {
    if (costOf(span) > left && (left < tokens / 2 || keyAt >= 0)) break
    take(span)
  }
  return joined(
    text,
    [...chosen].sort((a, b) => a.start - b.start),
  )
}

/** The spans on one line, with `…` wherever text is left out. */
export function joined(text: string, spans: Span[]): string {
  if (spans.length === 0) return ''
  const gap = (start: number, end?: number): string =>
    /\S/.test(text.slice(start, end)) ? '…' : text.slice(start, end)
  const line = spans.map((span, at) => gap(spans[at - 1]?.end ?? 0, span.start) + textOf(text, span)).join('')
  return quoteInline(line + gap(spans.at(-1)!.end))
}
