// What the model's tool writes. Where that would change the user's word, or hold in every workspace, it is only proposed.
import type { z } from 'zod'
import { changeMarks } from '../archive/flags.ts'
import { storeNote } from '../archive/notes.ts'
import { saveTicks } from '../archive/undo.ts'
import { requireEntry } from '../archive/views.ts'
import type * as inputs from '../inputs.ts'
import type { Entry } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { holds, viewerOf, visibleTo } from '../policy/visibility.ts'
import { isUsersOwn } from '../policy/withholding.ts'
import { actsOn, listOf } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, latestEntries } from '../store/entries.ts'
import { refOf } from '../store/ids.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import { fingerprint } from '../text/fold.ts'
import { placeOf } from '../workspaces/places.ts'

export type Proposal = z.output<typeof inputs.proposal>
type NoteInput = z.output<typeof inputs.note>

const COMPARED_NOTES = 200

/** A note of theirs, or a message that they have pinned. */
const isUsersWord = (entry: Entry): boolean => (entry.note ? isUsersOwn(entry) : entry.pinned)

/** To propose the same change again replaces the proposal. */
const propose = (db: Db, proposal: Proposal): void =>
  setSetting(db, 'proposal', refOf(`${proposal.does} ${proposal.of}`), proposal)

export const allProposals = (db: Db): Map<string, Proposal> => settingsOf(db, 'proposal')

/** One in force that says the same, and is shown at least as often. */
function sameNoteAs(db: Db, { text, workspace, slot, pinned, expiresAt }: NoteInput): Entry | undefined {
  const notes = latestEntries(
    db,
    { workspace: workspace && placeOf(db, workspace).workspace, source: 'note' },
    COMPARED_NOTES,
  )
  const alike = notes.filter(
    (other) =>
      fingerprint(other.text) === fingerprint(text) &&
      other.note!.expiresAt === (expiresAt ?? null) &&
      (other.pinned || other.note!.slot || !(slot ?? pinned)),
  )
  return visibleTo(db, viewerOf(true), alike).find((note) => holds(note, Date.now()))
}

/** `here` is the session's workspace, where a note for all holds until the user widens it. Call inside a transaction. */
export function storeAssistantsNote(
  access: WriteAccess,
  given: NoteInput,
  here: string,
): { note: Entry; proposed?: Proposal['does'] } {
  const { db } = access
  const fields = { ...given, author: 'model' as const, workspace: given.workspace ?? here }
  const replaced =
    given.replaces === undefined ? undefined : requireEntry(db, viewerOf(true), given.replaces, 'replaces')
  if (replaced && isUsersWord(replaced)) {
    // It only carries the proposed text, so it is stored as expired, and no block has it.
    const note = storeNote(access, {
      ...fields,
      replaces: undefined,
      slot: undefined,
      pinned: false,
      expiresAt: Date.now(),
    })
    propose(db, { does: 'replace', of: replaced.ref, note: note.ref })
    return { note, proposed: 'replace' }
  }
  const note = (replaced ? undefined : sameNoteAs(db, fields)) ?? storeNote(access, fields)
  if (given.workspace !== undefined) return { note }
  propose(db, { does: 'widen', of: note.ref })
  return { note, proposed: 'widen' }
}

/** Call inside a transaction. */
export function retractForAssistant(db: Db, name: string, retracted: boolean): { ref: string; isProposed: boolean } {
  const entry = requireEntry(db, viewerOf(true), name)
  const isProposed = isUsersWord(entry)
  if (isProposed) propose(db, { does: retracted ? 'retract' : 'restore', of: entry.ref })
  else changeMarks(db, entry, { retracted })
  return { ref: entry.ref, isProposed }
}

/** Releases the user's notes from the lists of the acts on an entry that the assistant has just made. */
export function spareUsersWord(db: Db, ref: string, since: number): void {
  for (const act of actsOn(db, ref).filter(({ time }) => time >= since)) {
    const ticks = listOf(db, act.id).flatMap(({ entry: key, original, start, end }) => {
      const [entry] = entriesByKey(db, [key])
      return !original && isUsersWord(entry!) ? { id: entry!.id, start, end, ticked: false } : []
    })
    saveTicks(db, act.id, ticks)
  }
}
