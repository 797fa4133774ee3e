// Taking an act back: whole, or one sentence of its list.
import type { z } from 'zod'
import { noSuchId } from '../errors/error.ts'
import { dependentsOf, reindex } from '../indexing/derive.ts'
import { reindexAround } from '../indexing/lists.ts'
import type { Act } from '../model/act.ts'
import type { Entry } from '../model/entry.ts'
import {
  actsInForce,
  actsOn,
  endAct,
  findAct,
  listOf,
  reachIn,
  saveAct,
  saveOriginal,
  saveReach,
} from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { wholeOf } from '../text/spans.ts'
import { hasSuccessor } from './corrections.ts'
import { changeMarks, takeBack } from './flags.ts'
import type * as inputs from './inputs.ts'

type Ticks = z.output<typeof inputs.ticks>

/** Undoes a note, and those that have since corrected it. */
export function takeBackWithSuccessors(db: Db, note: Entry, done = new Set<string>()): void {
  done.add(note.ref)
  takeBack(db, note)
  for (const act of actsOn(db, note.ref)) {
    const later = act.note && !done.has(act.note) ? findEntry(db, act.note) : undefined
    if (later) takeBackWithSuccessors(db, later, done)
  }
}

/** A correction is undone by retracting its note, and the notes that have since corrected that. */
export function undo(db: Db, act: Act): void {
  const note = act.note ? findEntry(db, act.note) : undefined
  if (note) {
    takeBackWithSuccessors(db, note)
  } else {
    const original = act.whole && !act.note ? findEntry(db, act.ref!) : undefined
    endAct(db, act)
    if (original) changeMarks(db, original, { [act.mark]: false })
  }
  reindexAround(db, act)
}

/** Call before a note is erased. If a later one stands in its place, what it corrected stays outdated. */
export function keepCorrected(db: Db, note: Entry, going: number[]): void {
  const corrections = actsInForce(db, -1, note).filter((act) => act.note === note.ref)
  if (corrections.length === 0 || !hasSuccessor(db, note, going)) return
  for (const act of corrections) {
    const original = findEntry(db, act.ref!)
    const id = `${act.id}-kept`
    saveAct(db, { ...act, id, note: null, whole: false })
    for (const reach of listOf(db, act.id)) saveReach(db, { ...reach, act: id })
    if (act.whole && original) saveOriginal(db, id, original.key, wholeOf(original))
  }
}

function requireAct(db: Db, id: string): Act {
  const act = findAct(db, id)
  if (act && !act.undone) return act
  throw noSuchId(id)
}

export const undoAct = (db: Db, id: string): Promise<void> => db.write(() => undo(db, requireAct(db, id)))

/** Puts a person's ticks on a list, where the finder will leave them alone. A sentence that has gone is passed over. */
export function saveTicks(db: Db, act: string, ticks: Ticks): void {
  for (const { id, ticked, ...span } of ticks) {
    const entry = findEntry(db, id)
    if (!entry) continue
    const former = (reachIn(db, [entry.key]).get(entry.key) ?? []).filter((reach) => reach.act === act)
    const changedAt = Math.max(Date.now(), ...former.map((reach) => reach.changedAt + 1))
    saveReach(db, { ...span, entry: entry.key, act, original: false, ticked, value: null, changedAt })
  }
}

/** Releases sentences of a list, or withholds them again. */
export function changeTicks(db: Db, id: string, ticks: Ticks): Promise<void> {
  return db.write(() => {
    saveTicks(db, requireAct(db, id).id, ticks)
    reindex(
      db,
      dependentsOf(
        db,
        ticks.flatMap((tick) => findEntry(db, tick.id) ?? []),
      ),
    )
  })
}
