// Pinning, retracting and hiding, and taking any of that back.
import { randomUUID } from 'node:crypto'
import type { z } from 'zod'
import { invalid, MemoryError } from '../errors.ts'
import { dependentsOf, reindex } from '../indexing/derive.ts'
import { newAct, recordActsOf, reindexAround } from '../indexing/lists.ts'
import type * as inputs from '../inputs.ts'
import { message, ofField } from '../messages/message.ts'
import { type Act, type Entry, MARKS, type Marks, type Span, WITHHOLDING_MARKS } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { isPutAway, viewerOf } from '../policy/visibility.ts'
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
import { findEntry, setMarks } from '../store/entries.ts'
import { fingerprint } from '../text/fold.ts'
import { isAmong } from '../text/sentences.ts'
import { blanked, hasWords, passagesShown, wholeOf } from '../text/spans.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { requireEntry } from './views.ts'

type Marked = Marks & Pick<Entry, 'markedAt'>
type Ticks = z.output<typeof inputs.ticks>

function saveMarks(db: Db, entry: Entry, isInherited = false): void {
  const former = actsOn(db, entry.ref)
  setMarks(db, entry)
  recordActsOf(db, entry, isInherited)
  reindex(db, dependentsOf(db, [entry]))
  for (const act of former) reindexAround(db, act)
}

/** A change made here always counts as later than what it replaces, whatever the clocks say. */
export function changeMarks(db: Db, entry: Entry, changes: Partial<Marks>): void {
  for (const mark of MARKS.filter((given) => changes[given] !== undefined)) {
    entry[mark] = changes[mark]!
    entry.markedAt[mark] = Math.max(Date.now(), (entry.markedAt[mark] ?? 0) + 1)
  }
  saveMarks(db, entry)
}

/** Empty if the line shows the whole entry. Throws if it shows none of it. */
export function passagesIn({ ref, source, text: stored }: Entry, line: string | undefined): Span[] {
  const text = withoutControlCodes(stored)
  // A call is one thing, however a line words it.
  if (line === undefined || source === 'tool' || fingerprint(line).includes(fingerprint(text))) return []
  const spans = passagesShown(text, line)
  if (spans.length === 0) throw invalid(ofField('passage', message('noPartOf', { ref })))
  return hasWords(blanked(text, spans)) ? spans : []
}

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

export function markPassages(
  db: Db,
  { key, ref }: Entry,
  spans: Span[],
  fields: Pick<Act, 'id' | 'mark' | 'note'>,
): void {
  const act = { ...newAct(Date.now()), ...fields, ref }
  saveAct(db, act)
  for (const span of spans) saveOriginal(db, act.id, key, span)
  reindexAround(db, act)
}

function retractWithSuccessors(db: Db, note: Entry, done = new Set<string>()): void {
  done.add(note.ref)
  changeMarks(db, note, { retracted: true })
  for (const act of actsOn(db, note.ref)) {
    const later = act.note && !done.has(act.note) ? findEntry(db, act.note) : undefined
    if (later) retractWithSuccessors(db, later, done)
  }
}

/** A correction is undone by retracting its note, and the notes that have since corrected that. */
function undo(db: Db, act: Act): void {
  const note = act.note ? findEntry(db, act.note) : undefined
  if (note) {
    retractWithSuccessors(db, note)
  } else {
    const original = act.whole && !act.note ? findEntry(db, act.ref!) : undefined
    endAct(db, act)
    if (original) changeMarks(db, original, { [act.mark]: false })
  }
  reindexAround(db, act)
}

/** Whether a note has been corrected in turn, by one that is not among `going`. */
export const hasSuccessor = (db: Db, note: Entry, going: number[]): boolean =>
  actsInForce(db, -1, note).some((act) => {
    const later = act.ref === note.ref && act.note ? findEntry(db, act.note) : undefined
    return !!later && (!going.includes(later.key) || (later.key > note.key && hasSuccessor(db, later, going)))
  })

/** Call before a note is erased. If a later one stands in its place, what it corrected stays outdated. */
export function keepCorrected(db: Db, note: Entry, going: number[]): void {
  const corrections = actsInForce(db, -1, note).filter((act) => act.note === note.ref)
  for (const act of corrections.length > 0 && hasSuccessor(db, note, going) ? corrections : []) {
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
  throw new MemoryError('not_found', ofField('id', message('noSuchId', { id })))
}

export const undoAct = (db: Db, id: string): Promise<void> => db.write(() => undo(db, requireAct(db, id)))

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

/** Withholds every sentence that has it. Gives the act's id. */
export function hidePhrase(
  { db, masker }: WriteAccess,
  { phrase, ticks }: z.output<typeof inputs.phrase>,
): Promise<string> {
  return db.write(() => {
    const id = randomUUID()
    saveAct(db, { ...newAct(Date.now()), id, mark: 'neverInject', ref: null, phrase: masker.mask(phrase) })
    saveTicks(
      db,
      id,
      ticks.filter(({ ticked }) => !ticked),
    )
    return id
  })
}

/** Undoes the acts with this mark whose own passage is among the spans, and releases the spans from the others. */
function unmark(db: Db, entry: Entry, mark: Act['mark'], spans: Span[]): void {
  for (const act of actsInForce(db, -1, entry).filter((one) => one.mark === mark && one.note !== entry.ref)) {
    const meant = listOf(db, act.id).filter((reach) => reach.entry === entry.key && isAmong(spans, reach))
    if (meant.some(({ original }) => original) || (act.whole && act.ref === entry.ref)) undo(db, act)
    else
      saveTicks(
        db,
        act.id,
        meant.map(({ start, end }) => ({ id: entry.id, start, end, ticked: false })),
      )
  }
}

/** The lists of its acts are still to be made. */
export function markEntry(
  db: Db,
  name: string,
  { passage, ticks, ...changes }: z.output<typeof inputs.marks>,
): Promise<string> {
  return db.write(() => {
    const entry: Entry = requireEntry(db, viewerOf(false), name)
    if (changes.pinned && entry.source === 'tool') throw invalid(ofField('pinned', message('toolOutput')))
    const spans = passagesIn(entry, passage)
    const former = new Set(actsOn(db, entry.ref).map(({ id }) => id))
    if (changes.reinstated)
      for (const act of actsInForce(db, -1, entry)) if (act.note && act.ref === entry.ref) undo(db, act)

    for (const mark of WITHHOLDING_MARKS) {
      if (changes[mark] === false && passage !== undefined && !entry[mark]) unmark(db, entry, mark, spans)
      if (!changes[mark] || spans.length === 0) continue
      markPassages(db, entry, spans, { id: randomUUID(), mark, note: null })
      changes[mark] = undefined
    }
    changeMarks(db, findEntry(db, entry.id)!, changes)
    const isThisAct = ({ id, whole, note, mark }: Act): boolean =>
      !former.has(id) || (whole && !note && !!changes[mark])
    for (const { id } of actsOn(db, entry.ref).filter(isThisAct)) saveTicks(db, id, ticks ?? [])
    return entry.id
  })
}

/** Of each mark the later change wins, and a tie goes to the one that is set. Returns whether anything changed. */
export function mergeMarks(db: Db, entry: Entry, other: Marked, isInherited: boolean): boolean {
  const rank = (side: Marked, mark: keyof Marks): number => 2 * (side.markedAt[mark] ?? 0) + +side[mark]
  const later = MARKS.filter((mark) => other.markedAt[mark] && rank(other, mark) > rank(entry, mark))
  for (const mark of later) {
    entry[mark] = other[mark]
    entry.markedAt[mark] = other.markedAt[mark]
  }
  // The other store may have brought or ended an act, though a later change here has overtaken that.
  if (later.length > 0) saveMarks(db, entry, isInherited)
  else if (isPutAway(other) || isPutAway(entry)) recordActsOf(db, entry, isInherited)
  return later.length > 0
}
