// A note that takes the place of an entry, or of one passage of it. The entry's own text stays as it was.
import type { z } from 'zod'
import { requireEntry } from '../archive/entry-views.ts'
import { note as noteInput } from '../archive/inputs.ts'
import { storeNote } from '../archive/notes.ts'
import { spanOfFact } from '../brief/dismissals.ts'
import { GuardSwitches, inheritSwitch } from '../guards/state.ts'
import { type Entry, holdsIn, isStanding, type Slot, type Span, type Statement } from '../model/entry.ts'
import { type Fact, slotFor } from '../model/fact.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { latestVersionOf, viewerOf, visibleByKey } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { factsFrom } from '../store/facts.ts'
import { isAmong } from '../text/sentences.ts'
import { placeOf } from '../workspaces/places.ts'
import { withdrawNote } from './flags.ts'
import * as inputs from './inputs.ts'
import { markPassages, passagesIn } from './marks.ts'
import { saveTicks } from './undo.ts'

type CorrectionInput = z.output<typeof inputs.correction>

/** The note that now stands in the place of an entry, or of one of these spans of it. */
export function correctionOf(db: Db, { corrections, reached }: Statement, spans: Span[]): Statement | undefined {
  const viewer = viewerOf(false)
  const acts = reached.flatMap((reach) => (reach.original && isAmong(spans, reach) ? reach.act : []))
  const found = corrections.find(({ whole }) => whole) ?? corrections.find(({ act }) => acts.includes(act))
  const [note] = visibleByKey(db, viewer, found ? [found.key] : [])
  return note && (latestVersionOf(db, viewer, note) ?? note)
}

/** The entry and spans to correct; or, if they are corrected already, the latest note that does so. */
export function targetOfCorrection(
  db: Db,
  ref: string,
  passage: string | undefined,
): { entry: Statement; spans: Span[] } {
  const entry = requireEntry(db, viewerOf(false), ref)
  // A standing line is given in every session, and so must be what takes its place.
  const spans = isStanding(entry) ? [] : passagesIn(entry, passage)
  const note = correctionOf(db, entry, spans)
  return note ? { entry: note, spans: [] } : { entry, spans }
}

/** That of the facts which these spans gave. Their bans and last days do not carry over, since a correction may say the opposite. */
function slotOfFacts(db: Db, { key }: Entry, spans: Span[]): Slot | undefined {
  const isFromThem = (fact: Fact): boolean => {
    const span = spanOfFact(db, fact)
    return !!span && isAmong(spans, span)
  }
  return factsFrom(db, [key]).filter(isFromThem).map(slotFor).find(Boolean)
}

/** Call inside a transaction. */
export function storeCorrection(
  access: WriteAccess,
  { ref, text, passage, ticks, ...changes }: CorrectionInput,
): Entry {
  const { db } = access
  const { entry, spans } = targetOfCorrection(db, ref, passage)
  const { id, note } = entry
  const { pinned = entry.pinned, expiresAt = note?.expiresAt, workspace } = changes
  const { slot = note?.slot ?? slotOfFacts(db, entry, spans) } = changes
  const { commands = note?.commands, paths = note?.paths, asks = note?.asks } = changes
  const inherited =
    spans.length > 0
      ? { cites: [id] }
      : { replaces: id, commands, paths, asks, pinned, importance: note?.importance, durable: note?.durable }
  const fields = noteInput.parse({
    ...inherited,
    text,
    slot: slot ?? undefined,
    workspace: workspace ?? undefined,
    expiresAt: expiresAt ?? undefined,
  })
  const isMoved = workspace !== undefined && (workspace && placeOf(db, workspace).workspace) !== entry.workspace
  const corrects = spans.length > 0 ? { entry, spans } : undefined
  const written = storeNote(access, fields, { source: isMoved ? undefined : entry, corrects })
  inheritSwitch(db, written, changes, new GuardSwitches(db).ofNote(entry))
  // Where the new note does not hold it replaces nothing, so the old one would stay.
  if (isMoved && note && spans.length === 0 && !holdsIn(written, entry.workspace)) withdrawNote(db, entry)
  if (spans.length > 0) markPassages(db, entry, spans, { id: written.ref, mark: 'retracted', note: written.ref })
  saveTicks(db, written.ref, ticks ?? [])
  return written
}
