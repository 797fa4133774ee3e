import { STANDING_TOKENS } from '../config.ts'
import { type Block, SLOTS, type Statement } from '../model.ts'
import { standingEntries } from '../store/entries.ts'
import { frame, standingLine } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { laterLines } from './compose.ts'
import { type BlockContext, quotable } from './context.ts'
import { isShown, itemOf, type Line, openingLine } from './lines.ts'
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

/** Standing notes are shown whole or not at all, and the block says how many were left out. */
export function standingOf(context: BlockContext): Standing {
  const { db, locale, shown, budget = { tokens: STANDING_TOKENS } } = context
  const offered = quotable(context, standingEntries(db))
    .sort((a, b) => rankOf(a) - rankOf(b))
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
  return {
    block:
      offered.length === 0
        ? silent('standing')
        : blockOf('standing', textOf(taken, overflow.length), taken.map(itemOf)),
    budget: budget.tokens,
    entries: offered.map(({ entry }) => entry),
    overflow,
    later: taken.flatMap(({ later }) => later),
  }
}
