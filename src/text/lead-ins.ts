// A heading, or a line that ends in a colon, tells nothing without what follows it, and that may mean the opposite alone.
import type { Span } from '../model/entry.ts'
import { placesOfPattern } from './phrase.ts'
import { inCodeOf, textOf } from './sentences.ts'

/** Its marks. `#412` is a ticket. */
const HEADING = /^ {0,3}#+(?![#\d])/gm
/** The source of a pattern for a bullet, an item's number or the mark of a quotation. */
export const LIST_MARK = String.raw`(?:[-*+]\s|[>•·]|\d+[.)](?!\d)|\d+、|[(（]\d+[)）])`
/** A blank line, unless a colon is before it, or a list or code goes on after it. */
const NEW_PARAGRAPH = new RegExp(
  String.raw`[^\s:：*]\**[ \t]*\r?\n(?:[ \t]*\r?\n){1,9}(?!\s|\x60{3}|${LIST_MARK})`,
  'g',
)
/** A line in bold. */
const LABEL = /^\s*\*\*.{1,200}\*\*[ \t]*\r?\n/

export const isHeading = (line: string): boolean => line.search(HEADING) === 0

export const endsInColon = (text: string): boolean => /[:：]\**$/.test(text.trimEnd().slice(-10))

const levelOf = (heading: string): number => /#+/.exec(heading)![0].length

/**
 * Gives each line or sentence of a text together with all that it leads in to. A heading reaches the next of its level
 * or above, and a colon the next heading or paragraph.
 */
export function reachIn(text: string): (part: Span) => Span {
  const isCode = inCodeOf(text)
  const headings = placesOfPattern(text, HEADING).filter((span) => !isCode(span))
  const paragraphs = placesOfPattern(text, NEW_PARAGRAPH)
    .map(({ end }) => ({ start: end, end: end + 1 }))
    .filter((span) => !isCode(span))
  const hasLabelAt = (at: number): boolean => LABEL.test(text.slice(at, at + 250))
  return (part) => {
    const own = textOf(text, part)
    const next = (stops: Span[], counts = (_: Span): boolean => true): number =>
      stops.find((stop) => stop.start >= part.end && counts(stop))?.start ?? text.length
    // In code it is a comment, on the lines below it.
    if (isHeading(own) && isCode(part))
      return { ...part, end: part.end + text.slice(part.end).search(/\n\s*(?:\n|#|```)|$/) }
    if (isHeading(own)) return { ...part, end: next(headings, (other) => levelOf(textOf(text, other)) <= levelOf(own)) }
    if (!endsInColon(own)) return part
    // A list that begins with a label is divided by labels. After any other, a label begins something new.
    const isNew = ({ start }: Span): boolean => !(hasLabelAt(part.end) && hasLabelAt(start))
    return { ...part, end: Math.min(next(headings), next(paragraphs, isNew)) }
  }
}
