// Pasted terminal output is stored as it came, and read as a terminal would show it.
import ansiRegex from 'ansi-regex'
import type { Span } from '../model.ts'

/** Escape sequences, and a character that a backspace strikes out. */
const CONTROL_CODE = new RegExp(`${ansiRegex().source}|[^\\n\\ud800-\\udfff]?\\x08`, 'g')
const MAY_HAVE_CODES = new RegExp(String.raw`[\x08\x1b\x90-\x9f]`)

export const withoutControlCodes = (text: string): string =>
  MAY_HAVE_CODES.test(text) ? text.replace(CONTROL_CODE, '') : text

/** Takes spans of `withoutControlCodes(text)`, and gives the same stretches of `text`. */
export function spansInOriginal(text: string, spans: Span[]): Span[] {
  const offsets = new Uint32Array(text.length)
  let [shown, at] = [0, 0]
  for (const { 0: code, index } of text.matchAll(CONTROL_CODE)) {
    while (at < index) offsets[shown++] = at++
    at += code.length
  }
  while (at < text.length) offsets[shown++] = at++
  return spans.map(({ start, end }) => ({ start: offsets[start]!, end: offsets[end - 1]! + 1 }))
}
