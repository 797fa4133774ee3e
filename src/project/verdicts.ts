// Keep, Edit, Wrong and Undo, on a line of a project's page or of a receipt.
import type { z } from 'zod'
import { storeCorrection } from '../archive/correct.ts'
import { changeMarks, withdrawNote } from '../archive/flags.ts'
import { storeNote } from '../archive/notes.ts'
import { MemoryError } from '../errors.ts'
import { catalogueOf } from '../facts/catalogue.ts'
import { allDismissals, saveDismissal } from '../facts/dismissals.ts'
import { factsIn } from '../facts/in-force.ts'
import * as inputs from '../inputs.ts'
import { message, ofField } from '../messages/message.ts'
import { type Entry, type Fact, isRule, type Statement } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { holds, isReplaced, marksOn, viewerOf, visibleTo } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { findFact } from '../store/facts.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import { fingerprint } from '../text/fold.ts'
import { NO_DIRECTORY } from '../workspaces/places.ts'
import { lineIdOf, notesOf } from './lines.ts'

type Line = { fact: Fact; entry?: undefined } | { entry: Statement; fact?: undefined }

/** By a line's id, or a fact's own. */
export function requireLine(db: Db, id: string): Line {
  const [entry] = visibleTo(db, viewerOf(false), [findEntry(db, id) ?? []].flat())
  if (entry && (entry.note || entry.pinned)) return { entry }
  const fact =
    findFact(db, id) ??
    catalogueOf(db, undefined)
      .byId.values()
      .find((one) => lineIdOf(one) === id)
  if (fact) return { fact }
  throw new MemoryError('not_found', ofField('id', message('noSuchId', { id })))
}

/** Unlike a note that has been replaced, or that was taken back with the Keep that made it. */
export const isMarkedWrong = (db: Db, note: Statement): boolean =>
  marksOn(note, []).has('retracted') && !isReplaced(note) && !settingsOf(db, 'declined').has(note.ref)

/** Makes a line the user's own note, in their words if they give any. Call inside a transaction. */
export function keepLine(access: WriteAccess, { id, text, everywhere }: z.output<typeof inputs.keeping>): Entry {
  const { db } = access
  const { fact, entry } = requireLine(db, id)
  if (entry)
    return storeCorrection(access, {
      ref: entry.id,
      text: text ?? entry.text,
      workspace: everywhere ? null : undefined,
    })
  if (factsIn(db, fact.workspace).isDismissed(fact))
    throw new MemoryError('not_found', ofField('id', message('noSuchId', { id })))
  const { statement } = fact.fields
  // Without a slot, a note for every workspace would only be recalled.
  const fields = {
    text: text ?? statement,
    cites: [fact.ref],
    slot: isRule(fact) ? 'rules' : undefined,
    pinned: everywhere && !isRule(fact),
  }
  const note = storeNote(access, inputs.note.parse(fields), {
    source: everywhere ? undefined : findEntry(db, fact.ref),
  })
  saveDismissal(db, fact, { note: note.ref, reworded: fingerprint(note.text) !== fingerprint(statement) })
  return note
}

/** The notes that one line stands for, itself among them. */
function copiesOf(db: Db, note: Statement): Statement[] {
  const alike = notesOf(db, note.workspace ?? NO_DIRECTORY).filter(
    (other) =>
      other.key !== note.key &&
      other.note &&
      other.workspace === note.workspace &&
      fingerprint(other.text) === fingerprint(note.text),
  )
  return [note, ...visibleTo(db, viewerOf(false), alike).filter((other) => holds(other, Date.now()))]
}

/** Call inside a transaction. */
export function markWrong(db: Db, id: string): void {
  const { fact, entry } = requireLine(db, id)
  if (entry?.note) return copiesOf(db, entry).forEach((copy) => withdrawNote(db, copy))
  if (entry) return changeMarks(db, entry, { pinned: false })
  const note = findEntry(db, factsIn(db, fact.workspace).dismissalOf(fact)?.note ?? '')
  if (note) takeBack(db, note)
  saveDismissal(db, fact)
}

function takeBack(db: Db, note: Entry): void {
  withdrawNote(db, note)
  setSetting(db, 'declined', note.ref, true)
}

/** Reverses Wrong, or else Keep or Edit. Call inside a transaction. */
export function undoVerdict(db: Db, id: string): void {
  const { fact, entry } = requireLine(db, id)
  if (entry && marksOn(entry, []).has('retracted')) return changeMarks(db, entry, { retracted: false })
  const found = fact
    ? factsIn(db, fact.workspace).dismissalOf(fact)
    : allDismissals(db).find(({ note }) => note === entry.ref)
  const note = found ? findEntry(db, found.note ?? '') : entry?.note?.replaces ? entry : undefined
  if (!found && !note) throw new MemoryError('invalid', ofField('id', message('nothingToUndo', { id })))
  if (note) takeBack(db, note)
  if (found) setSetting(db, 'dismissal', found.id, null)
}
