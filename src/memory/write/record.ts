import { z } from 'zod'
import { inBatches } from '../../batches.ts'
import * as inputs from '../../inputs.ts'
import type { Entry, Role } from '../../model.ts'
import type { Db } from '../../store/db.ts'
import { hasMessageAt, keyOfId } from '../../store/entries.ts'
import { addTombstone, hasTombstone, isInErasedRange } from '../../store/erase.ts'
import { hashOf } from '../../store/ids.ts'
import { saveCompaction, setBackfilled } from '../../store/sessions.ts'
import type { Core } from '../core.ts'
import { keepUp } from './derive.ts'
import { takeIn } from './intake.ts'
import { enterSession, recorderOf, type SessionFields } from './recording.ts'

export type Message = z.output<typeof inputs.message> & { truncated?: boolean }
export type Outcome = 'stored' | 'already stored' | 'forgotten' | 'off the record' | 'blank'

const recordInput = z.object({ session: inputs.session, messages: z.array(inputs.message) })

/** For an imported message whose own id is lost. It and the real message stand for each other. */
export const standInId = (session: string, time: number, role: Role): string => `stand-in:${session}:${time}:${role}`

/** The ids to keep out once an entry is forgotten. */
export function idsToBury({ id, session, time, source }: Entry): string[] {
  return source === 'note' ? [id] : [id, `real:${standInId(session!, time, source)}`]
}

function twinOutcome(db: Db, session: string, { id, time, role }: Message): Outcome | undefined {
  const standIn = standInId(session, time, role)
  const isStored = id === standIn ? hasMessageAt(db, session, time, role) : keyOfId(db, standIn) !== undefined
  if (isStored) return 'already stored'
  return hasTombstone(db, id === standIn ? `real:${standIn}` : standIn) ? 'forgotten' : undefined
}

/** Call inside a transaction. */
export function storeMessages(core: Core, fields: SessionFields, messages: Message[]): Outcome[] {
  const { db } = core
  const session = enterSession(core, fields)
  const mayKeep = recorderOf(db, session)
  return messages.map((message): Outcome => {
    const { role, tool, ...rest } = message
    if (!/\S/.test(message.text)) return 'blank'
    if (!mayKeep(message.time)) {
      core.masker.mask(message.text, session.id)
      if (keyOfId(db, message.id) !== undefined) return 'already stored'
      // The tombstone keeps a fork's copy out too, and leads that fork back to this session.
      addTombstone(db, hashOf(message.id), session.id)
      return 'off the record'
    }
    if (isInErasedRange(db, session.id, session.workspace, message.time)) return 'forgotten'
    const draft = { ...rest, source: role, tool: tool ?? null, session: session.id, workspace: session.workspace }
    const outcome = twinOutcome(db, session.id, message) ?? takeIn(core, draft)
    return typeof outcome === 'string' ? outcome : 'stored'
  })
}

export async function record(core: Core, session: unknown, messages: unknown): Promise<{ stored: number }> {
  const input = inputs.parse(recordInput, { session, messages })
  if (input.messages.length === 0) await core.db.write(() => enterSession(core, input.session))
  let stored = 0
  for await (const batch of inBatches(input.messages, ({ text }) => text.length)) {
    const outcomes = await core.db.write(() => storeMessages(core, input.session, batch))
    stored += outcomes.filter((outcome) => outcome === 'stored').length
    await keepUp(core)
  }
  return { stored }
}

export async function recordCompaction(core: Core, session: unknown, compaction: unknown): Promise<void> {
  const { id, time, messageIds } = inputs.parse(inputs.compaction, compaction)
  await core.db.write(() => {
    const keys = messageIds.flatMap((messageId) => keyOfId(core.db, messageId) ?? [])
    saveCompaction(core.db, { id, time, session: enterSession(core, inputs.parse(inputs.session, session)).id }, keys)
  })
}

export async function markBackfilled(core: Core, session: unknown, revision: string): Promise<void> {
  const fields = inputs.parse(inputs.session, session)
  await core.db.write(() => setBackfilled(core.db, enterSession(core, fields).id, revision))
}

export async function learnSecrets({ masker, background }: Core, session: string, texts: string[]): Promise<void> {
  for await (const batch of inBatches(texts, (text) => text.length)) {
    for (const text of batch) masker.mask(text, session)
    await background.breathe()
  }
}
