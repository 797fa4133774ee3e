import { randomUUID } from 'node:crypto'
import type { z } from 'zod'
import { MemoryError } from '../errors/error.ts'
import type * as inputs from './inputs.ts'
import { message } from '../errors/message.ts'
import { recordActsOf } from '../indexing/acts.ts'
import type { Entry, Span, Statement } from '../model/entry.ts'
import { Admission, type WriteAccess } from '../policy/admission.ts'
import { marksOn, viewerOf } from '../policy/visibility.ts'
import { entryWithId } from '../store/entries.ts'
import { findSession } from '../store/sessions.ts'
import { placeOf, storedPlace } from '../workspaces/places.ts'
import { saveFolder } from '../workspaces/save.ts'
import { registerSession } from './sessions.ts'
import { requireEntry } from './entry-views.ts'

type NoteInput = z.output<typeof inputs.note>

interface Derivation {
  /** The entry that it is made from, whose folder it stays in if that is separated from its workspace. */
  source?: Entry
  /** The passage that it corrects, if it replaces no whole entry. */
  corrects?: { entry: Statement; spans: Span[] }
}

/** Call inside a transaction. */
export function storeNote(access: WriteAccess, input: NoteInput, { source, corrects }: Derivation = {}): Entry {
  const { db } = access
  const {
    text,
    time,
    workspace,
    session = null,
    pinned,
    slot = null,
    expiresAt = null,
    cites,
    replaces,
    ...fields
  } = input
  const author = viewerOf(fields.author === 'model')
  const refOf = (field: string, name: string): string => requireEntry(db, author, name, field).ref
  const admission = new Admission(access)
  const id = `note-${randomUUID()}`
  // A note may be for another workspace than its session's.
  if (session && !findSession(db, session)) registerSession(db, admission, { id: session, workspace })
  const place = source?.folder
    ? storedPlace(db, source.folder)
    : workspace === undefined
      ? null
      : placeOf(db, workspace)
  if (place) saveFolder(db, place)
  const replaced = replaces === undefined ? undefined : requireEntry(db, author, replaces, 'replaces')
  const former = corrects?.entry ?? replaced
  const outcome = admission.admit({
    id,
    source: 'note',
    text,
    time,
    pinned,
    // A new version of what is hidden is hidden too.
    ...(former &&
      marksOn(former, corrects?.spans).has('neverInject') && {
        neverInject: true,
        markedAt: { neverInject: Date.now() },
      }),
    session,
    workspace: place,
    note: {
      ...fields,
      tags: fields.tags.length > 0 ? fields.tags : (replaced?.note?.tags ?? []),
      slot,
      expiresAt,
      cites: cites.map((name) => refOf('cites', name)),
      replaces: replaced?.ref ?? null,
    },
  })
  if (outcome !== 'stored')
    throw new MemoryError('refused', outcome === 'forgotten' ? message('noteForgotten') : message('noteOffRecord'))
  const stored = entryWithId(db, id)!
  recordActsOf(db, stored)
  return stored
}
