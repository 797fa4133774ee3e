// A whole session log as what is stored of it.
import type { CompactionInput, MessageInput, SessionInput } from '../../src/api/inputs.ts'
import { storedIdsOf } from './context.ts'
import { EventReader, titleIn } from './events.ts'
import type { Audience } from './guests.ts'
import { isCheckpoint, isCompactionSummary, isSubagent, messageIn, movedTo } from './shapes.ts'
import type { Message, SessionEvent, SessionHeader } from './types.ts'

interface Log {
  /** One for each stretch that the session spent in a directory. */
  stays: { cwd?: string; messages: MessageInput[] }[]
  compactions: CompactionInput[]
  title?: Pick<SessionInput, 'title' | 'titledAt'>
}

export function readLog(header: SessionHeader, events: SessionEvent[], audience?: Audience): Log {
  const reader = new EventReader(isSubagent(header), audience)
  const log: Log = { stays: [{ cwd: header.cwd, messages: [] }], compactions: [] }
  const bySeq = new Map<number, Message>()
  let shadowed: number[] = []
  for (const event of events) {
    const added = messageIn(event)
    if (added) bySeq.set(event.seq, added)
    if (isCompactionSummary(event)) shadowed = (event.data as { shadowedSeqs?: number[] }).shadowedSeqs ?? []
    if (added && isCheckpoint(added)) {
      log.compactions.push({
        id: added.id,
        time: event.time,
        messageIds: storedIdsOf(shadowed.flatMap((seq) => bySeq.get(seq) ?? [])),
      })
    }
    const title = titleIn(event)
    if (title) log.title = { title, titledAt: event.time }
    const cwd = movedTo(event)
    if (cwd) log.stays.push({ cwd, messages: [] })
    log.stays.at(-1)!.messages.push(...reader.messagesOf(event))
  }
  return log
}
