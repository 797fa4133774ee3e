import type { Span } from '../model/entry.ts'
import { CHARS_PER_TOKEN, estimateTokens } from './estimate.ts'
import { partsOf } from './excerpt.ts'
import { textOf } from './sentences.ts'

/** Within the 128 tokens that the smallest models read. */
export const PASSAGE_TOKENS = 90
const MOST_PASSAGES = 64

/** A text in runs of whole sentences; a sentence that is too long is cut. */
export function passagesOf(text: string): Span[] {
  const passages: Span[] = []
  for (const part of partsOf(text.slice(0, CHARS_PER_TOKEN * PASSAGE_TOKENS * MOST_PASSAGES), PASSAGE_TOKENS)) {
    const last = passages.at(-1)
    if (last && estimateTokens(textOf(text, { start: last.start, end: part.end })) <= PASSAGE_TOKENS)
      last.end = part.end
    else passages.push(part)
  }
  return passages.slice(0, MOST_PASSAGES)
}
