// Pasted terminal output is stored as it came, and read as a terminal would show it.
import ansiRegex from 'ansi-regex'
import type { Span } from '../model/entry.ts'

const BACKSPACE = '\b'
const CONTROL_CODE = new RegExp(`${ansiRegex().source}|${BACKSPACE}`, 'g')
const MAY_HAVE_CODES = new RegExp(String.raw`[\x08\x1b\x90-\x9f]`)

/** The stretches that are neither an escape sequence nor struck out by a backspace. */
function shownSpans(text: string): Span[] {
  const spans: Span[] = []
  let start = 0
  for (const { 0: code, index } of text.matchAll(CONTROL_CODE)) {
    if (index > start) spans.push({ start, end: index })
    start = index + code.length
    const last = spans.at(-1)
    if (code !== BACKSPACE || !last || text[last.end - 1] === '\n') continue
    last.end -= text.codePointAt(last.end - 2)! > 0xffff ? 2 : 1
    if (last.end <= last.start) spans.pop()
  }
  return [...spans, { start, end: text.length }]
}

export const withoutControlCodes = (text: string): string =>
  MAY_HAVE_CODES.test(text)
    ? shownSpans(text)
        .map(({ start, end }) => text.slice(start, end))
        .join('')
    : text

/** Takes spans of `withoutControlCodes(text)`, and gives the same stretches of `text`. */
export function spansInOriginal<Found extends Span>(text: string, spans: Found[]): Found[] {
  const offsets = new Uint32Array(text.length)
  let shown = 0
  for (const { start, end } of shownSpans(text)) for (let at = start; at < end; at++) offsets[shown++] = at
  return spans.map((span) => ({ ...span, start: offsets[span.start]!, end: offsets[span.end - 1]! + 1 }))
}

const LISTED_CHARS = 400

/** As much of a text as a row of the panel shows. */
export const listedText = (text: string): string => withoutControlCodes(text).slice(0, LISTED_CHARS).toWellFormed()
