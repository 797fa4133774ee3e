// Stage 6: lines into a block, within its budget.
import type { Block, BlockItem, BlockKind, Budget, Entry, Silence, Why } from '../model.ts'
import { estimateTokens } from '../text/estimate.ts'
import { fingerprint } from '../text/fold.ts'
import { frame, quoteLine, type Voice } from '../wording/frame.ts'

export interface Line {
  entry: Entry
  excerpt: string
  why: Why
}

export interface Packing {
  kind: BlockKind
  id?: string
  budget: Budget
  voice: Voice
  /** The order in the block; lines are offered in order of merit. */
  order: (a: Line, b: Line) => number
}

/** A block is taken to be full after this many lines did not fit. */
const MOST_REFUSALS = 8

export const UNRANKED: Why = { words: [], signals: [], score: 0 }

export const oldestFirst = (a: Line, b: Line): number => a.entry.time - b.entry.time || a.entry.key - b.entry.key
export const newestFirst = (a: Line, b: Line): number => oldestFirst(b, a)

export const silent = (kind: BlockKind, silence?: Silence): Block => ({ kind, text: '', tokens: 0, items: [], silence })

export const blockOf = (kind: BlockKind, text: string, items: BlockItem[] = []): Block => ({
  kind,
  text,
  tokens: Math.ceil(estimateTokens(text)),
  items,
})

export function itemOf({ entry: { id, ref, source, time }, excerpt, why }: Line): BlockItem {
  return { id, ref, source, time, text: excerpt, why: { ...why, score: Number(why.score.toFixed(2)) } }
}

export const fits = (text: string, { tokens, chars = Infinity }: Budget): boolean =>
  text.length <= chars && estimateTokens(text) <= tokens

/** Takes each line that still fits, whole; a repeat of one already taken is dropped. */
export function linesThatFit(
  offered: Iterable<Line>,
  { kind, id, budget, voice }: Packing,
): { taken: Line[]; refused: number } {
  const taken: Line[] = []
  const texts: string[] = []
  const seen = new Set<string | number>()
  let refused = 0
  for (const line of offered) {
    const print = fingerprint(line.excerpt)
    if (print === '' || seen.has(print) || seen.has(line.entry.key)) continue
    const text = quoteLine(line.entry, line.excerpt, voice)
    if (fits(frame(kind, voice.language, [...texts, text], id), budget)) {
      taken.push(line)
      texts.push(text)
      seen.add(print).add(line.entry.key)
    } else if (++refused > MOST_REFUSALS) break
  }
  return { taken, refused }
}

export function pack(offered: Iterable<Line>, packing: Packing): Block {
  const { kind, id, voice, order } = packing
  const { taken, refused } = linesThatFit(offered, packing)
  if (taken.length === 0) return silent(kind, refused > 0 ? 'over-budget' : 'no-match')
  const texts = taken.sort(order).map(({ entry, excerpt }) => quoteLine(entry, excerpt, voice))
  return blockOf(kind, frame(kind, voice.language, texts, id), taken.map(itemOf))
}

/** Whether the model has been shown this much of the entry, or these very words. */
export function isShown({ entry, excerpt }: Line, shown: string): boolean {
  if (shown === '') return false
  if (shown.includes(`: ${excerpt}\n`)) return true
  return shown.includes(entry.ref) && excerpt.split('…').every((piece) => shown.includes(piece.trim()))
}
