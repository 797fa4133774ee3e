// Merges what points into an entry's text. The file's copy of that text may be masked or gapped unlike the one here.
import { cutOut } from '../archive/rewrite.ts'
import { dependentsOf, reindex } from '../indexing/derive.ts'
import { newAct } from '../indexing/lists.ts'
import type { Entry, Span } from '../model.ts'
import { findAct, saveAct, saveOriginal, saveReach } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { gapsIn } from '../store/rewrite.ts'
import { mergeSetting } from '../store/settings.ts'
import { type Change, changesBetween, type Cut, GAP, movedReach, movedSpan } from '../text/gaps.ts'
import { MASK } from '../text/secrets/mask.ts'
import { overlaps, textOf } from '../text/sentences.ts'
import { spansInOriginal, withoutControlCodes } from '../text/terminal.ts'
import type { EntryRow, Row } from './rows.ts'

/** A dismissed rule, or a passage as formats 1 to 4 marked it. */
export type PlaceRow = Extract<Row, { type: 'setting'; kind: 'dismissal' | 'passage' }>

/** Takes out of the stored copy what a person took out of the file's. Undefined if that cannot be placed. */
export function mergeGaps(db: Db, row: EntryRow, stored: Entry): number | undefined {
  if (row.gaps.length === 0) return 0
  const theirs = withoutControlCodes(row.text.toWellFormed())
  const changes = changesBetween(theirs, withoutControlCodes(stored.text))
  const cuts = changes
    ?.filter(({ from }) => row.gaps.some((gap) => overlaps(gap, from)))
    .map(({ from, to }): Cut => {
      const isErasure = textOf(theirs, from).includes(GAP) || textOf(withoutControlCodes(stored.text), to).includes(GAP)
      return { ...to, marker: isErasure ? GAP : MASK }
    })
  return cuts && cutOut(db, stored, spansInOriginal(stored.text, cuts), 'person')
}

/** From the file's copy to the stored one. If they cannot be aligned, any place is the whole text. */
export function changesOf(row: EntryRow, stored: Entry): Change[] {
  const [theirs, ours] = [withoutControlCodes(row.text.toWellFormed()), withoutControlCodes(stored.text)]
  return (
    changesBetween(theirs, ours) ?? [{ from: { start: 0, end: theirs.length }, to: { start: 0, end: ours.length } }]
  )
}

/** Whether a person has taken something out of the stored copy that the file's still has. */
export function lacksGaps(db: Db, row: EntryRow, stored: Entry): boolean {
  const gaps = stored.text === row.text ? [] : (gapsIn(db, [stored.key]).get(stored.key) ?? [])
  if (gaps.length === 0) return false
  const theirs = withoutControlCodes(row.text)
  const changes = changesBetween(theirs, withoutControlCodes(stored.text))
  const isTaken = ({ from, to }: Change): boolean =>
    gaps.some((gap) => overlaps(gap, to)) && ![GAP, MASK].includes(textOf(theirs, from))
  return changes?.some(isTaken) ?? true
}

export function mergeLists(db: Db, row: EntryRow, stored: Entry): void {
  if (row.reached.length === 0) return
  const changes = changesOf(row, stored)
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
    ref: value?.ref ?? id.slice(0, 10),
    note: value?.by ?? null,
    undone: !value,
  }
  const hasChanged = saveAct(db, act)
  if (value && stored) saveOriginal(db, id, stored.key, move(value))
  return hasChanged
}
