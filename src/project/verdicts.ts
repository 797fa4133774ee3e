// Keep, Edit, Wrong and Undo, on a line of a project's page or of a receipt.
import type { z } from 'zod'
import { storeCorrection } from '../acts/correct.ts'
import { changeMarks, takeBack, withdrawNote } from '../acts/flags.ts'
import { takeBackWithSuccessors } from '../acts/undo.ts'
import { note as noteInput } from '../archive/inputs.ts'
import { storeNote } from '../archive/notes.ts'
import { type BlockAccess, newSessionContext } from '../blocks/context.ts'
import { isInstructed } from '../blocks/fact-lines.ts'
import { catalogueOf } from '../brief/catalogue.ts'
import { allDismissals, saveDismissal } from '../brief/dismissals.ts'
import { factsIn } from '../brief/in-force.ts'
import { invalid, noSuchId } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { guardSwitch as guardSwitchInput } from '../guards/inputs.ts'
import { GuardSwitches, hasBans, switchGuard } from '../guards/state.ts'
import { type Entry, NO_DIRECTORY, type Statement } from '../model/entry.ts'
import { type Fact, isRule, isStatement } from '../model/fact.ts'
import { isSimpleGlob } from '../model/limits.ts'
import { DAY_MS } from '../model/time.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { findVisible, holds, marksOn, viewerOf, visibleTo } from '../policy/visibility.ts'
import { earlierVersionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { findFact } from '../store/facts.ts'
import { lineIdOf } from '../store/ids.ts'
import { setSetting } from '../store/settings.ts'
import { fingerprint } from '../text/fold.ts'
import * as inputs from './inputs.ts'
import { notesByLine, notesOf } from './lines.ts'

type Line = { fact: Fact; entry?: undefined } | { entry: Statement; fact?: undefined }

/** By a line's id, or a fact's own. */
function requireLine(db: Db, id: string): Line {
  const entry = findVisible(db, viewerOf(false), id)
  if (entry && (entry.note || entry.pinned)) return { entry }
  const fact =
    findFact(db, id) ??
    catalogueOf(db, undefined)
      .byId.values()
      .find((one) => lineIdOf(one.id) === id)
  if (fact) return { fact }
  throw noSuchId(id)
}

/** Makes a line the user's own note, in their words if they give any. Call inside a transaction. */
export function keepLine(
  access: WriteAccess,
  { id, text, everywhere, ...bans }: z.output<typeof inputs.keeping>,
): Entry {
  const { db } = access
  const { fact, entry } = requireLine(db, id)
  if (entry)
    return storeCorrection(access, {
      ...bans,
      ref: entry.id,
      text: text ?? entry.text,
      workspace: everywhere ? null : undefined,
    })
  const facts = factsIn(db, fact.workspace)
  if (!isStatement(fact) || facts.isDismissed(fact) || !facts.sourceOf(fact)) throw noSuchId(id)
  const { statement, until } = fact.fields
  const guard = isRule(fact) ? fact.fields : undefined
  const { commands = guard?.commands, paths = guard?.paths?.filter(isSimpleGlob), asks } = bans
  // Without a slot, a note for every workspace would only be recalled.
  const fields = {
    text: text ?? statement,
    commands,
    paths,
    asks,
    expiresAt: until ? Date.parse(until) + DAY_MS : undefined,
    cites: [fact.ref],
    slot: isRule(fact) ? 'rules' : undefined,
    pinned: everywhere && !isRule(fact),
  }
  const note = storeNote(access, noteInput.parse(fields), {
    source: everywhere ? undefined : findEntry(db, fact.ref),
  })
  if (!hasBans(bans) && new GuardSwitches(db).ofFact(fact) !== 'on') switchGuard(db, note.ref, false)
  saveDismissal(db, fact, { note: note.ref, reworded: fingerprint(note.text) !== fingerprint(statement) })
  return note
}

/** The notes that one line stands for, itself among them. */
function copiesOf(db: Db, note: Statement): Statement[] {
  const others = notesOf(db, note.workspace ?? NO_DIRECTORY).filter((other) => other.note && other.key !== note.key)
  const inForce = visibleTo(db, viewerOf(false), others).filter((other) => holds(other, Date.now()))
  return notesByLine([note, ...inForce]).find((copies) => copies.includes(note))!
}

/** Call inside a transaction. */
export function markWrong(db: Db, id: string): void {
  const { fact, entry } = requireLine(db, id)
  if (entry?.note) {
    for (const copy of copiesOf(db, entry)) withdrawNote(db, copy)
    // Or the wording before it would hold again.
    for (const earlier of earlierVersionsOf(db, entry).filter(({ note, retracted }) => note && !retracted))
      takeBack(db, earlier)
    return
  }
  if (entry) return changeMarks(db, entry, { pinned: false })
  const note = findEntry(db, factsIn(db, fact.workspace).dismissalOf(fact)?.note ?? '')
  if (note) takeBackWithSuccessors(db, note)
  saveDismissal(db, fact)
}

/** Call inside a transaction. */
export function switchGuardOf(db: Db, { id, on }: z.output<typeof guardSwitchInput>): void {
  const { fact, entry } = requireLine(db, id)
  switchGuard(db, fact ? lineIdOf(fact.id) : entry.ref, on)
}

/** Whether an instruction file says it, whatever becomes of it here. */
export function isWritten(access: BlockAccess, id: string): boolean {
  const { fact, entry } = requireLine(access.db, id)
  const context = newSessionContext(access, (fact ?? entry).workspace ?? NO_DIRECTORY)
  return fact ? isInstructed(context, fact) : context.instructions.say(entry.text)
}

/** Reverses Wrong, or else Keep or Edit. Call inside a transaction. */
export function undoVerdict(db: Db, id: string): void {
  const { fact, entry } = requireLine(db, id)
  if (entry && marksOn(entry, []).has('retracted')) return changeMarks(db, entry, { retracted: false })
  const found = fact
    ? factsIn(db, fact.workspace).dismissalOf(fact)
    : allDismissals(db).find(({ note }) => note === entry.ref)
  if (found) {
    const note = findEntry(db, found.note ?? '')
    if (note) takeBackWithSuccessors(db, note)
    return setSetting(db, 'dismissal', found.id, null)
  }
  if (!entry?.note?.replaces) throw invalid(ofField('id', message('nothingToUndo', { id })))
  takeBackWithSuccessors(db, entry)
}
