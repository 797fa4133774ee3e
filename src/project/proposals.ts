// What the model's tool writes. Where that would change the user's word, or hold in every workspace, it is only proposed.
import type { z } from 'zod'
import { retractedBy, setRetractedByAssistant } from '../acts/flags.ts'
import { saveTicks } from '../acts/undo.ts'
import { requireEntry } from '../archive/entry-views.ts'
import { note as noteInput } from '../archive/inputs.ts'
import { storeNote } from '../archive/notes.ts'
import { type Entry, isStanding } from '../model/entry.ts'
import { isRule } from '../model/fact.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { holds, marksOn, viewerOf, visibleTo } from '../policy/visibility.ts'
import { isUsersOwn } from '../policy/withholding.ts'
import { actsOn, correctionsBy, listOf } from '../store/acts.ts'
import { versionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, latestEntries } from '../store/entries.ts'
import { factsRestingOn } from '../store/facts.ts'
import { refOf } from '../store/ids.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import { fingerprint } from '../text/fold.ts'
import { placeOf } from '../workspaces/places.ts'
import type * as inputs from './inputs.ts'

export type Proposal = z.output<typeof inputs.proposal>
type NoteInput = z.output<typeof noteInput>

const COMPARED_NOTES = 200

/** A note of theirs, a message that they have pinned, or one that a rule of theirs rests on. */
const isUsersWord = (db: Db, entry: Entry): boolean =>
  entry.note ? isUsersOwn(entry) : entry.pinned || factsRestingOn(db, [entry.key]).some(isRule)

/** What a change to an entry would take from the user: itself, or their version of it. */
function usersWordIn(db: Db, entry: Entry): Entry | undefined {
  const versions = visibleTo(db, viewerOf(false), [entry, ...versionsOf(db, entry)])
  const own = versions.find((version) => isUsersWord(db, version) && holds(version, Date.now()))
  return own ?? (isUsersWord(db, entry) ? entry : undefined)
}

/** It takes the place of an earlier one to the same end, under another id, so that nobody accepts what they have not seen. */
function propose(db: Db, proposal: Proposal): void {
  for (const [id, { does, of }] of allProposals(db))
    if (does === proposal.does && of === proposal.of) setSetting(db, 'proposal', id, null)
  setSetting(db, 'proposal', refOf(`${proposal.does} ${proposal.of} ${proposal.note}`), proposal)
}

/** The tool may take back its own retractions, and no others. */
const isUsersRetraction = (db: Db, entry: Entry): boolean => entry.retracted && retractedBy(db, entry) !== 'assistant'

export const allProposals = (db: Db): Map<string, Proposal> => settingsOf(db, 'proposal')

/** One that says the same and is shown at least as often: in force, or else marked wrong by the user. */
function sameNoteAs(db: Db, { text, workspace, slot, pinned, expiresAt }: NoteInput): Entry | undefined {
  const notes = latestEntries(
    db,
    { workspace: workspace && placeOf(db, workspace).workspace, source: 'note' },
    COMPARED_NOTES,
  )
  const wouldStand = isStanding({ pinned, note: { slot } })
  const alike = notes.filter(
    (other) =>
      fingerprint(other.text) === fingerprint(text) &&
      (other.retracted || (other.note!.expiresAt === (expiresAt ?? null) && (isStanding(other) || !wouldStand))),
  )
  const visible = visibleTo(db, viewerOf(true), alike)
  return (
    visible.find((note) => holds(note, Date.now()) && !marksOn(note).has('retracted')) ??
    visible.find((note) => isUsersRetraction(db, note))
  )
}

/** `here` is the session's workspace, where a note for all holds until the user widens it. Call inside a transaction. */
export function storeAssistantsNote(
  access: WriteAccess,
  given: NoteInput,
  here: string,
): { note: Entry; proposed?: Proposal['does'] } {
  const { db } = access
  const workspace = given.workspace ?? here
  // What stands in every session of another project is for the user to say.
  const isElsewhere = placeOf(db, workspace).workspace !== placeOf(db, here).workspace
  const fields = {
    ...given,
    author: 'model' as const,
    workspace,
    ...(isElsewhere && { slot: undefined, pinned: false }),
  }
  const replaced =
    given.replaces === undefined ? undefined : requireEntry(db, viewerOf(true), given.replaces, 'replaces')
  const usersWord = replaced && usersWordIn(db, replaced)
  if (usersWord) {
    // It only carries the proposed text, so it is stored as expired, and no block has it.
    const note = storeNote(access, {
      ...fields,
      replaces: undefined,
      slot: undefined,
      pinned: false,
      expiresAt: Date.now(),
    })
    propose(db, { does: 'replace', of: usersWord.ref, note: note.ref })
    return { note, proposed: 'replace' }
  }
  const note = (replaced ? undefined : sameNoteAs(db, fields)) ?? storeNote(access, fields)
  const proposed = note.retracted ? 'restore' : given.workspace === undefined ? 'widen' : undefined
  if (proposed) propose(db, { does: proposed, of: note.ref })
  return { note, proposed }
}

/** Call inside a transaction. */
export function retractForAssistant(db: Db, name: string, retracted: boolean): { ref: string; isProposed: boolean } {
  const entry = requireEntry(db, viewerOf(true), name)
  // A note that comes back may displace the user's version of it.
  const isUsersToRestore = entry.retracted && (isUsersRetraction(db, entry) || !!usersWordIn(db, entry))
  const usersWord = retracted ? usersWordIn(db, entry) : isUsersToRestore ? entry : undefined
  if (usersWord) propose(db, { does: retracted ? 'retract' : 'restore', of: usersWord.ref })
  else if (entry.retracted !== retracted) setRetractedByAssistant(db, entry, retracted)
  return { ref: entry.ref, isProposed: !!usersWord }
}

/** Releases the user's word from the lists of the acts that the assistant has just made, on an entry or by a note. */
export function spareUsersWord(db: Db, ref: string, since: number): void {
  for (const act of [...actsOn(db, ref), ...correctionsBy(db, ref)].filter(({ time }) => time >= since)) {
    const ticks = listOf(db, act.id).flatMap(({ entry: key, original, start, end }) => {
      const [entry] = entriesByKey(db, [key])
      return !original && isUsersWord(db, entry!) ? { id: entry!.id, start, end, ticked: false } : []
    })
    saveTicks(db, act.id, ticks)
  }
}
