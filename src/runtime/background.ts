import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import pRetry from 'p-retry'
import { MemoryError, reasonOf } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { type Problem, type ProblemKind, Problems, type ResolvedProblem } from '../errors/problems.ts'

const RETRY_MS = { first: 1000, longest: 60_000 }

/** Counts what is done, and lets waiting requests run. */
export type Advance = (count: number) => Promise<void>

/** Long work, taken in steps so that a question never waits behind it. */
export class Background {
  readonly problems = new Problems()
  readonly #stopping = new AbortController()
  /** Each task that is running or awaits a retry, and whether it has been asked to run again. */
  readonly #tasks = new Map<string, { again: boolean }>()
  readonly #attempts = new Set<Promise<unknown>>()
  readonly #queues = new Map<string, Promise<void>>()
  readonly #jobs = new Set<Job>()
  readonly #branches = new Set<Background>()
  /** Aborted while someone waits for the work to end. */
  #unhurried = new AbortController()

  /** Work that shows and ends with this, but can also be stopped on its own. */
  branch(): Background {
    const branch = new Background()
    this.#branches.add(branch)
    branch.signal.addEventListener('abort', () => this.#branches.delete(branch))
    return branch
  }

  get signal(): AbortSignal {
    return this.#stopping.signal
  }

  get condition(): { jobs: Job[]; problems: Problem[]; resolved: ResolvedProblem[] } {
    const all = [this, ...this.#branches]
    return {
      jobs: all.flatMap((part) => [...part.#jobs]),
      problems: all.flatMap(({ problems }) => problems.current),
      resolved: all.flatMap(({ problems }) => problems.resolved),
    }
  }

  /** Lets waiting requests run. Throws once the memory is closing. */
  async yield(): Promise<void> {
    await setImmediate()
    if (this.signal.aborted) throw new MemoryError('unavailable', message('closed'))
  }

  /** Like `yield`, but takes this long unless someone is waiting in `idle`. */
  async delay(milliseconds: number): Promise<void> {
    await sleep(milliseconds, undefined, { signal: this.#unhurried.signal }).catch(() => {})
    await this.yield()
  }

  /** Shows `work` as a job while it runs. */
  async track<Result>(name: Job['name'], total: number, work: (advance: Advance) => Promise<Result>): Promise<Result> {
    const job = { name, done: 0, total }
    this.#jobs.add(job)
    try {
      return await work((count) => {
        job.done += count
        job.total = Math.max(job.total, job.done)
        return this.yield()
      })
    } finally {
      this.#jobs.delete(job)
    }
  }

  /** Runs `work` once all that was queued under this name has ended, well or not. */
  inTurn(name: string, work: () => Promise<void>): Promise<void> {
    const running = this.#queues.get(name)?.then(work, work) ?? work()
    this.#queues.set(name, running)
    return running
  }

  /** Runs a task, once more if it is running already. A failure is a problem until a retry succeeds. */
  start(name: string, kind: ProblemKind, work: () => Promise<unknown>): void {
    if (this.signal.aborted) return
    const running = this.#tasks.get(name)
    if (running) return void (running.again = true)
    const task = { again: false }
    this.#tasks.set(name, task)

    const attempt = async (): Promise<void> => {
      try {
        do {
          await this.yield()
          task.again = false
          await work()
        } while (task.again)
        this.#tasks.delete(name)
        this.problems.clear(name)
      } catch (error) {
        this.problems.report(kind, reasonOf(error), name)
        throw error
      }
    }
    pRetry(() => this.#whileBusy(attempt()), {
      retries: Infinity,
      minTimeout: RETRY_MS.first,
      maxTimeout: RETRY_MS.longest,
      unref: true,
      signal: this.signal,
    }).catch(() => this.#tasks.delete(name))
  }

  #whileBusy(attempt: Promise<void>): Promise<void> {
    this.#attempts.add(attempt)
    return attempt.finally(() => this.#attempts.delete(attempt))
  }

  /** Resolves when no task is running. It does not wait for one that has failed and will be tried again. */
  async settled(): Promise<void> {
    while (this.#attempts.size > 0) await Promise.allSettled(this.#attempts)
  }

  /** Like `settled`, but cuts short every delay meanwhile. */
  async idle(): Promise<void> {
    this.#unhurried.abort()
    await Promise.all([this.settled(), ...Array.from(this.#branches, (branch) => branch.idle())])
    this.#unhurried = new AbortController()
  }

  async stop(): Promise<void> {
    this.#stopping.abort()
    await Promise.all([...Array.from(this.#branches, (branch) => branch.stop()), this.idle()])
  }
}

export interface Job {
  name: 'backfill' | 'import' | 'export' | 'rebuild' | 'forget' | 'embed' | 'search' | 'secrets' | 'scrub'
  done: number
  total: number
}
