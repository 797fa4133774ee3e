import { inBatches } from '../batches.ts'
import type { CompactionInput, MessageFields, SessionFields } from '../inputs.ts'
import { Admission, type Refusal, type WriteAccess } from '../policy/admission.ts'
import { keyOfId } from '../store/entries.ts'
import { saveCompaction, setBackfilled } from '../store/sessions.ts'
import { registerSession } from './sessions.ts'

const LIVE_MS = 60_000

export type Message = MessageFields & { truncated?: boolean }

/** Not synced to the disk, since backfill restores what a power cut takes. Gives each message's outcome. */
export function storeMessages(
  access: WriteAccess,
  fields: SessionFields,
  messages: Message[],
): Promise<(Refusal | 'stored')[]> {
  return access.db.writeUnsynced(() => {
    const admission = new Admission(access)
    const { id: session, place: workspace } = registerSession(access.db, admission, fields)
    return messages.map(({ role: source, tool = null, partOf, ...fields }) => {
      // The branch that is checked out now says nothing of an older message.
      const branch = Math.abs(Date.now() - fields.time) < LIVE_MS ? workspace.branch : null
      const draft = { ...fields, source, tool, session, workspace, subfolder: workspace.subfolder, branch }
      return (partOf && admission.refusalOfPart(partOf)) || admission.admit(draft)
    })
  })
}

export async function recordMessages(
  access: WriteAccess,
  session: SessionFields,
  messages: Message[],
  afterBatch: () => Promise<void>,
): Promise<{ stored: number }> {
  if (messages.length === 0) await storeMessages(access, session, [])
  let stored = 0
  for await (const batch of inBatches(messages, ({ text }) => text.length)) {
    stored += (await storeMessages(access, session, batch)).filter((outcome) => outcome === 'stored').length
    await afterBatch()
  }
  return { stored }
}

export function recordCompaction(
  access: WriteAccess,
  fields: SessionFields,
  { id, time, messageIds }: CompactionInput,
): Promise<void> {
  const { db } = access
  return db.writeUnsynced(() => {
    const keys = messageIds.flatMap((messageId) => keyOfId(db, messageId) ?? [])
    saveCompaction(db, { id, time, session: registerSession(db, new Admission(access), fields).id }, keys)
  })
}

export function markBackfilled(access: WriteAccess, fields: SessionFields, revision: string): Promise<void> {
  const { db } = access
  return db.writeUnsynced(() => setBackfilled(db, registerSession(db, new Admission(access), fields).id, revision))
}
