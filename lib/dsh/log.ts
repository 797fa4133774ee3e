// A whole session log as what is stored of it.
import type { CompactionInput, MessageInput, SessionInput } from '../../src/api/inputs.ts'
import { EventReader, messageIn, titleIn } from './events.ts'
import { isCheckpoint, isSubagent, movedTo } from './shapes.ts'
import type { SessionEvent, SessionHeader } from './types.ts'

interface Log {
  /** One for each stretch that the session spent in a directory. */
  stays: { cwd?: string; messages: MessageInput[] }[]
  compactions: CompactionInput[]
  title?: Pick<SessionInput, 'title' | 'titledAt'>
}

export function readLog(header: SessionHeader, events: SessionEvent[]): Log {
  const reader = new EventReader(isSubagent(header))
  const log: Log = { stays: [{ cwd: header.cwd, messages: [] }], compactions: [] }
  const idBySeq = new Map<number, string>()
  let shadowed: number[] = []
  for (const event of events) {
    const added = messageIn(event)
    if (added) idBySeq.set(event.seq, added.id)
    if (event.type === 'compaction/summary') shadowed = (event.data as { shadowedSeqs?: number[] }).shadowedSeqs ?? []
    if (added && isCheckpoint(added)) {
      log.compactions.push({
        id: added.id,
        time: event.time,
        messageIds: shadowed.flatMap((seq) => idBySeq.get(seq) ?? []),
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
