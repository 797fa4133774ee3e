// Stores each message as it arrives. A turn's end is not waited for, since a cancelled turn may have none.
import type { SessionInput } from '../../src/model/inputs.ts'
import { inBatches } from '../../src/runtime/batches.ts'
import { reasonOf } from '../../src/errors/error.ts'
import { storedIdsOf, textsOf } from '../dsh/context.ts'
import { EventReader, titleIn } from '../dsh/events.ts'
import { isCheckpoint, isSubagent, messageIn } from '../dsh/shapes.ts'
import type { Context, Message, Session, SessionEvent } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

interface Tracked {
  reader: EventReader
  /** The context when a compaction's summary was ready. Its event names what goes by places in a log that we may not have seen. */
  beforeCompaction: Message[]
}

const charsOf = (texts: string[]): number => texts.reduce((sum, text) => sum + text.length, 0)

export function capture(ctx: Context, { memory, monitor, outbox, failures, liveSession, audienceOf }: Plugin): void {
  const tracked = new WeakMap<Session, Tracked>()

  function track(session: Session): Tracked {
    const fresh = { reader: new EventReader(isSubagent(session.header), audienceOf(session)), beforeCompaction: [] }
    tracked.set(session, fresh)
    const texts = textsOf(session.deriveMessages())
    outbox.post(async () => {
      for await (const batch of inBatches(texts, (text) => text.length)) await memory.learnSecrets(batch)
    })
    return fresh
  }

  function onEvent(session: Session, event: SessionEvent): void {
    const message = messageIn(event)
    const title = titleIn(event)
    const state = tracked.get(session) ?? track(session)
    function post(write: (fields: SessionInput) => Promise<unknown>, chars?: number): void {
      const fields = { ...liveSession(session), title, titledAt: event.time }
      outbox.post(() => write(fields), chars)
    }

    if (event.type === 'compaction/summary') {
      state.beforeCompaction = [...session.deriveMessages()]
    } else if (message && isCheckpoint(message)) {
      const kept = new Set(session.deriveMessages().map(({ id }) => id))
      const gone = storedIdsOf(state.beforeCompaction.splice(0).filter(({ id }) => !kept.has(id)))
      post((fields) => memory.recordCompaction(fields, { id: message.id, time: event.time, messageIds: gone }))
    } else {
      const messages = state.reader.messagesOf(event)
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
