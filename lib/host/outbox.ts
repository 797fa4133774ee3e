import pRetry from 'p-retry'
import { isOutOfReach, reasonOf } from '../../src/errors/error.ts'
import { message } from '../../src/errors/message.ts'
import type { Problems } from '../../src/errors/problems.ts'

const RETRY_MS = { first: 100, longest: 2000 }
const MOST_WAITING_CHARS = 50_000_000
const LEAST_CHARS = 200

/** Writes in order and off the turn's path. While the store is out of reach they wait here, and are tried again. */
export class Outbox {
  readonly #problems: Problems
  readonly #stopping = new AbortController()
  #tail: Promise<void> = Promise.resolve()
  #waitingChars = 0

  constructor(problems: Problems) {
    this.#problems = problems
  }

  /** `write` must be idempotent. `chars` is about how much text it holds. */
  post(write: () => Promise<unknown>, chars = 0): void {
    const size = Math.max(chars, LEAST_CHARS)
    if (this.#waitingChars > MOST_WAITING_CHARS) {
      return this.#problems.report('capture', message('tooMuchWaiting'), 'overflow')
    }
    this.#waitingChars += size
    this.#tail = this.#tail.then(async () => {
      await this.#deliver(write)
      this.#waitingChars -= size
      if (this.#waitingChars === 0) this.#problems.clear('overflow')
    })
  }

  async #deliver(write: () => Promise<unknown>): Promise<void> {
    try {
      await pRetry(write, {
        retries: Infinity,
        minTimeout: RETRY_MS.first,
        maxTimeout: RETRY_MS.longest,
        unref: true,
        signal: this.#stopping.signal,
        shouldRetry: ({ error }) => {
          if (!isOutOfReach(error)) return false
          this.#problems.report('capture', reasonOf(error))
          return true
        },
      })
      this.#problems.clear('dropped')
    } catch (error) {
      this.#problems.report('capture', message('notStored', { fault: reasonOf(error) }), 'dropped')
    }
    this.#problems.clear('capture')
  }

  /** Resolves when all that was posted so far is written. Never rejects. */
  drained(): Promise<void> {
    return this.#tail
  }

  stop(): void {
    this.#stopping.abort()
  }
}
