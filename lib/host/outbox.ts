import { setTimeout as sleep } from 'node:timers/promises'
import { hasCode, messageOf } from '../../src/errors.ts'
import type { Monitor } from '../health.ts'

const RETRY_MS = { first: 100, longest: 2000 }
const MOST_WAITING_CHARS = 50_000_000
const LEAST_CHARS = 200

/** Writes in order and off the turn's path. While the store is out of reach they wait here, and are tried again. */
export class Outbox {
  readonly #monitor: Monitor
  #tail: Promise<void> = Promise.resolve()
  #waitingChars = 0
  #stopped = false

  constructor(monitor: Monitor) {
    this.#monitor = monitor
  }

  /** `write` must be idempotent. `chars` is about how much text it holds. */
  post(write: () => Promise<unknown>, chars = 0): void {
    const size = Math.max(chars, LEAST_CHARS)
    if (this.#waitingChars > MOST_WAITING_CHARS) {
      this.#monitor.report(
        'capture',
        'Too much is waiting to be stored. Backfill takes in the rest when DSH next starts.',
        'overflow',
      )
      return
    }
    this.#waitingChars += size
    this.#tail = this.#tail.then(async () => {
      await this.#deliver(write)
      this.#waitingChars -= size
    })
  }

  async #deliver(write: () => Promise<unknown>): Promise<void> {
    for (let pause = RETRY_MS.first; !this.#stopped; pause = Math.min(2 * pause, RETRY_MS.longest)) {
      try {
        await write()
        return this.#monitor.clear('capture')
      } catch (error) {
        if (!hasCode(error, 'busy', 'unavailable')) {
          return this.#monitor.report('capture', `A message could not be stored: ${messageOf(error)}`, 'dropped')
        }
        this.#monitor.report('capture', error)
        await sleep(pause, undefined, { ref: false })
      }
    }
  }

  /** Resolves when all that was posted so far is written. Never rejects. */
  drained(): Promise<void> {
    return this.#tail
  }

  stop(): void {
    this.#stopped = true
  }
}
