import { setImmediate } from 'node:timers/promises'
import { MemoryError, messageOf } from '../errors.ts'
import type { Job, Problem, ProblemKind } from '../views.ts'

const RETRY_MS = 5000

/** Long work, taken in steps so that a question never waits behind it, and the problems that it meets. */
export class Background {
  readonly #stopping = new AbortController()
  readonly #running = new Map<string, Promise<void>>()
  readonly #again = new Set<string>()
  readonly #retries = new Map<string, NodeJS.Timeout>()
  readonly #jobs = new Set<Job>()
  readonly #problems = new Map<string, Problem>()

  get signal(): AbortSignal {
    return this.#stopping.signal
  }

  get jobs(): Job[] {
    return [...this.#jobs]
  }

  get problems(): Problem[] {
    return [...this.#problems.values()]
  }

  /** Lets waiting requests run. Throws once the memory is closing. */
  async breathe(): Promise<void> {
    await setImmediate()
    if (this.signal.aborted) throw new MemoryError('unavailable', 'The memory was closed.')
  }

  /** Shows `work` as a job while it runs. Its `advance` counts what is done, and breathes. */
  async track<Result>(
    name: Job['name'],
    total: number,
    work: (advance: (count: number) => Promise<void>) => Promise<Result>,
  ): Promise<Result> {
    const job = { name, done: 0, total }
    this.#jobs.add(job)
    try {
      return await work((count) => {
        job.done += count
        job.total = Math.max(job.total, job.done)
        return this.breathe()
      })
    } finally {
      this.#jobs.delete(job)
    }
  }

  /** Runs a chore, once more if it is running already. A failure is a problem until a later try succeeds. */
  start(name: string, kind: ProblemKind, chore: () => Promise<unknown>, retryMs = RETRY_MS): void {
    if (this.signal.aborted || this.#retries.has(name)) return
    if (this.#running.has(name)) return void this.#again.add(name)
    const run = async (): Promise<void> => {
      try {
        do {
          this.#again.delete(name)
          await this.breathe()
          await chore()
        } while (this.#again.has(name))
        this.clear(name)
      } catch (error) {
        this.report(name, kind, error)
        const retry = (): void => {
          this.#retries.delete(name)
          this.start(name, kind, chore, Math.min(2 * retryMs, 12 * RETRY_MS))
        }
        this.#retries.set(name, setTimeout(retry, retryMs).unref())
      } finally {
        this.#running.delete(name)
      }
    }
    this.#running.set(name, run())
  }

  report(name: string, kind: ProblemKind, error: unknown): void {
    this.#problems.set(name, { kind, cause: messageOf(error) })
  }

  clear(name: string): void {
    this.#problems.delete(name)
  }

  /** Does not wait for a chore that has failed and will be tried again. */
  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running.values())
  }

  async stop(): Promise<void> {
    this.#stopping.abort()
    await this.idle()
    for (const timer of this.#retries.values()) clearTimeout(timer)
  }
}
