import type { Span } from '../model/entry.ts'
import { estimateTokens, takeTokens } from './estimate.ts'
import { sentencesOf, textOf } from './sentences.ts'

/** Within the 128 tokens that the smallest models read. */
export const PASSAGE_TOKENS = 90
const MOST_PASSAGES = 64

/** A text in runs of whole sentences; a sentence that is too long is cut. */
export function passagesOf(text: string): Span[] {
  const passages: Span[] = []
  for (const sentence of sentencesOf(text.slice(0, 4 * PASSAGE_TOKENS * MOST_PASSAGES))) {
    const last = passages.at(-1)
    if (last && estimateTokens(textOf(text, { start: last.start, end: sentence.end })) <= PASSAGE_TOKENS) {
      last.end = sentence.end
      continue
    }
    for (let { start } = sentence; start < sentence.end; start = passages.at(-1)!.end) {
      passages.push({ start, end: start + takeTokens(text.slice(start, sentence.end), PASSAGE_TOKENS).length })
    }
  }
  return passages.slice(0, MOST_PASSAGES)
}
