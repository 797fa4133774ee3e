// Taking an act back: whole, or one sentence of its list.
import type { z } from 'zod'
import { noSuchId } from '../errors/error.ts'
import { dependentsOf, reindex } from '../indexing/derive.ts'
import { reindexAround } from '../indexing/lists.ts'
import { type Act, isWholeMark, reachOver } from '../model/act.ts'
import { nowOrAfter } from '../model/time.ts'
import { endAct, findAct, reachIn, saveReach } from '../store/acts.ts'
import { notesAfter } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { changeMarks, takeBack } from './flags.ts'
import type * as inputs from './inputs.ts'

type Ticks = z.output<typeof inputs.ticks>

/** Undoes a note, and those that have since corrected it. */
export function takeBackWithSuccessors(db: Db, ref: string): void {
  for (const note of [findEntry(db, ref) ?? [], notesAfter(db, ref)].flat()) takeBack(db, note)
}

/** A correction is undone by taking its notes back, so that it can be restored with them. */
export function undo(db: Db, act: Act): void {
  if (act.note) takeBackWithSuccessors(db, act.note)
  if (!act.note || !findEntry(db, act.note)) endAct(db, act)
  const original = isWholeMark(act) ? findEntry(db, act.ref!) : undefined
  if (original) changeMarks(db, original, { [act.mark]: false })
  reindexAround(db, act)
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
    const changedAt = nowOrAfter(...former.map((reach) => reach.changedAt))
    saveReach(db, { ...reachOver(act, entry.key, span), ticked, changedAt })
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
