import type { Span } from '../model/entry.ts'
import { GAP } from './markers.ts'
import { literally, patternOfPhrase, placesOfPattern } from './phrase.ts'

const SENTENCE_END =
  /[。！？；]+[”」』）]?|(?<!\b(?:Mr|Mrs|Ms|Dr|St|vs|e\.g|i\.e)|^ ?\d{1,2})[.!?]{1,9}["”')]?(?=\s|$)|\n/gm
const CLAUSE_END = new RegExp(
  `${SENTENCE_END.source}|${literally(GAP)}|[，;]|,(?!\\d)| — | (?:and|but|while)(?= (?:the|our|my|we) )|(?:而且|并且|另外)(?=.)`,
  'gm',
)

function split(text: string, boundary: RegExp): Span[] {
  const spans: Span[] = []
  let start = 0
  const cutAt = (end: number): void => {
    const part = text.slice(start, end)
    const from = end - part.trimStart().length
    if (from < end) spans.push({ start: from, end: start + part.trimEnd().length })
    start = end
  }
  while (boundary.test(text)) cutAt(boundary.lastIndex)
  cutAt(text.length)
  return spans
}

export const sentencesOf = (text: string): Span[] => split(text, SENTENCE_END)

export const clausesOf = (text: string): Span[] => split(text, CLAUSE_END)

export const textOf = (text: string, span: Span): string => text.slice(span.start, span.end)

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end

/** No spans stand for the whole text. */
export const isAmong = (spans: Span[], span: Span): boolean =>
  spans.length === 0 || spans.some((own) => overlaps(own, span))

/** In order, with those that overlap as one. */
export function merged(spans: Span[]): Span[] {
  const result: Span[] = []
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1)
    if (last && start < last.end) last.end = Math.max(last.end, end)
    else result.push({ start, end })
  }
  return result
}

/** Of spans that are in order and apart. */
export function firstEndingAfter(spans: Span[], at: number): Span | undefined {
  let [low, high] = [0, spans.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (spans[middle]!.end > at) high = middle
    else low = middle + 1
  }
  return spans[low]
}

/** A stretch between Markdown's fences, or after one that is never closed. */
export const CODE_BLOCK = /```[^]*?(?:```|$)/g

/** Gives a test of whether a stretch of the text touches one of those. */
export function inCodeOf(text: string): (span: Span) => boolean {
  const blocks = placesOfPattern(text, CODE_BLOCK)
  return (span) => (firstEndingAfter(blocks, span.start)?.start ?? Infinity) < span.end
}

/** Where a quotation stands in a text, whatever its spacing and emphasis. Letter case counts. */
export function spanOfQuote(text: string, quote: string): Span | undefined {
  const wanted = quote.trim()
  // Most are exact, and a pattern takes a millisecond to make.
  const start = text.indexOf(wanted)
  if (start >= 0) return { start, end: start + wanted.length }
  const match = new RegExp(patternOfPhrase(wanted)).exec(text)
  return match ? { start: match.index, end: match.index + match[0].length } : undefined
}
