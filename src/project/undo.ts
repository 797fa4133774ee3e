// What Undo does on a line of a project's page.
import { changeMarks } from '../acts/flags.ts'
import { takeBackWithSuccessors } from '../acts/undo.ts'
import type { Dismissal } from '../brief/dismissals.ts'
import type { Statement } from '../model/entry.ts'
import { marksOn } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { setSetting } from '../store/settings.ts'

/** Call inside a transaction. */
type Undo = (db: Db) => void

export const undoOfDismissal =
  ({ id, note }: Dismissal): Undo =>
  (db) => {
    if (note) takeBackWithSuccessors(db, note)
    setSetting(db, 'dismissal', id, null)
  }

/** It reverses Wrong, or else Keep or Edit. Undefined if there has been none. */
export function undoOfNote(entry: Statement, dismissals: Dismissal[]): Undo | undefined {
  if (marksOn(entry, []).has('retracted')) return (db) => changeMarks(db, entry, { retracted: false })
  const keeping = dismissals.find(({ note }) => note === entry.ref)
  if (keeping) return undoOfDismissal(keeping)
  return entry.note?.replaces ? (db) => takeBackWithSuccessors(db, entry.ref) : undefined
}
