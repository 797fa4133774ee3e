import { withoutRejected } from '../brief/rejected.ts'
import { type Block, UNRANKED } from '../model/block.ts'
import { STANDING_TOKENS } from '../model/config.ts'
import { type Entry, SLOTS, type Statement } from '../model/entry.ts'
import { byTime } from '../model/time.ts'
import { visibleTo } from '../policy/visibility.ts'
import { standingEntries } from '../store/entries.ts'
import { fingerprint } from '../text/fold.ts'
import { blockOf, frame, standingLine } from '../wording/frame.ts'
import { PHRASES } from '../wording/phrases.ts'
import { laterLines, refusalIn } from './compose.ts'
import { type BlockContext } from './context.ts'
import { itemOf, type Line, oldestFirst, openingLine } from './lines.ts'
import { roomFor, silent } from './pack.ts'

export interface Standing {
  block: Block
  /** Refs of those that did not fit. */
  overflow: string[]
  /** What seems to correct a note. A guess is never standing, so the band must show these. */
  later: Line[]
}

/** Slots in their order, then pinned entries and then the others, by importance; and all of the assistant's notes after the user's. */
const rankOf = ({ note, pinned }: Statement): number =>
  (note?.slot ? SLOTS.indexOf(note.slot) : (pinned ? 200 : 400) - (note?.importance ?? 50)) +
  (note?.author === 'model' ? 1000 : 0)

/** Those that say the same, together. Groups and copies are in order of merit, so the first copy stands for all. */
export function groupsOfCopies(entries: Statement[]): Statement[][] {
  const sorted = entries.toSorted((a, b) => rankOf(a) - rankOf(b) || byTime(b, a))
  return [...Map.groupBy(sorted, ({ text }) => fingerprint(text)).values()]
}

/** Those that may be given. A pinned message loses its sentences that were rejected. */
export function givable(context: BlockContext, entries: Entry[]): Statement[] {
  const { db, viewer } = context
  const refusalOf = refusalIn(context, () => false)
  const unrejected = withoutRejected(db)
  return visibleTo(db, viewer, entries)
    .flatMap((entry) => unrejected(entry) ?? [])
    .filter((entry) => !refusalOf({ entry, excerpt: entry.text, why: UNRANKED }))
}

/** One of each group of those. */
export const inOrderOfMerit = (context: BlockContext, entries: Entry[]): Statement[] =>
  groupsOfCopies(givable(context, entries)).map(([first]) => first!)

const inOrderShown = (a: Line, b: Line): number => rankOf(a.entry) - rankOf(b.entry) || oldestFirst(a, b)

/** Standing notes are shown whole or not at all, and the block says how many were left to the brief. */
export function standingOf(context: BlockContext): Standing {
  const { db, locale, shown } = context
  const budget = { tokens: STANDING_TOKENS }
  const offered = inOrderOfMerit(context, standingEntries(db))
    .map((entry) => openingLine(entry, Infinity))
    .filter((line) => !shown.says(line))
    .map((line) => ({ ...line, later: laterLines(context, line) }))
  const textOf = ({ entry, excerpt, later }: Line): string =>
    standingLine(entry, excerpt, locale, later?.[0]?.entry.ref)
  const remarksOn = (left: number): string[] => (left > 0 ? [PHRASES[locale.language].overflow(left)] : [])
  function fitting(remarks: string[]): typeof offered {
    const room = roomFor({ kind: 'standing', budget, locale, remarks })
    return offered.filter((line) => room.take(`${textOf(line)}\n`))
  }
  const taken = fitting([]).length === offered.length ? offered : fitting(remarksOn(offered.length))
  const overflow = offered.filter((line) => !taken.includes(line)).map(({ entry }) => entry.ref)
  const lines = taken.toSorted(inOrderShown)
  const text = frame('standing', locale.language, [...lines.map(textOf), ...remarksOn(overflow.length)])
  return {
    block:
      offered.length === 0
        ? silent('standing')
        : { ...blockOf('standing', text, lines.map(itemOf)), budget: budget.tokens },
    overflow,
    later: taken.flatMap(({ later }) => later),
  }
}
