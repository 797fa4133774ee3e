import type { Budget } from '../model/block.ts'
import { COST, estimateTokens } from './estimate.ts'

/** Estimates are whole parts of a token. Counted so, the parts of a text add up to exactly its whole. */
const inParts = (tokens: number): number => Math.round(COST.token * tokens)

/** What is left of a budget. Every block and prompt is filled through this. */
export class Room {
  #tokens: number
  #chars: number

  constructor({ tokens, chars = Infinity }: Budget) {
    this.#tokens = Math.floor(COST.token * tokens)
    this.#chars = chars
  }

  get tokens(): number {
    return this.#tokens / COST.token
  }

  /** `former` is a text that it would take the place of. */
  has(text: string, former = ''): boolean {
    return (
      inParts(estimateTokens(text) - estimateTokens(former)) <= this.#tokens &&
      text.length - former.length <= this.#chars
    )
  }

  /** Counts a text and returns true, if it fits. */
  take(text: string, former = ''): boolean {
    if (!this.has(text, former)) return false
    this.#tokens -= inParts(estimateTokens(text) - estimateTokens(former))
    this.#chars -= text.length - former.length
    return true
  }
}

/** The first items, up to the one whose text no longer fits. It reads no further. */
export function* firstThatFit<Item>(
  room: Room,
  items: Iterable<Item>,
  textOf: (item: Item) => string,
): Generator<Item> {
  for (const item of items) {
    if (!room.take(textOf(item))) return
    yield item
  }
}
