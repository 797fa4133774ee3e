import type { Block } from '../model/block.ts'
import { STANDING_TOKENS } from '../model/config.ts'
import { SLOTS, type Statement } from '../model/entry.ts'
import { standingEntries } from '../store/entries.ts'
import { fingerprint } from '../text/fold.ts'
import { frame, standingLine } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { laterLines } from './compose.ts'
import { type BlockContext, quotable } from './context.ts'
import { isShown, itemOf, type Line, oldestFirst, openingLine } from './lines.ts'
import { blockOf, fits, silent } from './pack.ts'

export interface Standing {
  block: Block
  budget: number
  /** Every standing and pinned entry, whether it fits or not. */
  entries: Statement[]
  /** Refs of those that did not fit. */
  overflow: string[]
  /** What seems to correct a note. A guess is never standing, so the band must show these. */
  later: Line[]
}

/** Slots in their order, and then pinned entries by importance; and all of the assistant's notes after the user's. */
const rankOf = ({ note }: Statement): number =>
  (note?.slot ? SLOTS.indexOf(note.slot) : 200 - (note?.importance ?? 50)) + (note?.author === 'model' ? 1000 : 0)

/** In order of merit, the newest of each rank first. Of those that say the same, the first stands for all. */
export function inOrderOfMerit({ instructions }: BlockContext, entries: Statement[]): Statement[] {
  const sorted = entries.toSorted((a, b) => rankOf(a) - rankOf(b) || b.time - a.time || b.key - a.key)
  const distinct = Array.from(Map.groupBy(sorted, ({ text }) => fingerprint(text)).values(), ([first]) => first!)
  return distinct.filter(({ text }) => !instructions.say(text))
}

const inOrderShown = (a: Line, b: Line): number => rankOf(a.entry) - rankOf(b.entry) || oldestFirst(a, b)

/** Standing notes are shown whole or not at all, and the block says how many were left to the brief. */
export function standingOf(context: BlockContext): Standing {
  const { db, locale, shown, budget = { tokens: STANDING_TOKENS } } = context
  const offered = inOrderOfMerit(context, quotable(context, standingEntries(db)))
    .map((entry) => openingLine(entry, Infinity))
    .filter((line) => !isShown(line, shown))
    .map((line) => ({ ...line, later: laterLines(context, line) }))
  const textOf = (lines: Line[], left: number): string =>
    frame('standing', locale.language, [
      ...lines.map(({ entry, excerpt, later }) => standingLine(entry, excerpt, locale, later?.[0]?.entry.ref)),
      ...(left > 0 ? [PHRASES[locale.language].overflow(left)] : []),
    ])

  const taken = fits(textOf(offered, 0), budget)
    ? offered
    : offered.reduce<typeof offered>(
        (lines, line) => (fits(textOf([...lines, line], offered.length), budget) ? [...lines, line] : lines),
        [],
      )
  const overflow = offered.filter((line) => !taken.includes(line)).map(({ entry }) => entry.ref)
  const lines = taken.toSorted(inOrderShown)
  return {
    block:
      offered.length === 0
        ? silent('standing')
        : blockOf('standing', textOf(lines, overflow.length), lines.map(itemOf)),
    budget: budget.tokens,
    entries: offered.toSorted(inOrderShown).map(({ entry }) => entry),
    overflow,
    later: taken.flatMap(({ later }) => later),
  }
}
