// Lines into a block, within its budget.
import type { Block, BlockKind, Budget, Silence } from '../model/block.ts'
import { Room } from '../text/room.ts'
import { blockOf, frame, type Locale, quoteLine } from '../wording/frame.ts'
import { identityOf, isQuotedIn, itemOf, type Line, Said } from './lines.ts'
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
  /** What seems to correct a line that does not say so itself. It is asked only of those that fit. */
  laterOf?: (line: Line) => Line[]
  /** Our own words, after the lines. */
  remarks?: string[]
}

/** A block is taken to be full once so many lines did not fit, or one did not and so few tokens are left. */
const FULL = { refusals: 8, tokens: 20 }

export const silent = (kind: BlockKind, silence?: Silence): Block => ({ kind, text: '', tokens: 0, items: [], silence })

/** An entry is quoted once in a block, but may have given many facts. */
const identityOfLine = ({ entry, why }: Line): string => identityOf({ id: entry.id, why })

/** What a budget leaves for lines, beside a block's frame. */
export function roomFor({ kind, id, budget, locale, remarks = [] }: Omit<Packing, 'order'>): Room {
  const room = new Room(budget)
  return room.take(frame(kind, locale.language, remarks, id)) ? room : new Room({ tokens: 0 })
}

/** What a line takes of that. */
export const printed = (line: Parameters<typeof quoteLine>[0], locale: Locale, kind: BlockKind): string =>
  `${quoteLine(line, locale, kind)}\n`

interface Taken {
  line: Line
  text: string
  isOld: boolean
}

/** A block that is being filled. */
export class Packer {
  readonly #packing: Packing
  readonly #room: Room
  /** By the line as it was offered. */
  readonly #taken = new Map<Line, Taken>()
  readonly #said = new Said()
  #refused = 0

  constructor(packing: Packing) {
    this.#packing = packing
    this.#room = roomFor(packing)
  }

  get #isFull(): boolean {
    return this.#refused > FULL.refusals || (this.#taken.size > 0 && this.#room.tokens < FULL.tokens)
  }

  /** Whether a text has no words, or says the same as a line or a sentence that was taken. */
  says(text: string): boolean {
    return this.#said.has(text)
  }

  /** A quick test before a line is made of it. An empty block tries all, so that it can say why it is empty. */
  mayFit(text: string): boolean {
    return this.#taken.size === 0 || this.#room.has(text)
  }

  /** Whether it has a line of the same entry or fact. */
  has(line: Line): boolean {
    return this.#lines.some((taken) => identityOfLine(taken.line) === identityOfLine(line))
  }

  get #lines(): Taken[] {
    return [...this.#taken.values()].filter(({ line }) => !line.isSpent)
  }

  /** Takes all of these lines with those that correct them, or else none. `former` gives its place up to them. */
  take(lines: Line[], former?: Line): boolean {
    const freed = former ? this.#freedBy(former) : ''
    const texts = lines.map((line) => this.#printed(line))
    const added = new Map<Line, Taken>()
    const fitsAlone = this.#room.has(texts.join(''), freed)
    if (fitsAlone) lines.forEach((line, at) => this.#add(line, texts[at]!, added))
    if (!fitsAlone || !this.#room.take(Array.from(added.values(), ({ text }) => text).join(''), freed)) {
      this.#refused++
      return false
    }
    if (freed) this.#taken.delete(former!)
    for (const [offered, taken] of added) {
      this.#taken.set(offered, taken)
      for (const text of [offered.excerpt, ...(offered.sentences ?? [])]) this.#said.add(text)
    }
    return true
  }

  /** A line's text; or nothing if it must stay, since it is also what corrects another. */
  #freedBy(former: Line): string {
    const text = this.#taken.get(former)?.text ?? ''
    return this.#lines.some(({ line }) => line.later?.some((later) => isQuotedIn(later, text))) ? '' : text
  }

  #printed(line: Line): string {
    return printed(line, this.#packing.locale, this.#packing.kind)
  }

  #add(offered: Line, text: string, added: Map<Line, Taken>): void {
    const { shown, laterOf } = this.#packing
    const line = { ...offered, later: offered.isSpent ? [] : (offered.later ?? laterOf?.(offered)) }
    for (const later of line.later ?? []) {
      const isTaken = [...this.#taken.values(), ...added.values()].some(
        (other) => !other.line.isSpent && isQuotedIn(later, other.text),
      )
      if (!isTaken) this.#add({ later: [], ...later }, this.#printed(later), added)
    }
    added.set(offered, { line, text, isOld: !!shown?.says(line) })
  }

  get block(): Block {
    const { kind, id, budget, locale, order, remarks = [] } = this.#packing
    if (this.#lines.length === 0)
      return silent(kind, this.#refused > 0 && this.#taken.size === 0 ? 'over-budget' : 'no-match')
    const fresh = this.#lines.filter(({ isOld }) => !isOld)
    // A correction may need more of an entry than was taken, and then stands in its place.
    const longest = fresh.filter(
      ({ line }, at) =>
        !fresh
          .slice(at + 1)
          .some((other) => identityOfLine(other.line) === identityOfLine(line) && isQuotedIn(line, other.text)),
    )
    if (longest.length === 0) return silent(kind, 'already-shown')
    const texts = new Map(longest.map(({ line, text }) => [line, text.slice(0, -1)]))
    const lines = correctionsFirst([...texts.keys()].sort(order))
    const text = frame(kind, locale.language, [...lines.map((line) => texts.get(line)!), ...remarks], id)
    return { ...blockOf(kind, text, lines.map(itemOf)), budget: budget.tokens }
  }

  /** Takes each that is no repeat, and reads them only as far as it needs them. */
  fill(offered: Iterable<Line>): this {
    for (const line of offered) {
      if (this.says(line.excerpt) || this.has(line)) continue
      if (!this.take([line]) && this.#isFull) break
    }
    return this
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
      lines.filter((other) => identityOfLine(other) === identityOfLine(later)).forEach(place)
    placed.push(line)
  }
  lines.forEach(place)
  return placed
}

export const pack = (offered: Iterable<Line>, packing: Packing): Block => new Packer(packing).fill(offered).block
