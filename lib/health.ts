import { randomUUID } from 'node:crypto'
import type { Memory } from '../src/api/operations.ts'
import type { Condition, Health, Stats } from '../src/api/results.ts'
import { reasonOf } from '../src/errors/error.ts'
import { type Message, message } from '../src/errors/message.ts'
import { problemOf, Problems } from '../src/errors/problems.ts'
import { uniqueBy } from '../src/model/lists.ts'
import type { Job } from '../src/runtime/background.ts'
import { LATE, within } from '../src/runtime/deadline.ts'
import { NAME } from '../src/model/product.ts'
import { VERSION } from './package.ts'

const ANSWER_MS = 3000

/** Joins what the store knows of its condition with what only the shell around it can see, as when the worker is down. */
export class Monitor {
  readonly problems = new Problems()
  readonly #memory: Memory
  readonly #dataDir: string
  /** A restart or a new config begins the store's count of changes again. */
  readonly #instance = randomUUID().slice(0, 8)
  backfill: Job | undefined

  constructor(memory: Memory, dataDir: string) {
    this.#memory = memory
    this.#dataDir = dataDir
  }

  async #condition(): Promise<Condition> {
    const unknown = (reason: Message): Condition => ({
      records: 0,
      revision: '',
      jobs: [],
      problems: [problemOf('store', reason)],
      resolved: [],
    })
    const condition = await within(ANSWER_MS, this.#memory.condition()).catch((error) => unknown(reasonOf(error)))
    return condition === LATE ? unknown(message('notAnswering')) : condition
  }

  /** Never throws. It counts first, so that health has the cause if counting fails. */
  async status(): Promise<{ health: Health; stats?: Stats }> {
    const stats = await this.#memory.stats().catch(() => undefined)
    return { health: await this.health(), stats }
  }

  /** Never throws. */
  async health(): Promise<Health> {
    const condition = await this.#condition()
    // One cause often shows in several places.
    const problems = uniqueBy([...this.problems.current, ...condition.problems], ({ cause }) => cause)
    return {
      name: NAME,
      version: VERSION,
      dataDir: this.#dataDir,
      status: problems.length > 0 ? 'degraded' : 'ok',
      ...(problems.length > 0 && { cause: problems.map(({ cause }) => cause).join(' ') }),
      ...condition,
      revision: `${this.#instance} ${condition.revision}`,
      problems,
      resolved: [...this.problems.resolved, ...condition.resolved].sort((a, b) => b.time - a.time),
      jobs: [...condition.jobs, ...(this.backfill ? [this.backfill] : [])],
    }
  }
}
