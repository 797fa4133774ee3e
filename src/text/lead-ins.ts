// A heading, or a line that ends in a colon, tells nothing without what follows it, and that may mean the opposite alone.
import type { Span } from '../model/entry.ts'
import { placesOfPattern } from './phrase.ts'
import { inCodeOf, textOf } from './sentences.ts'

/** Its marks. `#412` is a ticket. */
const HEADING = /^ {0,3}#+(?![#\d])/gm
/** The source of a pattern for a bullet, an item's number or the mark of a quotation. */
export const LIST_MARK = String.raw`(?:[-*+>]\s|[•·]|\d{1,2}(?:[.)](?!\w)|[、）](?!\d))|[(（]\d{1,2}[)）])`
/** A line in bold. */
const LABEL = /^[ \t]*\*\*.{1,200}\*\*[ \t]*$/gm
/** A blank line, unless a colon is before it, or what follows may belong to a list: an item, a label or code. */
const NEW_PARAGRAPH = new RegExp(
  String.raw`[^\s:：*]\**[ \t]*\r?\n(?:[ \t]*\r?\n){1,9}(?![\s>]|\x60{3}|\d+[.)、]|${LIST_MARK}|${LABEL.source})`,
  'gm',
)

export const isHeading = (line: string): boolean => line.search(HEADING) === 0

export const endsInColon = (text: string): boolean => /[:：]\**$/.test(text.trimEnd().slice(-10))

const levelOf = (heading: string): number => /#+/.exec(heading)![0].length

/**
 * Gives each line or sentence of a text together with all that it leads in to. A heading reaches the next of its level
 * or above. A colon reaches the next heading or paragraph, and that of a label the next label too.
 */
export function reachIn(text: string): (part: Span) => Span {
  const isCode = inCodeOf(text)
  const inProse = (spans: Span[]): Span[] => spans.filter((span) => !isCode(span))
  const headings = inProse(placesOfPattern(text, HEADING))
  const labels = inProse(placesOfPattern(text, LABEL))
  const paragraphs = inProse(placesOfPattern(text, NEW_PARAGRAPH).map(({ end }) => ({ start: end, end: end + 1 })))
  return (part) => {
    const own = textOf(text, part)
    const next = (stops: Span[], counts = (_: Span): boolean => true): number =>
      stops.find((stop) => stop.start >= part.end && counts(stop))?.start ?? text.length
    if (isHeading(own) && !isCode(part))
      return { ...part, end: next(headings, (other) => levelOf(textOf(text, other)) <= levelOf(own)) }
    if (endsInColon(own))
      return { ...part, end: Math.min(next(headings), next(paragraphs), next(own.search(LABEL) === 0 ? labels : [])) }
    // A comment in code is on the lines below it.
    return isHeading(own) ? { ...part, end: part.end + text.slice(part.end).search(/\n\s*(?:\n|#|```)|$/) } : part
  }
}
