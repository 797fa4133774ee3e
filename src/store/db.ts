import { rmSync, statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { codeOf, isOutOfReach, MemoryError } from '../errors/error.ts'
import { type Message, message } from '../errors/message.ts'
import { feedsTitle, hasBans, holdsIn, isAnswered, ownLapseOf } from '../model/entry.ts'
import { isCall } from '../text/json.ts'
import { WRITER_PRAGMAS } from './pragmas.ts'
import { isBeingScrubbed } from './scrub-lock.ts'

/** How long a write waits for another process's lock. The thread serves reads meanwhile. */
const LOCK_WAIT_MS = 5000
/** Each try holds up the thread for a moment. */
const LOCK_POLL_MS = 100
/** Past `longBytes`, moving the log into the main file is too long for the thread that serves turns. */
const LOG = { checkpointPages: 8000, longBytes: 64 * 2 ** 20 }

/** Equal for two paths to one file; undefined if there is none. */
export function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
  return stats && `${stats.dev} ${stats.ino}`
}

/** The log and its index. */
export const sideFilesOf = (file: string): [string, string] => [`${file}-wal`, `${file}-shm`]

export const logBytesOf = (file: string): number => statSync(sideFilesOf(file)[0], { throwIfNoEntry: false })?.size ?? 0

/** One connection, with its prepared statements. Write `limit +?`: a bare parameter there is recompiled on each run. */
export class Db {
  readonly file: string
  /** Whether this connection's own work has the scrub's lock. */
  isScrubbing = false
  readonly #options: Database.Options
  readonly #statements = new Map<string, Database.Statement>()
  readonly #identity: string | undefined
  #sideFiles: { path: string; identity: string | undefined }[] = []
  #connection: Database.Database
  #lastSteps: (() => void)[] = []
  #trouble: MemoryError | undefined
  /** Settles when another thread of ours is done with the file. */
  #held: Promise<unknown> | undefined
  #queue: Promise<unknown> = Promise.resolve()

  /** Opens a file, or a copy of the given bytes. */
  constructor(source: string | Buffer, options: Database.Options = {}) {
    this.file = typeof source === 'string' ? source : ''
    this.#options = options
    this.#connection = this.#connect(source)
    this.#identity = identityOf(this.file)
  }

  #connect(source: string | Buffer): Database.Database {
    const connection = new Database(source, { timeout: 20, ...this.#options })
    connection.exec(`${WRITER_PRAGMAS}; pragma foreign_keys = on; pragma temp_store = memory`)
    // So that SQL need not state these rules again.
    connection.function('is_call', (tool, text) => +isCall({ tool, text }))
    connection.function('feeds_title', (source, tool) => +feedsTitle({ source, tool }))
    connection.function(
      'is_answered',
      (reinstated, saidAt, markedAt) => +isAnswered(reinstated === 1, saidAt, markedAt),
    )
    connection.function('has_lapsed', (retracted, expiresAt, now) => +!!ownLapseOf(retracted === 1, expiresAt, now))
    connection.function('holds_in', (own, workspace) => +holdsIn({ workspace: own }, workspace))
    connection.function('has_bans', (note) => +hasBans(JSON.parse(note)))
    this.#statements.clear()
    return connection
  }

  /** Whether the file has been deleted or replaced, so that whatever this connection writes is lost. */
  get isDetached(): boolean {
    return identityOf(this.file) !== this.#identity
  }

  /** Why the last write failed, unless one has succeeded since or the lock has been released. */
  get trouble(): MemoryError | undefined {
    if (this.#trouble?.code === 'busy' && isBeingScrubbed(this.file)) return undefined
    if (this.#trouble?.code === 'busy') this.tryWrite(() => {})
    return this.#trouble
  }

  get hasLongLog(): boolean {
    return logBytesOf(this.file) > LOG.longBytes
  }

  #attempt<Result>(work: () => Result): Result {
    try {
      const result = work()
      this.#trouble = undefined
      return result
    } catch (cause) {
      const error = explain(cause, this.file)
      if (isOutOfReach(error)) this.#trouble = error as MemoryError
      // A connection that began read-only stays so, even once the file is writable.
      if (cause instanceof Database.SqliteError && cause.code.startsWith('SQLITE_READONLY')) {
        const stale = this.#connection
        this.#connection = this.#connect(this.file)
        stale.close()
      }
      throw error
    }
  }

  #prepare(sql: string): Database.Statement {
    let statement = this.#statements.get(sql)
    if (!statement) this.#statements.set(sql, (statement = this.#connection.prepare(sql)))
    return statement
  }

  all<Row>(sql: string, ...params: unknown[]): Row[] {
    return this.#prepare(sql).all(...params) as Row[]
  }

  get<Row>(sql: string, ...params: unknown[]): Row | undefined {
    return this.#prepare(sql).get(...params) as Row | undefined
  }

  /** The first column of each row. */
  column<Value>(sql: string, ...params: unknown[]): Value[] {
    return this.#prepare(sql)
      .pluck()
      .all(...params) as Value[]
  }

  value<Value>(sql: string, ...params: unknown[]): Value | undefined {
    return this.column<Value>(sql, ...params)[0]
  }

  iterate<Row>(sql: string, ...params: unknown[]): IterableIterator<Row> {
    return this.#connection.prepare(sql).iterate(...params) as IterableIterator<Row>
  }

  run(sql: string, ...params: unknown[]): Database.RunResult {
    return this.#prepare(sql).run(...params)
  }

  exec(script: string): void {
    this.#connection.exec(script)
  }

  /** Runs `look` on one state of the store, taking the read lock once instead of for each query. */
  read<Result>(look: () => Result): Result {
    return this.#connection.transaction(look).deferred()
  }

  /** Runs `change` in an immediate transaction, once the write lock is free, and waits until the disk has it. */
  write<Result>(change: () => Result): Promise<Result> {
    return this.whenUnlocked(() => {
      this.exec('pragma synchronous = full')
      try {
        return this.#commit(change)
      } finally {
        this.exec('pragma synchronous = normal')
      }
    })
  }

  /** For what can be made again: it outlasts the process, but a power cut may take it. */
  writeUnsynced<Result>(change: () => Result): Promise<Result> {
    return this.whenUnlocked(() => this.#commit(change))
  }

  /** Like `writeUnsynced`, but gives undefined at once if the store cannot be written now. */
  tryWrite<Result>(change: () => Result): Result | undefined {
    if (this.#held) return undefined
    try {
      return this.#attempt(() => this.#commit(change))
    } catch (error) {
      if (isOutOfReach(error)) return undefined
      throw error
    }
  }

  #commit<Result>(change: () => Result): Result {
    if (this.isDetached) throw new MemoryError('unavailable', message('detached', { file: this.file }))
    const transaction = this.#connection.transaction(() => {
      this.exec(`pragma wal_autocheckpoint = ${this.hasLongLog ? 0 : LOG.checkpointPages}`)
      this.#lastSteps = []
      const result = change()
      for (const step of this.#lastSteps.splice(0)) step()
      return result
    })
    return transaction.immediate()
  }

  /** Puts a step off until the end of the current `write`. */
  last(step: () => void): void {
    this.#lastSteps.push(step)
  }

  /** For work that takes the write lock on another thread. Writes wait however long it takes, and reads go on. */
  async holdingWrites(work: () => Promise<void>): Promise<void> {
    while (this.#held) await this.#held
    const working = work().finally(() => (this.#held = undefined))
    this.#held = working.catch(() => {})
    return working.catch((error: unknown) => Promise.reject(explain(error, this.file)))
  }

  /** In the order of the calls, so that a message cannot overtake the pause that was made before it. */
  whenUnlocked<Result>(attempt: () => Result): Promise<Result> {
    const asked = performance.now()
    const turn = this.#queue.then(() => this.#retried(attempt, asked))
    this.#queue = turn.catch(() => {})
    return turn
  }

  /** Waits for as long as a scrub lasts, and a few seconds for any other lock. */
  async #retried<Result>(attempt: () => Result, asked: number): Promise<Result> {
    for (let deadline = asked + LOCK_WAIT_MS, pause = 5; ; pause = Math.min(2 * pause, LOCK_POLL_MS)) {
      while (this.#held) deadline = await this.#held.then(() => performance.now() + LOCK_WAIT_MS)
      try {
        return this.#attempt(attempt)
      } catch (error) {
        if (codeOf(error) !== 'busy') throw error
        if (!this.isScrubbing && isBeingScrubbed(this.file)) deadline = performance.now() + LOCK_WAIT_MS
        if (performance.now() > deadline) throw error
      }
      await sleep(pause * (0.5 + Math.random()))
    }
  }

  /** On this thread. False while another connection still reads the log. */
  truncateLog(): boolean {
    return !this.#held && this.get<{ busy: number }>('pragma wal_checkpoint(truncate)')!.busy === 0
  }

  /** Call once the log is open. */
  identifySideFiles(): void {
    this.#sideFiles = sideFilesOf(this.file).map((path) => ({ path, identity: identityOf(path) }))
  }

  close(): void {
    try {
      // SQLite leaves the side files of a file that has been replaced, and they would corrupt the one in its place.
      const stale =
        this.#connection.open && this.isDetached
          ? this.#sideFiles.filter(({ path, identity }) => identity && identityOf(path) === identity)
          : []
      for (const { path } of stale) rmSync(path, { force: true })
      if (stale.length > 0) this.truncateLog()
    } finally {
      this.#connection.close()
    }
  }
}

export const meansDamage = (code: string): boolean => /^SQLITE_(?:CORRUPT|NOTADB)/.test(code)

/** Turns SQLite's and the file system's failures into an error that says what to do. */
export function explain(error: unknown, file: string): unknown {
  if (error instanceof MemoryError) return error
  const code = String((error as { code?: unknown } | null)?.code)
  const unavailable = (reason: Message): MemoryError => new MemoryError('unavailable', reason, { cause: error })
  if (/^SQLITE_(?:BUSY|LOCKED)/.test(code)) {
    return new MemoryError('busy', message('locked', { file }))
  }
  if (meansDamage(code)) {
    return unavailable(message('damaged', { file }))
  }
  if (/^(?:SQLITE_(?:FULL|IOERR)|ENOSPC)/.test(code)) {
    return unavailable(message('diskFull', { file, detail: code }))
  }
  if (/^(?:SQLITE_(?:READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR)/.test(code)) {
    return unavailable(message('readOnly', { file, detail: code }))
  }
  return error
}

/** A list as one parameter, for `in (select value from json_each(?))`. */
export const list = (values: Iterable<string | number>): string => JSON.stringify([...values])
