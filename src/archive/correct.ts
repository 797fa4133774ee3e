import type { z } from 'zod'
import * as inputs from '../inputs.ts'
import type { Entry } from '../model.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { viewerOf } from '../policy/visibility.ts'
import { markEntry, passagesIn } from './marks.ts'
import { writeNote } from './notes.ts'
import { requireEntry } from './views.ts'

/** Writes a note that takes an entry's place, or that of one passage of it. The entry's own text stays as it was. */
export async function correctEntry(
  access: WriteAccess,
  { ref, text, passage, expiresAt }: z.output<typeof inputs.correction>,
): Promise<Entry> {
  const entry = requireEntry(access.db, viewerOf(false), ref)
  const { id, note, pinned } = entry
  const isOfPart = passage !== undefined && passagesIn(entry, passage).length > 0
  const inherited = isOfPart
    ? { cites: [id] }
    : { replaces: id, pinned, slot: note?.slot ?? undefined, importance: note?.importance, durable: note?.durable }
  const written = await writeNote(
    access,
    inputs.note.parse({
      ...inherited,
      text,
      workspace: entry.folder ?? undefined,
      expiresAt: (expiresAt === undefined ? note?.expiresAt : expiresAt) ?? undefined,
    }),
  )
  if (isOfPart) await markEntry(access.db, id, { passage, retracted: true })
  return written
}
