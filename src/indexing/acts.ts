// The acts that follow from an entry's marks, and from what a note replaces. Their ids do too, so two stores make the same.
import { type Act, WITHHOLDING_MARKS } from '../model/act.ts'
import type { Entry } from '../model/entry.ts'
import { isRef } from '../model/ref.ts'
import { correctionsBy, endAct, findAct, newAct, newWholeMark, saveAct, wholeMarksOn } from '../store/acts.ts'
import { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { refOf } from '../store/ids.ts'

/** To retract a correction is to undo it, which is no act of its own and so has no list. */
export const undoesCorrection = (db: Db, { ref }: Entry, mark: Act['mark']): boolean =>
  mark === 'retracted' && correctionsBy(db, ref).length > 0

function addAct(db: Db, act: Act): void {
  if (!findAct(db, act.id)) saveAct(db, act)
}

/** Call when an entry arrives, and when its marks change. */
export function recordActsOf(db: Db, entry: Entry, isInherited = false): void {
  const { ref, markedAt, storedAt } = entry
  const replaces = entry.note?.replaces
  if (replaces) {
    // An import may name it by id, and before it has arrived.
    const replaced = findEntry(db, replaces)?.ref ?? (isRef(replaces) ? replaces : refOf(replaces))
    addAct(db, { ...newAct(storedAt, isInherited), id: ref, mark: 'retracted', ref: replaced, whole: true, note: ref })
  }
  for (const mark of WITHHOLDING_MARKS) {
    const time = markedAt[mark] ?? 0
    const acts = wholeMarksOn(db, ref, mark)
    const isMarked = entry[mark] && !undoesCorrection(db, entry, mark)
    if (!isMarked) for (const act of acts.filter((one) => one.time <= time)) endAct(db, act)
    else if (acts.length === 0) addAct(db, newWholeMark(ref, mark, time, isInherited))
  }
}
