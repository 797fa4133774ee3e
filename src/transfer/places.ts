// Merges what points into an entry's text. The file's copy of that text may be masked or gapped unlike the one here.
import { cutOut } from '../acts/rewrite.ts'
import { dependentsOf, reindex } from '../indexing/derive.ts'
import type { Entry, Span } from '../model/entry.ts'
import { REF_CHARS } from '../model/ref.ts'
import { findAct, newAct, saveAct, saveOriginal, saveReach } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { gapsIn } from '../store/rewrite.ts'
import { mergeSetting } from '../store/settings.ts'
import { type Change, changesBetween, type Cut, movedReach, movedSpan } from '../text/gaps.ts'
import { GAP, MASK } from '../text/markers.ts'
import { overlaps, textOf } from '../text/sentences.ts'
import { wholeOf } from '../text/spans.ts'
import { spansInOriginal, withoutControlCodes } from '../text/terminal.ts'
import type { EntryRow, Row } from './rows.ts'

/** A dismissed rule, or a passage as formats 1 to 4 marked it. */
export type PlaceRow = Extract<Row, { type: 'setting'; kind: 'dismissal' | 'passage' }>

/** The file's copy of an entry and the stored one, each without control codes. */
interface Copies {
  row: EntryRow
  stored: Entry
  theirs: string
  ours: string
  /** From theirs to ours. If they cannot be aligned, it is one change of the whole text. */
  changes: Change[]
  isAligned: boolean
}

export function align(row: EntryRow, stored: Entry): Copies {
  const theirs = withoutControlCodes(row.text.toWellFormed())
  const ours = stored.text
  const changes = changesBetween(theirs, ours)
  const whole = { from: wholeOf({ text: theirs }), to: wholeOf(stored) }
  return { row, stored, theirs, ours, changes: changes ?? [whole], isAligned: !!changes }
}

/** Takes out of the stored copy what a person took out of the file's. Undefined if that cannot be placed. */
export function mergeGaps(db: Db, { row, stored, theirs, ours, changes, isAligned }: Copies): number | undefined {
  if (row.gaps.length === 0) return 0
  if (!isAligned) return undefined
  const cuts = changes
    .filter(({ from }) => row.gaps.some((gap) => overlaps(gap, from)))
    .map(({ from, to }): Cut => {
      const isErasure = textOf(theirs, from).includes(GAP) || textOf(ours, to).includes(GAP)
      return { ...to, marker: isErasure ? GAP : MASK }
    })
  return cutOut(db, stored, spansInOriginal(stored.verbatim, cuts), 'person')
}

/** Whether a person has taken something out of the stored copy that the file's still has. */
export function lacksGaps(db: Db, { stored, theirs, changes }: Copies): boolean {
  const gaps = changes.length === 0 ? [] : (gapsIn(db, [stored.key]).get(stored.key) ?? [])
  return changes.some(
    ({ from, to }) => gaps.some((gap) => overlaps(gap, to)) && ![GAP, MASK].includes(textOf(theirs, from)),
  )
}

export function mergeLists(db: Db, { row, stored, changes }: Copies): void {
  if (row.reached.length === 0) return
  for (const given of row.reached.filter(({ act }) => findAct(db, act))) {
    const reach = movedReach({ ...given, entry: stored.key }, changes)
    if (reach) saveReach(db, reach)
  }
  reindex(db, dependentsOf(db, [stored]))
}

/** Returns whether anything changed. */
export function mergePlace(db: Db, row: PlaceRow, stored: Entry | undefined, changes: Change[]): boolean {
  const move = (span: Span): Span => movedSpan(span, changes)
  if (row.kind === 'dismissal')
    return mergeSetting(db, { ...row, value: row.value && { ...row.value, ...move(row.value) } })
  const { id, value, changedAt } = row
  const mark = value?.mark ?? (id.includes('-neverInject-') ? 'neverInject' : 'retracted')
  const act = {
    ...newAct(changedAt, true),
    id,
    mark,
    ref: value?.ref ?? id.slice(0, REF_CHARS),
    note: value?.by ?? null,
    undone: !value,
  }
  const hasChanged = saveAct(db, act)
  if (value && stored) saveOriginal(db, id, stored.key, move(value))
  return hasChanged
}
