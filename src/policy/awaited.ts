import type { Entry } from '../model.ts'
import { newAct, saveAct, saveOriginal } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { hashOf } from '../store/ids.ts'
import { deleteAwaited, type EntryState } from '../store/mirror.ts'
import { wholeOf } from '../text/spans.ts'

/** For an entry that a lost store had hidden, as it is stored again. If its text is not the same, all of it is hidden. */
export function hideAgain(db: Db, entry: Entry, { text, hidden }: EntryState): void {
  const { key, ref } = entry
  deleteAwaited(db, ref)
  if (hidden.length === 0) return
  const id = `${ref}-mirrored`
  saveAct(db, { ...newAct(Date.now()), id, mark: 'neverInject', ref })
  const spans = hidden === 'whole' || text !== hashOf(entry.text) ? [wholeOf(entry)] : hidden
  for (const span of spans) saveOriginal(db, id, key, span)
}
