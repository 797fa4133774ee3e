// A heading, or a line that ends in a colon, tells nothing without what follows it, and that may mean the opposite alone.
import type { Span } from '../model/entry.ts'
import { placesOfPattern } from './phrase.ts'
import { firstEndingAfter, inCodeOf, textOf } from './sentences.ts'

/** Its marks. `#412` is a ticket. */
const HEADING = /^ {0,3}#+(?![#\d])/gm
/** The source of a pattern for a bullet, an item's number or the mark of a quotation. */
export const LIST_MARK = String.raw`(?:[-*+]\s|[•·]|>(?![=\d])|\d+[.)]\s|\d[.)](?!\d)|\d{1,2}[、）]|[(（]\d{1,2}[)）])`
/** A blank line, unless a colon is before it, or what follows may be code or an item of a list. */
const NEW_PARAGRAPH = new RegExp(
  String.raw`[^\s:：*]\**[ \t]*\r?\n(?:[ \t]*\r?\n){1,9}(?!\s|\x60{3}|(?:\d+|[a-z])[.)]|${LIST_MARK})`,
  'g',
)
/** A line that opens in bold, with little after that. */
const LABEL = /^\s*\*\*[^*\n]{1,200}\*\*.{0,20}\r?\n/
const END_IN_CODE = { ofColon: /(?<=\S[ \t\r]{0,9})\n\s*(?:\n|```)|$/, ofComment: /\n\s*(?:\n|#|```)|$/ }

export const forbids = (line: string): boolean =>
  /\b(?:never|not|don['’]?ts?|avoid|forbidden|bad|wrong)\b|禁止|不要|不得|避免|错误/i.test(line)

export const isHeading = (line: string): boolean => line.search(HEADING) === 0

export const endsInColon = (text: string): boolean => /[:：]\**$/.test(text.trimEnd().slice(-10))

const levelOf = (heading: string): number => /#+/.exec(heading)![0].length

/**
 * Gives each line or sentence of a text together with all that it leads in to. A heading reaches the next of its level
 * or above, and a colon the next heading or paragraph. A label in bold may begin something new or only divide a list:
 * it divides one that opens with a label, and any whose lead-in `isDivided` takes.
 */
export function reachIn(text: string, isDivided = (_leadIn: string): boolean => false): (part: Span) => Span {
  const isCode = inCodeOf(text)
  const hasLabelAt = (at: number): boolean => LABEL.test(text.slice(at, at + 250))
  const headings = placesOfPattern(text, HEADING).filter((span) => !isCode(span))
  const paragraphs = placesOfPattern(text, NEW_PARAGRAPH)
    .map(({ end }) => ({ start: end, end: end + 1 }))
    .filter((span) => !isCode(span))
  const unlabelled = paragraphs.filter(({ start }) => !hasLabelAt(start))

  function endOf(part: Span, own: string): number {
    const next = (stops: Span[]): number => firstEndingAfter(stops, part.end)?.start ?? text.length
    if (isCode(part))
      return part.end + text.slice(part.end).search(END_IN_CODE[endsInColon(own) ? 'ofColon' : 'ofComment'])
    if (isHeading(own)) {
      const isNext = (other: Span): boolean => other.start >= part.end && levelOf(textOf(text, other)) <= levelOf(own)
      return headings.find(isNext)?.start ?? text.length
    }
    return Math.min(next(headings), next(hasLabelAt(part.end) || isDivided(own) ? unlabelled : paragraphs))
  }
  return (part) => {
    const own = textOf(text, part)
    return isHeading(own) || endsInColon(own) ? { ...part, end: endOf(part, own) } : part
  }
}
