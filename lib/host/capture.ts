// Stores each message as it arrives. A turn's end is not waited for, since a cancelled turn may have none.
import type { SessionInput } from '../../src/model/inputs.ts'
import { inBatches } from '../../src/runtime/batches.ts'
import { reasonOf } from '../../src/errors/error.ts'
import { storedIdsOf, textsOf } from '../dsh/context.ts'
import { EventReader, titleIn } from '../dsh/events.ts'
import { isCheckpoint, isCompactionSummary, isSubagent, messageIn } from '../dsh/shapes.ts'
import type { Context, Message, Session, SessionEvent } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

const charsOf = (texts: string[]): number => texts.reduce((sum, text) => sum + text.length, 0)

export function capture(
  ctx: Context,
  { memory, monitor, outbox, failures, readers, liveSession, audienceOf }: Plugin,
): void {
  /** The context when a compaction's summary was ready. Its event names what goes by places in a log that we may not have seen. */
  const beforeCompaction = new WeakMap<Session, Message[]>()

  function track(session: Session): EventReader {
    const fresh = new EventReader(isSubagent(session.header), audienceOf(session))
    readers.set(session, fresh)
    const texts = textsOf(session.deriveMessages())
    outbox.post(async () => {
      for await (const batch of inBatches(texts, (text) => text.length)) await memory.learnSecrets(batch)
    })
    return fresh
  }

  function onEvent(session: Session, event: SessionEvent): void {
    const message = messageIn(event)
    const title = titleIn(event)
    const reader = readers.get(session) ?? track(session)
    function post(write: (fields: SessionInput) => Promise<unknown>, chars?: number): void {
      const fields = { ...liveSession(session), title, titledAt: event.time }
      outbox.post(() => write(fields), chars)
    }

    if (isCompactionSummary(event)) {
      beforeCompaction.set(session, [...session.deriveMessages()])
    } else if (message && isCheckpoint(message)) {
      const kept = new Set(session.deriveMessages().map(({ id }) => id))
      const gone = storedIdsOf(
        beforeCompaction
          .get(session)
          ?.splice(0)
          .filter(({ id }) => !kept.has(id)) ?? [],
      )
      post((fields) => memory.recordCompaction(fields, { id: message.id, time: event.time, messageIds: gone }))
    } else {
      const messages = reader.messagesOf(event)
      if (messages.length > 0) monitor.problems.clear('unreadable event')
      failures.note(session, messages)
      if (title || messages.length > 0)
        post((fields) => memory.record(fields, messages), charsOf(messages.map(({ text }) => text)))
    }
  }

  ctx.on('session/event', (session, event) => {
    try {
      onEvent(session, event)
    } catch (error) {
      monitor.problems.report('capture', reasonOf(error), 'unreadable event')
    }
  })
}
