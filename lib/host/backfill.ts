// Takes in the sessions that DSH already has, whatever capture has missed, and those that another plugin imports.
import { setTimeout as sleep } from 'node:timers/promises'
import { isOutOfReach, messageOf, reasonOf } from '../../src/errors/error.ts'
import { type Message, message, ofField } from '../../src/errors/message.ts'
import { AudienceHistory, delegatorOf } from '../dsh/guests.ts'
import { readLog } from '../dsh/log.ts'
import { isRefusal, listRevisions, type Persistence, readEvents, sessionOf } from '../dsh/shapes.ts'
import type { Context, Revision, SessionEvent, SessionHeader } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

/** DSH reads a log on its own thread, so that waits until no session has had an event for a moment, but not for ever. */
const QUIET_MS = { wanted: 400, longestWait: 10_000 }
/** Between two listings, which get a twentieth of the time where there are many sessions. */
const REST_MS = { least: 5000, most: 35_000, perListing: 20 }
const NAMED_FAILURES = 3

type Listed = Required<Revision>

/** A host with another format may open what this one refuses. */
const asRefused = ({ header, revision }: Listed): string => `refused by format ${header.version}: ${revision}`

class Backfill {
  readonly #plugin: Plugin
  readonly #persistence: Persistence
  readonly #signal: AbortSignal
  /** The revisions that this run has no need to read, by session id. */
  readonly #seen = new Map<string, string>()
  /** Those with events since the last listing, which capture has taken. */
  #active = new Set<string>()
  #headers = new Map<string, SessionHeader>()
  /** Of the parents of subagents, for one pass. */
  readonly #histories = new Map<string, AudienceHistory | undefined>()
  readonly #failures = new Map<string, Message>()
  #lastEvent = Date.now()

  constructor(plugin: Plugin, persistence: Persistence, signal: AbortSignal) {
    this.#plugin = plugin
    this.#persistence = persistence
    this.#signal = signal
  }

  noteEvent(session: string): void {
    this.#lastEvent = Date.now()
    this.#active.add(session)
  }

  /** Rejects only when it is stopped. */
  async run(): Promise<never> {
    const { monitor } = this.#plugin
    for (;;) {
      await this.#untilQuiet()
      let listingMs = 0
      try {
        const started = Date.now()
        const listed = await listRevisions(this.#persistence)
        listingMs = Date.now() - started
        await this.#takeAll(await this.#dueAmong(listed))
        monitor.problems.clear('listing')
      } catch (error) {
        this.#signal.throwIfAborted()
        monitor.problems.report('backfill', reasonOf(error), 'listing')
      }
      monitor.backfill = undefined
      await this.#rest(Math.min(REST_MS.most, Math.max(REST_MS.least, REST_MS.perListing * listingMs)))
    }
  }

  #rest(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.#signal, ref: false })
  }

  async #untilQuiet(): Promise<void> {
    const latest = Date.now() + QUIET_MS.longestWait
    const left = (): number => Math.min(latest, this.#lastEvent + QUIET_MS.wanted) - Date.now()
    do await this.#rest(Math.max(0, left()))
    while (left() > 0)
  }

  /** Oldest first, so that a message belongs to its own session and not to a fork's copy. */
  async #dueAmong(listed: Listed[]): Promise<Listed[]> {
    this.#headers = new Map(listed.map(({ header }) => [header.id, header]))
    this.#histories.clear()
    const active = this.#active
    this.#active = new Set()
    const done = await this.#plugin.memory.backfilled()
    const isDue = (log: Listed): boolean => {
      const {
        header: { id },
        revision,
      } = log
      // Each is read once in a run at least, since capture never sees what a session began with.
      if ([revision, asRefused(log)].includes(done[id]!) || (active.has(id) && this.#seen.has(id)))
        this.#seen.set(id, revision)
      // The end of a pause has a session read again.
      return this.#seen.get(id) !== revision || (done[id] === undefined && !this.#failures.has(id))
    }
    return listed.filter(isDue).sort((a, b) => (a.header.createdAt ?? 0) - (b.header.createdAt ?? 0))
  }

  /** Throws only when the store is out of reach. */
  async #takeAll(due: Listed[]): Promise<void> {
    const { monitor } = this.#plugin
    for (const [at, log] of due.entries()) {
      const { id } = log.header
      monitor.backfill = { name: 'backfill', done: at, total: due.length }
      await this.#untilQuiet()
      try {
        await this.#take(log)
        this.#failures.delete(id)
      } catch (error) {
        if (isOutOfReach(error)) throw error
        this.#failures.set(id, ofField(id, message('text', { text: messageOf(error).slice(0, 200) })))
      }
      this.#seen.set(id, log.revision)
      const faults = this.#failures.values().take(NAMED_FAILURES).toArray()
      if (faults.length === 0) monitor.problems.clear('backfill')
      else monitor.problems.report('backfill', message('unreadSessions', { count: this.#failures.size, faults }))
    }
  }

  async #historyAtStart(header: SessionHeader): Promise<AudienceHistory> {
    const delegator = this.#headers.get(delegatorOf(header) ?? '')
    if (delegator && !this.#histories.has(delegator.id))
      this.#histories.set(delegator.id, await this.#wholeHistory(delegator))
    return new AudienceHistory(header, delegator && this.#histories.get(delegator.id))
  }

  async #wholeHistory(header: SessionHeader): Promise<AudienceHistory | undefined> {
    const history = await this.#historyAtStart(header)
    await this.#untilQuiet()
    const events = await this.#eventsOf(header)
    for (const event of events ?? []) history.note(event)
    return events && history
  }

  /** Undefined if the host will never open the log. */
  #eventsOf(header: SessionHeader): Promise<SessionEvent[] | undefined> {
    return readEvents(this.#persistence, header.id).catch((error: unknown) => {
      if (!isRefusal(this.#persistence, header, error)) throw error
      return undefined
    })
  }

  async #take(log: Listed): Promise<void> {
    const { memory, monitor } = this.#plugin
    const { header, revision } = log
    const events = await this.#eventsOf(header)
    if (!events) {
      // The user can do nothing about it, so it is told of once, as a problem that has passed.
      monitor.problems.notePassed('backfill', message('refusedLogs'))
      return memory.markBackfilled(
        sessionOf(header, () => []),
        asRefused(log),
      )
    }
    const { audience } = await this.#historyAtStart(header)
    const { stays, compactions, title } = readLog(header, events, audience)
    const seed = (): string[] => stays.flatMap(({ messages }) => messages.map(({ id }) => id))
    for (const { cwd, messages } of stays) await memory.record(sessionOf({ ...header, cwd }, seed), messages)
    const session = sessionOf({ ...header, cwd: stays.at(-1)!.cwd }, seed)
    for (const compaction of compactions) await memory.recordCompaction(session, compaction)
    await memory.markBackfilled({ ...session, ...title }, revision)
  }
}

export function backfill(ctx: Context, plugin: Plugin): void {
  ctx.inject(['sessionPersistence'], (host) => {
    const stopping = new AbortController()
    const work = new Backfill(plugin, host.sessionPersistence, stopping.signal)
    host.on('session/event', ({ header }) => work.noteEvent(header.id))
    host.effect(() => {
      work.run().catch(() => {})
      return () => stopping.abort()
    })
  })
}
