// Keep, Edit, Wrong and Undo, on a line of a project's page or of a receipt.
import type { z } from 'zod'
import { storeCorrection } from '../acts/correct.ts'
import { changeMarks, takeBack, withdrawNote } from '../acts/flags.ts'
import { takeBackWithSuccessors } from '../acts/undo.ts'
import { note as noteInput } from '../archive/inputs.ts'
import { storeNote } from '../archive/notes.ts'
import { type BlockAccess, newSessionContext } from '../blocks/context.ts'
import { type FactOrEntry, isInstructed } from '../blocks/fact-lines.ts'
import { catalogueOf } from '../brief/catalogue.ts'
import { allDismissals, saveDismissal } from '../brief/dismissals.ts'
import { expiryOf, factsIn, mayKeep } from '../brief/in-force.ts'
import { notesOf } from '../brief/notes.ts'
import { invalid, noSuchId } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { guardSwitch as guardSwitchInput } from '../guards/inputs.ts'
import { bansOfFact, GuardSwitches, inheritSwitch, switchGuard } from '../guards/state.ts'
import { type Entry, holdsIn, NO_DIRECTORY, type Statement } from '../model/entry.ts'
import { slotFor } from '../model/fact.ts'
import { bareRef } from '../model/ref.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { blockViewer, findVisible, viewerOf, visibleTo } from '../policy/visibility.ts'
import { earlierVersionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { findFact } from '../store/facts.ts'
import { lineIdOf } from '../store/ids.ts'
import { fingerprint } from '../text/fold.ts'
import * as inputs from './inputs.ts'
import { type Place, storedPlace } from '../workspaces/places.ts'
import { notesByLine } from './lines.ts'
import { undoOfDismissal, undoOfNote } from './undo.ts'

export const idOfLine = ({ fact, entry }: FactOrEntry): string => (fact ? lineIdOf(fact.id) : entry.ref)

/** By a line's id, or a fact's own. */
export function requireLine(db: Db, id: string, field?: string): FactOrEntry {
  const entry = findVisible(db, viewerOf(false), id)
  if (entry && (entry.note || entry.pinned)) return { entry }
  const fact =
    findFact(db, id) ??
    catalogueOf(db, undefined)
      .byId.values()
      .find((one) => lineIdOf(one.id) === bareRef(id))
  if (fact) return { fact }
  throw noSuchId(id, field)
}

/** Makes a line the user's own note, in their words if they give any. Call inside a transaction. */
export function keepLine(
  access: WriteAccess,
  { id, text, everywhere, ...bans }: z.output<typeof inputs.keeping>,
): Entry {
  const { db } = access
  const { fact, entry } = requireLine(db, id)
  // Without a slot or a pin, a note for every workspace would only be recalled.
  const pinned = (everywhere && !(entry ? entry.note?.slot : slotFor(fact))) || undefined
  if (entry) {
    const workspace = everywhere ? null : undefined
    return storeCorrection(access, { ...bans, ref: entry.id, text: text ?? entry.text, workspace, pinned })
  }
  const facts = factsIn(db, fact.workspace)
  if (!mayKeep(facts, fact)) throw noSuchId(id)
  const { statement } = fact.fields
  const guard = bansOfFact(fact)
  const { commands = guard.commands, paths = guard.paths, asks } = bans
  const fields = {
    text: text ?? statement,
    commands,
    paths,
    asks,
    expiresAt: expiryOf(fact),
    cites: [fact.ref],
    slot: slotFor(fact),
    pinned,
  }
  const note = storeNote(access, noteInput.parse(fields), {
    source: everywhere ? undefined : findEntry(db, fact.ref),
  })
  inheritSwitch(db, note, bans, new GuardSwitches(db).ofFact(fact))
  saveDismissal(db, fact, { note: note.ref, reworded: fingerprint(note.text) !== fingerprint(statement) })
  return note
}

/** The entries that one line stands for, itself among them. */
function copiesOf(db: Db, entry: Statement): Statement[] {
  const workspace = entry.workspace ?? NO_DIRECTORY
  const others = visibleTo(db, blockViewer(workspace), notesOf(db, workspace)).filter(({ key }) => key !== entry.key)
  return notesByLine([entry, ...others]).find((copies) => copies.includes(entry))!
}

/** A pinned message is only unpinned. Call inside a transaction. */
export function markWrong(db: Db, id: string): void {
  const { fact, entry } = requireLine(db, id)
  if (entry) {
    for (const copy of copiesOf(db, entry)) {
      if (copy.note) withdrawNote(db, copy)
      else changeMarks(db, copy, { pinned: false })
    }
    // Or the wording before it would hold again.
    for (const earlier of earlierVersionsOf(db, entry)) if (earlier.note && !earlier.retracted) takeBack(db, earlier)
    return
  }
  const note = factsIn(db, fact.workspace).dismissalOf(fact)?.note
  if (note) takeBackWithSuccessors(db, note)
  saveDismissal(db, fact)
}

/** Call inside a transaction. */
export function switchGuardOf(db: Db, { id, on }: z.output<typeof guardSwitchInput>): void {
  switchGuard(db, idOfLine(requireLine(db, id)), on)
}

/** Whether an instruction file says it, whatever becomes of it here. A line for all projects is looked for at `place`. */
export function isWritten(access: BlockAccess, id: string, place: Place): boolean {
  const line = requireLine(access.db, id)
  const { workspace } = line.fact ?? line.entry
  const home = holdsIn({ workspace }, place.workspace) ? place : storedPlace(access.db, workspace!)
  return isInstructed(newSessionContext(access, home), line)
}

/** Call inside a transaction. */
export function undoVerdict(db: Db, id: string): void {
  const { fact, entry } = requireLine(db, id)
  const dismissal = fact && factsIn(db, fact.workspace).dismissalOf(fact)
  const undo = entry ? undoOfNote(entry, allDismissals(db)) : dismissal && undoOfDismissal(dismissal)
  if (!undo) throw invalid(ofField('id', message('nothingToUndo', { id })))
  undo(db)
}
