// A heading, or a line that ends in a colon, tells nothing without what follows it, and that may mean the opposite alone.
import type { Span } from '../model/entry.ts'
import { placesOfPattern } from './phrase.ts'
import { inCodeOf, textOf } from './sentences.ts'

/** Its marks. `#412` is a ticket. */
const HEADING = /^ {0,3}#+(?![#\d])/gm
/** An item of a list, a label in bold, a quotation or code. */
const GOES_ON = /[\s>•·]|[-*+]\s|[(（]?\d+[.)、）]|\*\*.{1,200}\*\*[ \t]*\r?\n|```/
/** A blank line, unless a colon is before it or one of those after it. */
const NEW_PARAGRAPH = new RegExp(String.raw`[^\s:：*]\**[ \t]*\r?\n(?:[ \t]*\r?\n){1,9}(?!${GOES_ON.source})`, 'g')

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
  return (part) => {
    const own = textOf(text, part)
    const next = (stops: Span[], counts = (_: Span): boolean => true): number =>
      stops.find((stop) => stop.start >= part.end && counts(stop))?.start ?? text.length
    if (isHeading(own) && !isCode(part))
      return { ...part, end: next(headings, (other) => levelOf(textOf(text, other)) <= levelOf(own)) }
    return endsInColon(own) ? { ...part, end: Math.min(next(headings), next(paragraphs)) } : part
  }
}
