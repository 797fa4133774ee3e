// Lines into a block, within its budget.
import type { Block, BlockItem, BlockKind, Budget, Silence } from '../model/block.ts'
import { estimateTokens } from '../text/estimate.ts'
import { fingerprint } from '../text/fold.ts'
import { frame, type Locale, quoteLine } from '../wording/frame.ts'
import { isQuotedIn, isShown, itemOf, type Line } from './lines.ts'

export interface Packing {
  kind: BlockKind
  id?: string
  budget: Budget
  locale: Locale
  /** The order in the block; lines are offered in order of merit. */
  order: (a: Line, b: Line) => number
  /** What the model has been shown. Such lines take their room, or a repeated question would draw ever weaker ones. */
  shown?: string
  /** Our own words, after the lines. */
  remarks?: string[]
}

/** A block is taken to be full after this many lines did not fit. */
const MOST_REFUSALS = 8

export const silent = (kind: BlockKind, silence?: Silence): Block => ({ kind, text: '', tokens: 0, items: [], silence })

export const blockOf = (kind: BlockKind, text: string, items: BlockItem[] = []): Block => ({
  kind,
  text,
  tokens: Math.ceil(estimateTokens(text)),
  items,
})

export const fits = (text: string, { tokens, chars = Infinity }: Budget): boolean =>
  text.length <= chars && estimateTokens(text) <= tokens

/** An entry is quoted once in a block, but may have given many facts. */
const identityOf = ({ entry, why }: Line): string | number => why.fact ?? entry.key

/** Takes each line that still fits, whole, after those that correct it; a repeat of one already taken is dropped. */
function linesThatFit(
  offered: Iterable<Line>,
  { kind, id, budget, locale, shown = '', remarks = [] }: Packing,
): { fresh: Line[]; silence: Silence } {
  const fresh: Line[] = []
  const texts: string[] = []
  const seen = new Set<string | number>()
  const take = (line: Line, isOld: boolean): boolean => {
    const takeLater = (later: Line): boolean =>
      isQuotedIn(later, texts.join('\n')) || take(later, isQuotedIn(later, shown))
    if (!(line.later ?? []).every(takeLater)) return false
    const text = quoteLine(line, locale, kind)
    if (!fits(frame(kind, locale.language, [...texts, text, ...remarks], id), budget)) return false
    // A correction may need more of an entry than was taken, and then stands in its place.
    const taken = fresh.findIndex((own) => identityOf(own) === identityOf(line) && isQuotedIn(own, text))
    if (!isOld) fresh.splice(taken < 0 ? fresh.length : taken, 1, line)
    texts.push(text)
    seen.add(fingerprint(line.excerpt)).add(identityOf(line))
    return true
  }

  let refused = 0
  for (const line of offered) {
    const print = fingerprint(line.excerpt)
    if (print === '' || seen.has(print) || seen.has(identityOf(line))) continue
    if (!take(line, isShown(line, shown)) && ++refused > MOST_REFUSALS) break
  }
  return { fresh, silence: texts.length > 0 ? 'already-shown' : refused > 0 ? 'over-budget' : 'no-match' }
}

/** Keeps the order, but for moving each correction up before what it corrects. */
function correctionsFirst(lines: Line[]): Line[] {
  const [visited, placed] = [new Set<Line>(), [] as Line[]]
  const place = (line: Line): void => {
    if (visited.has(line)) return
    visited.add(line)
    for (const later of line.later ?? [])
      lines.filter((other) => identityOf(other) === identityOf(later)).forEach(place)
    placed.push(line)
  }
  lines.forEach(place)
  return placed
}

export function pack(offered: Iterable<Line>, packing: Packing): Block {
  const { kind, id, locale, order, remarks = [] } = packing
  const { fresh, silence } = linesThatFit(offered, packing)
  if (fresh.length === 0) return silent(kind, silence)
  const lines = correctionsFirst(fresh.sort(order))
  const texts = lines.map((line) => quoteLine(line, locale, kind))
  return blockOf(kind, frame(kind, locale.language, [...texts, ...remarks], id), lines.map(itemOf))
}
