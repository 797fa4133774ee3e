// Takes in the sessions that DSH already has, and whatever capture has missed since.
import { setTimeout as sleep } from 'node:timers/promises'
import pRetry from 'p-retry'
import { hasCode, messageOf, reasonOf } from '../../src/errors.ts'
import type { CompactionInput, MessageInput, SessionInput } from '../../src/inputs.ts'
import { type Message, message, ofField } from '../../src/messages/message.ts'
import { EventReader, messageIn, titleIn } from '../dsh/events.ts'
import { isCheckpoint, isSubagent, listRevisions, type Logs, readEvents, sessionOf } from '../dsh/shapes.ts'
import type { Context, SessionEvent, SessionHeader } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

/** DSH reads a log on its own thread, so that waits until no session has had an event for this long. */
const QUIET_MS = 400
const RETRY_MS = 5000
const NAMED_FAILURES = 3

interface Log {
  messages: MessageInput[]
  compactions: CompactionInput[]
  title?: Pick<SessionInput, 'title' | 'titledAt'>
}

function readLog(header: SessionHeader, events: SessionEvent[]): Log {
  const reader = new EventReader(isSubagent(header))
  const log: Log = { messages: [], compactions: [] }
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
    log.messages.push(...reader.messagesOf(event))
  }
  return log
}

async function takeSession({ memory }: Plugin, sources: Logs, header: SessionHeader, revision: string): Promise<void> {
  const { messages, compactions, title } = readLog(header, await readEvents(sources, header.id))
  const session = sessionOf(header, () => messages.map(({ id }) => id))
  await memory.record(session, messages)
  for (const compaction of compactions) await memory.recordCompaction(session, compaction)
  await memory.markBackfilled({ ...session, ...title }, revision)
}

/** Throws only when the store or the list of sessions is out of reach. */
async function takeAll(plugin: Plugin, sources: Logs, untilQuiet: () => Promise<void>): Promise<void> {
  const { memory, monitor } = plugin
  const done = await memory.backfilled()
  const due = (await listRevisions(sources.sessionPersistence))
    .map(({ header, revision }) => ({ header, revision: String(revision ?? '') }))
    .filter(({ header, revision }) => done[header.id] !== revision)
    // Oldest first, so that a message belongs to its own session and not to a fork's copy.
    .sort((a, b) => (a.header.createdAt ?? 0) - (b.header.createdAt ?? 0))

  monitor.problems.clear('backfill')
  const failures: Message[] = []
  for (const [at, { header, revision }] of due.entries()) {
    monitor.backfill = { name: 'backfill', done: at, total: due.length }
    await untilQuiet()
    try {
      await takeSession(plugin, sources, header, revision)
    } catch (error) {
      if (hasCode(error, 'busy', 'unavailable')) throw error
      failures.push(ofField(header.id, message('text', { text: messageOf(error).slice(0, 200) })))
      monitor.problems.report(
        'backfill',
        message('unreadSessions', { count: failures.length, faults: failures.slice(0, NAMED_FAILURES) }),
      )
    }
  }
}

export function backfill(ctx: Context, plugin: Plugin): void {
  let lastEvent = Date.now()
  ctx.on('session/event', () => (lastEvent = Date.now()))

  async function run(sources: Logs, signal: AbortSignal): Promise<void> {
    const pause = (milliseconds: number): Promise<void> => sleep(milliseconds, undefined, { signal, ref: false })
    const untilQuiet = async (): Promise<void> => {
      do await pause(Math.max(0, lastEvent + QUIET_MS - Date.now()))
      while (Date.now() < lastEvent + QUIET_MS)
    }
    const attempt = async (): Promise<void> => {
      await untilQuiet()
      await takeAll(plugin, sources, untilQuiet).finally(() => (plugin.monitor.backfill = undefined))
    }
    const onFailedAttempt = ({ error }: { error: Error }): void =>
      plugin.monitor.problems.report('backfill', reasonOf(error))
    await pRetry(attempt, { retries: Infinity, minTimeout: RETRY_MS, factor: 1, unref: true, signal, onFailedAttempt })
  }

  ctx.inject(['sessionQuery', 'sessionPersistence'], (sources) => {
    sources.effect(() => {
      const stopping = new AbortController()
      // Whatever makes it reject has been reported.
      run(sources, stopping.signal).catch(() => {})
      return () => stopping.abort()
    })
  })
}
