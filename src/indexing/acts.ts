// The acts that follow from an entry's marks, and from what a note replaces. Their ids do too, so two stores make the same.
import { type Act, isWholeMark, WITHHOLDING_MARKS } from '../model/act.ts'
import { type Entry, isReplaced } from '../model/entry.ts'
import { viewerOf, withCorrections } from '../policy/visibility.ts'
import { actsOn, correctionsBy, endAct, findAct, newAct, newWholeMark, saveAct } from '../store/acts.ts'
import { versionsOf } from '../store/corrections.ts'
import { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { isRef, refOf } from '../store/ids.ts'

/** To retract a correction is to undo it, which is no act of its own and so has no list. */
export const undoesCorrection = (db: Db, { ref }: Entry, mark: Act['mark']): boolean =>
  mark === 'retracted' && correctionsBy(db, ref).length > 0

function addAct(db: Db, act: Act): void {
  if (!findAct(db, act.id)) saveAct(db, act)
}

function recordReplacement(db: Db, id: string, replaced: string, note: Entry, isInherited: boolean): void {
  addAct(db, {
    ...newAct(note.storedAt, isInherited),
    id,
    mark: 'retracted',
    ref: replaced,
    whole: true,
    note: note.ref,
  })
}

/** Where two notes have replaced one entry, as on two machines, the later replaces the earlier too. */
function replaceRivals(db: Db, note: Entry, isInherited: boolean): void {
  const versions = [note, ...versionsOf(db, note)].filter((version) => version.note?.replaces)
  const rivals = withCorrections(db, viewerOf(false), versions)
    .filter((version) => !version.retracted && !isReplaced(version))
    .sort((a, b) => a.time - b.time || a.storedAt - b.storedAt || (a.id < b.id ? -1 : 1))
  for (const [at, later] of rivals.entries()) {
    for (const earlier of rivals.slice(0, at)) {
      const isApart = !!earlier.workspace && !!later.workspace && earlier.workspace !== later.workspace
      if (!isApart) recordReplacement(db, `${later.ref}-${earlier.ref}`, earlier.ref, later, isInherited)
    }
  }
}

/** Call when an entry arrives, and when its marks change. */
export function recordActsOf(db: Db, entry: Entry, isInherited = false): void {
  const { ref, markedAt } = entry
  const replaces = entry.note?.replaces
  if (replaces) {
    // An import may name it by id, and before it has arrived.
    const replaced = findEntry(db, replaces)?.ref ?? (isRef(replaces) ? replaces : refOf(replaces))
    recordReplacement(db, ref, replaced, entry, isInherited)
    replaceRivals(db, entry, isInherited)
  }
  for (const mark of WITHHOLDING_MARKS) {
    const time = markedAt[mark] ?? 0
    const acts = actsOn(db, ref).filter((act) => isWholeMark(act) && act.mark === mark)
    const isMarked = entry[mark] && !undoesCorrection(db, entry, mark)
    if (!isMarked) for (const act of acts.filter((one) => one.time <= time)) endAct(db, act)
    else if (acts.length === 0) addAct(db, newWholeMark(ref, mark, time, isInherited))
  }
}
