// A heading, or a line that ends in a colon, tells nothing without what follows it, and that may mean the opposite alone.
import type { Span } from '../model/entry.ts'
import { placesOfPattern } from './phrase.ts'
import { firstEndingAfter, inCodeOf, textOf } from './sentences.ts'

/** The source of a pattern. `#412` is a ticket. */
export const HEADING_MARK = String.raw`#+(?![#\d])`
const HEADING = new RegExp(`^ {0,3}${HEADING_MARK}`, 'gm')
/** The source of a pattern for a bullet, an item's number or the mark of a quotation. */
export const LIST_MARK = String.raw`(?:[-*+]\s|[•·]|>(?![=\d])|\d+[.)]\s|\d{1,2}[.)](?![\da-z])|\d{1,2}[、）](?!\d)|[(（]\d{1,2}[)）])`
/** A blank line, unless a colon is before it, or what follows may be code or an item of a list. */
const NEW_PARAGRAPH = new RegExp(
  String.raw`[^\s:：*]\**[ \t]*\r?\n(?:[ \t]*\r?\n){1,9}(?!\s|\x60{3}|(?:\d+|[a-z])[.)]|${LIST_MARK})`,
  'g',
)
/** A line in bold. */
const LABEL = /^[ \t]*\*\*.{1,200}\*\*[ \t]*$/gm
const END_OF_COMMENTED = /\n\s*(?:\n|#|```)|$/

export const isHeading = (line: string): boolean => line.search(HEADING) === 0

export const endsInColon = (text: string): boolean => /[:：]\**$/.test(text.trimEnd().slice(-10))

const levelOf = (heading: string): number => /#+/.exec(heading)![0].length

/**
 * Gives each line or sentence of a text together with all that it leads in to. A heading reaches the next of its level
 * or above, and a colon the next heading or paragraph, or from a label the next like it. A list that opens with a label
 * is divided by labels. Any other label, or a gap in code, may or may not begin something new: `inDoubt` decides.
 */
export function reachIn(text: string, inDoubt: 'stop' | 'go on' = 'stop'): (part: Span) => Span {
  const isCode = inCodeOf(text)
  const inProse = (spans: Span[]): Span[] => spans.filter((span) => !isCode(span))
  const headings = inProse(placesOfPattern(text, HEADING))
  const labels = inProse(placesOfPattern(text, LABEL))
  const hasLabelAt = (at: number): boolean => (firstEndingAfter(labels, at)?.start ?? Infinity) <= at
  const paragraphs = inProse(placesOfPattern(text, NEW_PARAGRAPH).map(({ end }) => ({ start: end, end: end + 1 })))
  const unlabelled = paragraphs.filter(
    ({ start }) => !(inDoubt === 'stop' ? hasLabelAt(start) : text.startsWith('**', start)),
  )
  const newLabels = inDoubt === 'stop' ? labels : labels.filter((label) => endsInColon(textOf(text, label)))

  function endOf(part: Span, own: string): number {
    const find = (pattern: RegExp): number => part.end + text.slice(part.end).search(pattern)
    const next = (stops: Span[]): number => firstEndingAfter(stops, part.end)?.start ?? text.length
    if (isCode(part)) return find(inDoubt === 'go on' && endsInColon(own) ? /```|$/ : END_OF_COMMENTED)
    if (isHeading(own)) {
      const isNext = (other: Span): boolean => other.start >= part.end && levelOf(textOf(text, other)) <= levelOf(own)
      return headings.find(isNext)?.start ?? text.length
    }
    const isDivided = hasLabelAt(find(/\S|$/))
    return Math.min(
      next(headings),
      next(isDivided || inDoubt === 'go on' ? unlabelled : paragraphs),
      next(!isDivided && hasLabelAt(part.start) ? newLabels : []),
    )
  }
  return (part) => {
    const own = textOf(text, part)
    return isHeading(own) || endsInColon(own) ? { ...part, end: endOf(part, own) } : part
  }
}
