// Telling what a person typed from what they pasted, by its form.
import type { Span } from '../model/entry.ts'
import { inCodeOf } from './sentences.ts'

const OPENING_CHARS = 3000

/** Quoted, indented, marked up or machine-made, as people seldom type. */
const PASTED_LINE = /^(?:\s{4}|\s*(?:[>|#$<{]|\/\/|\[\w|at |\w*(?:error|warning)\b.{0,12}:))|\*\*|[{};]\s*$|=>|\t/i

/** Headings or bold text in a long message: a document, or another assistant's advice. */
const isDocument = (text: string): boolean =>
  (text.match(/^#+ |\*\*[^*\n]+\*\*|[\u{1f300}-\u{1faff}✅]/gmu)?.length ?? 0) > 2

/** Whether a stretch of a message seems to have been typed, and not pasted. */
export function typedIn(text: string): (span: Span) => boolean {
  if (isDocument(text.slice(0, OPENING_CHARS))) return () => false
  const isCode = inCodeOf(text)
  const lineOf = ({ start }: Span): string => text.slice(text.lastIndexOf('\n', start) + 1).split('\n', 1)[0]!
  return (span) => !isCode(span) && !PASTED_LINE.test(lineOf(span))
}
