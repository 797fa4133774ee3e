// Finding the parts of a text that a person means, and blanking them.
import type { Span } from '../model/entry.ts'
import { EXCERPTED_CHARS } from './excerpt.ts'
import { fingerprint } from './fold.ts'
import { placesOfPhrase } from './phrase.ts'
import { clausesOf, overlaps, sentencesOf, textOf } from './sentences.ts'

export const wholeOf = ({ text }: { text: string }): Span => ({ start: 0, end: text.length })

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text)

/** It passes over the places that lie within `except`. */
export function sentencesWith(text: string, phrase: string, except: Span[] = []): Span[] {
  const places = placesOfPhrase(text, phrase).filter(
    (place) => !except.some(({ start, end }) => start <= place.start && place.end <= end),
  )
  return places.length === 0 ? [] : sentencesOf(text).filter((span) => places.some((place) => overlaps(place, span)))
}

/** The clauses of a text that a line quotes, whole or in good part. */
export function passagesShown({ text }: { text: string }, line: string): Span[] {
  const shown = fingerprint(line)
  if (shown.includes(fingerprint(text))) return [wholeOf({ text })]
  const clauses = clausesOf(text.slice(0, EXCERPTED_CHARS)).map((span) => ({
    span,
    print: fingerprint(textOf(text, span)),
  }))
  const isWhole = (print: string): boolean => print.length >= 4 && shown.includes(print)
  // Only what no whole clause accounts for can be part of another, or a clause would bring along those that begin like it.
  const rest = clauses.reduce((left, { print }) => (isWhole(print) ? left.replace(print, '\n') : left), shown)
  const isShown = (print: string): boolean =>
    isWhole(print) || (print.match(/.{30}/gsu) ?? []).some((part) => rest.includes(part))
  const spans: Span[] = []
  let follows = false
  for (const { span: clause, print } of clauses) {
    // A word or two between clauses that are shown goes with them.
    const isCovered: boolean = isShown(print) || (follows && print.length < 4)
    if (isCovered && follows) spans.at(-1)!.end = clause.end
    else if (isCovered) spans.push({ ...clause })
    follows = isCovered
  }
  return spans
}

/** With an ellipsis for each span, padded so that every offset into the text still holds. */
export function blanked(text: string, spans: Span[]): string {
  const units = text.split('')
  const within = spans
    .filter(({ start }) => start < text.length)
    .map(({ start, end }) => ({ start, end: Math.min(end, text.length) }))
  for (const { start, end } of within) units.fill(' ', start, end)
  for (const { start, end } of within) {
    units[end - 1] = '\n'
    units[start] = '…'
  }
  return units.join('')
}

/** Whether they leave no word of a text, and so stand for all of it. */
export const areWhole = (text: string, spans: Span[]): boolean => !hasWords(blanked(text, spans))
