import type { Span } from '../model.ts'

const SENTENCE_END =
  /[。！？；]+[”」』）]?|(?<!\b(?:Mr|Mrs|Ms|Dr|St|vs|e\.g|i\.e)|^ ?\d{1,2})[.!?]{1,9}["”')]?(?=\s|$)|\n/gm
const CLAUSE_END = new RegExp(
  `${SENTENCE_END.source}|\\[forgotten\\]|[，;]|,(?!\\d)| — | (?:and|but|while)(?= (?:the|our|my|we) )|(?:而且|并且|另外)(?=.)`,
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

/** The stretches between Markdown's fences, and after one that is never closed. */
export const codeBlocksOf = (text: string): Span[] =>
  Array.from(text.matchAll(/```[^]*?(?:```|$)/g), ({ 0: code, index }) => ({ start: index, end: index + code.length }))

/** Where a quotation stands in a text, whatever the spacing of either. */
export function spanOfQuote(text: string, quote: string): Span | undefined {
  const words = quote.trim().split(/\s+/)
  const match = new RegExp(words.map((word) => word.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('\\s+')).exec(text)
  return match ? { start: match.index, end: match.index + match[0].length } : undefined
}
