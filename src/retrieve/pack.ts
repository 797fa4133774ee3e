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
  render?: (line: Line) => string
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
export function pack(offered: Iterable<Line>, { kind, id, budget, voice, order, render }: Packing): Block {
  const rendered = new Map<Line, string>()
  const seen = new Set<string | number>()
  const textOf = (lines: string[]): string => frame(kind, voice.language, lines, id)
  let refusals = 0
  for (const line of offered) {
    const print = fingerprint(line.excerpt)
    if (print === '' || seen.has(print) || seen.has(line.entry.key)) continue
    const text = render?.(line) ?? quoteLine(line.entry, line.excerpt, voice)
    if (fits(textOf([...rendered.values(), text]), budget)) {
      rendered.set(line, text)
      seen.add(print).add(line.entry.key)
    } else if (++refusals > MOST_REFUSALS) break
  }
  if (rendered.size === 0) return silent(kind, refusals > 0 ? 'over-budget' : 'no-match')
  const lines = [...rendered.keys()].sort(order)
  return blockOf(kind, textOf(lines.map((line) => rendered.get(line)!)), lines.map(itemOf))
}

/** Whether the model has been shown this much of the entry, or these very words. */
export function isShown({ entry, excerpt }: Line, shown: string): boolean {
  if (shown === '') return false
  if (shown.includes(`: ${excerpt}\n`)) return true
  return shown.includes(entry.ref) && excerpt.split('…').every((piece) => shown.includes(piece.trim()))
}
