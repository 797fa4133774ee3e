import { originsOf, type NotStored } from '../model/entry.ts'
import type { SessionFields } from '../model/inputs.ts'
import { isLive } from '../model/time.ts'
import { Admission, type WriteAccess } from '../policy/admission.ts'
import { inBatches } from '../runtime/batches.ts'
import type { Db } from '../store/db.ts'
import { idsSince, keyOfId } from '../store/entries.ts'
import { exchangeAround } from '../store/exchanges.ts'
import { addNewRequest, noteModelOfRequest, noteModelOfSession, reopenRequest } from '../store/extraction.ts'
import { saveCompaction, setBackfilled } from '../store/sessions.ts'
import { getState } from '../store/settings.ts'
import { markCheckout } from '../workspaces/save.ts'
import type { CompactionInput, MessageFields } from './inputs.ts'
import { registerSession } from './sessions.ts'

export type Message = MessageFields & { truncated?: boolean }

/** Not synced to the disk, since backfill restores what a power cut takes. Gives each message's outcome. */
export function storeMessages(
  access: WriteAccess,
  fields: SessionFields,
  messages: Message[],
  onStored?: (message: Message) => void,
): Promise<(NotStored | 'stored')[]> {
  return access.db.writeUnsynced(() => {
    const admission = new Admission(access)
    const { id: session, place: workspace } = registerSession(access.db, admission, fields)
    let hasLive = false
    const outcomes = messages.map((message) => {
      const { role: source, tool = null, partOf, model: _, ...fields } = message
      // The branch that is checked out now says nothing of an older message.
      const isRecent = isLive(fields.time, Date.now())
      const branch = isRecent ? workspace.branch : null
      const draft = { ...fields, source, tool, session, workspace, subfolder: workspace.subfolder, branch }
      const outcome = (partOf && admission.refusalOfPart(partOf)) || admission.admit(draft)
      if (outcome === 'stored') onStored?.(message)
      hasLive ||= isRecent && outcome === 'stored'
      return outcome
    })
    if (hasLive) markCheckout(access.db, workspace)
    return outcomes
  })
}

/** Notes what a model will need to read a message that was said on this machine. */
function queueForReading(db: Db, session: string, { id, role, time, model }: Message): void {
  if (role === 'user') return addNewRequest(db, keyOfId(db, id)!)
  if (model) noteModelOfSession(db, session, time, model)
  else if (role !== 'assistant') return
  const request = exchangeAround(db, keyOfId(db, id)!)?.request
  if (request && model) noteModelOfRequest(db, request, model)
  if (request && role === 'assistant') reopenRequest(db, request)
}

export async function recordMessages(
  access: WriteAccess,
  session: SessionFields,
  messages: Message[],
  afterBatch: () => Promise<void>,
): Promise<{ stored: number }> {
  if (messages.length === 0) await storeMessages(access, session, [])
  const since = getState<number>(access.db, 'reading since')!
  const onStored = (message: Message): void => {
    if (message.time >= since) queueForReading(access.db, session.id, message)
  }
  let stored = 0
  for await (const batch of inBatches(messages, ({ text }) => text.length)) {
    stored += (await storeMessages(access, session, batch, onStored)).filter((outcome) => outcome === 'stored').length
    await afterBatch()
  }
  return { stored }
}

/** A message takes along the entries that were made from it, such as a form's answers or a program's commands. */
export function recordCompaction(
  access: WriteAccess,
  fields: SessionFields,
  { id, time, messageIds }: CompactionInput,
): Promise<void> {
  const { db } = access
  return db.writeUnsynced(() => {
    const named = new Set(messageIds)
    const keys = messageIds.flatMap((messageId) => keyOfId(db, messageId) ?? [])
    const made = idsSince(db, keys, time).filter((entry) => originsOf(entry.id).some((origin) => named.has(origin)))
    const session = registerSession(db, new Admission(access), fields).id
    saveCompaction(db, { id, time, session }, [...keys, ...made.map(({ key }) => key)])
  })
}

export function markBackfilled(access: WriteAccess, fields: SessionFields, revision: string): Promise<void> {
  const { db } = access
  return db.writeUnsynced(() => setBackfilled(db, registerSession(db, new Admission(access), fields).id, revision))
}
