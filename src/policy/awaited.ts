import type { Entry } from '../model/entry.ts'
import { newWholeMark, saveAct, savePassageAct } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { setMarks } from '../store/entries.ts'
import { hashOf } from '../store/ids.ts'
import { deleteAwaited, type EntryState } from '../store/mirror.ts'
import { wholeOf } from '../text/spans.ts'

/** For an entry that a lost store had hidden, as it is stored again. If its text is not the same, all of it is hidden. */
export function hideAgain(db: Db, entry: Entry, { text, hidden }: EntryState): void {
  const { ref } = entry
  deleteAwaited(db, ref)
  if (typeof hidden === 'number') {
    // As the mark and its act were, so that a backup's are the same.
    setMarks(db, { ...entry, neverInject: true, markedAt: { ...entry.markedAt, neverInject: hidden } })
    saveAct(db, newWholeMark(ref, 'neverInject', hidden))
  } else if (hidden.length > 0) {
    const spans = text === hashOf(entry.verbatim) ? hidden : [wholeOf(entry)]
    savePassageAct(db, entry, spans, { id: `${ref}-mirrored`, mark: 'neverInject' })
  }
}
