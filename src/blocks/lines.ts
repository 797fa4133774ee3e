// One quoted entry.
import { type Block, type BlockItem, UNRANKED, type Why } from '../model/block.ts'
import type { Statement } from '../model/entry.ts'
import { byTime } from '../model/time.ts'
import type { Quotation } from '../retrieval/later.ts'
import { excerptOf } from '../text/excerpt.ts'
import { fingerprint } from '../text/fold.ts'

const LINE_TOKENS = 48

export interface Line extends Quotation {
  why: Why
  /** The lines that seem to correct it. It never appears without them, nor before them. */
  later?: Line[]
  /** The model has what matters of it already. It takes its room, so that no weaker line does, but is not given. */
  isSpent?: boolean
  /** Those of its excerpt, where they were chosen one by one. */
  sentences?: string[]
  /** For a model's summary, which stands in place of a quotation: what kind it is. */
  label?: string
  /** How many times it was said, for a prompt that a machine repeats. */
  times?: number
}

/** Of a note, in the brief or a guard. */
export const NOTE_TOKENS = 200

export const openingLine = (entry: Statement, tokens = LINE_TOKENS): Line => ({
  entry,
  excerpt: excerptOf(entry.text, { tokens }),
  why: UNRANKED,
})

export const oldestFirst = (a: Line, b: Line): number => byTime(a.entry, b.entry)
export const newestFirst = (a: Line, b: Line): number => oldestFirst(b, a)

export function itemOf({ entry: { id, ref, source, time }, excerpt, why }: Line): BlockItem {
  return { id, ref, source, time, text: excerpt, why: { ...why, score: Number(why.score.toFixed(2)) } }
}

/** Whether a text has this much of this very entry. */
export const isQuotedIn = ({ entry, excerpt }: Quotation, text: string): boolean =>
  text.includes(entry.ref) && excerpt.split('…').every((piece) => text.includes(piece.trim()))

/** A line stands for its fact, or else for its entry. A fact's has the id of the message that it cites, but not its words. */
export const identityOf = ({ id, why }: Pick<BlockItem, 'id' | 'why'>): string => why.fact ?? id

/** Whether they have an entry's own words. */
export const quotes = (blocks: Block[], id: string): boolean =>
  blocks.some(({ items }) => items.some((item) => identityOf(item) === id))

/** Texts that the model has. One that differs from them only in form is among them, and so is one that says nothing. */
export class Said {
  readonly #prints = new Set([''])

  constructor(texts: string[] = []) {
    for (const text of texts) this.add(text)
  }

  add(text: string): void {
    this.#prints.add(fingerprint(text))
  }

  has(text: string): boolean {
    return this.#prints.has(fingerprint(text))
  }
}
