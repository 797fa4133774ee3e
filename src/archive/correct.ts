import type { z } from 'zod'
import * as inputs from '../inputs.ts'
import type { Entry } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { mayKnowOf, viewerOf } from '../policy/visibility.ts'
import { findEntry } from '../store/entries.ts'
import { passageMarks } from '../store/marked.ts'
import { overlaps } from '../text/sentences.ts'
import { markEntry, passagesIn } from './marks.ts'
import { writeNote } from './notes.ts'
import { requireEntry } from './views.ts'

/** Writes a note that takes an entry's place, or that of one passage of it. The entry's own text stays as it was. */
export async function correctEntry(
  access: WriteAccess,
  { ref, text, passage, expiresAt }: z.output<typeof inputs.correction>,
): Promise<Entry> {
  const { db } = access
  const entry = requireEntry(db, viewerOf(false), ref)
  const { id, note, pinned } = entry
  // A standing line is given in every session, and so must be what takes its place.
  const spans = passage === undefined || pinned || note?.slot ? [] : passagesIn(entry, passage)
  const marks =
    passageMarks(db)
      .get(entry.ref)
      ?.filter((mark) => spans.some((span) => overlaps(span, mark))) ?? []
  const inherited =
    spans.length > 0
      ? { cites: [id], replaces: marks.find(({ by }) => by && findEntry(db, by))?.by }
      : { replaces: id, pinned, slot: note?.slot ?? undefined, importance: note?.importance, durable: note?.durable }
  const written = await writeNote(
    access,
    inputs.note.parse({
      ...inherited,
      text,
      workspace: entry.folder ?? undefined,
      expiresAt: (expiresAt === undefined ? note?.expiresAt : expiresAt) ?? undefined,
    }),
    !mayKnowOf(entry, viewerOf(true)) || marks.some(({ mark }) => mark === 'neverInject'),
  )
  if (spans.length > 0) await markEntry(db, id, { passage, retracted: true }, written.ref)
  return written
}
