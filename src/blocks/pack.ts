// Lines into a block, within its budget.
import type { Block, BlockKind, Budget, Silence } from '../model/block.ts'
import { fingerprint } from '../text/fold.ts'
import { Room } from '../text/room.ts'
import { blockOf, frame, type Locale, quoteLine } from '../wording/frame.ts'
import { isQuotedIn, itemOf, type Line } from './lines.ts'
import { Shown } from './shown.ts'

export interface Packing {
  kind: BlockKind
  id?: string
  budget: Budget
  locale: Locale
  /** The order in the block; lines are offered in order of merit. */
  order: (a: Line, b: Line) => number
  /** Lines that it has are left out but take their room, or a repeated question would draw ever weaker ones. */
  shown?: Shown
  /** Our own words, after the lines. */
  remarks?: string[]
}

/** A block is taken to be full once so many lines did not fit, or one did not and so few tokens are left. */
const FULL = { refusals: 8, tokens: 20 }

export const silent = (kind: BlockKind, silence?: Silence): Block => ({ kind, text: '', tokens: 0, items: [], silence })

/** An entry is quoted once in a block, but may have given many facts. */
const identityOf = ({ entry, why }: Line): string | number => why.fact ?? entry.key

/** What a budget leaves for lines, beside a block's frame. */
export function roomFor({ kind, id, budget, locale, remarks = [] }: Omit<Packing, 'order'>): Room {
  const room = new Room(budget)
  return room.take(frame(kind, locale.language, remarks, id)) ? room : new Room({ tokens: 0 })
}

/** What a line takes of that. */
export const printed = (line: Parameters<typeof quoteLine>[0], locale: Locale, kind: BlockKind): string =>
  `${quoteLine(line, locale, kind)}\n`

/** A block that is being filled. */
class Packer {
  /** Each line that has taken room, with its text. */
  readonly texts = new Map<Line, string>()
  /** Those of them that go into the block. */
  readonly fresh: Line[] = []
  readonly #seen = new Set<string | number>()
  readonly #packing: Packing
  readonly room: Room

  constructor(packing: Packing) {
    this.#packing = packing
    this.room = roomFor(packing)
  }

  /** Whether it has no words, or is one that was taken, or says the same. */
  isRepeat(line: Line): boolean {
    const print = fingerprint(line.excerpt)
    return print === '' || this.#seen.has(print) || this.#seen.has(identityOf(line))
  }

  /** Takes a line whole, after those that correct it. False if any of them does not fit. */
  take(line: Line, isOld: boolean): boolean {
    const { kind, locale, shown } = this.#packing
    for (const later of line.later ?? []) {
      const isTaken = this.texts.values().some((text) => isQuotedIn(later, text))
      if (!isTaken && !this.take(later, !!shown?.quotes(later))) return false
    }
    const text = printed(line, locale, kind)
    if (!this.room.take(text)) return false
    this.texts.set(line, text)
    this.#seen.add(fingerprint(line.excerpt)).add(identityOf(line))
    if (isOld) return true

    // A correction may need more of an entry than was taken, and then stands in its place.
    const shorter = this.fresh.findIndex((own) => identityOf(own) === identityOf(line) && isQuotedIn(own, text))
    if (shorter < 0) this.fresh.push(line)
    else this.fresh[shorter] = line
    return true
  }
}

/** Keeps the order, but for moving each correction up before what it corrects. */
function correctionsFirst(lines: Line[]): Line[] {
  const visited = new Set<Line>()
  const placed: Line[] = []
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

/** Reads the offered lines only as far as it needs them. */
export function pack(offered: Iterable<Line>, packing: Packing): Block {
  const { kind, id, budget, locale, order, shown, remarks = [] } = packing
  const packer = new Packer(packing)
  let refused = 0
  for (const line of offered) {
    if (packer.isRepeat(line) || packer.take(line, !!shown?.says(line))) continue
    if (++refused > FULL.refusals || (packer.texts.size > 0 && packer.room.tokens < FULL.tokens)) break
  }
  if (packer.texts.size === 0) return silent(kind, refused > 0 || packer.room.tokens === 0 ? 'over-budget' : 'no-match')
  if (packer.fresh.length === 0) return silent(kind, 'already-shown')

  const lines = correctionsFirst(packer.fresh.sort(order))
  const texts = lines.map((line) => packer.texts.get(line)!.slice(0, -1))
  const text = frame(kind, locale.language, [...texts, ...remarks], id)
  return { ...blockOf(kind, text, lines.map(itemOf)), budget: budget.tokens }
}
