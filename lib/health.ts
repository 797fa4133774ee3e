import { LATE, within } from '../src/deadline.ts'
import { messageOf } from '../src/errors.ts'
import type { Memory } from '../src/operations.ts'
import type { Condition, Health, Job, Problem, ProblemKind } from '../src/views.ts'
import { NAME, VERSION } from './package.ts'

const ANSWER_MS = 3000

/** Joins what the store knows of its condition with what only the shell around it can see. */
export class Monitor {
  readonly #memory: Memory
  readonly #dataDir: string
  readonly #problems = new Map<string, Problem>()
  backfill: Job | undefined

  constructor(memory: Memory, dataDir: string) {
    this.#memory = memory
    this.#dataDir = dataDir
  }

  /** A problem lasts until its name is cleared; the name is its kind unless there can be several. */
  report(kind: ProblemKind, cause: unknown, name: string = kind): void {
    this.#problems.set(name, { kind, cause: messageOf(cause) })
  }

  clear(name: string): void {
    this.#problems.delete(name)
  }

  async #condition(): Promise<Condition> {
    const unknown = (cause: string): Condition => ({
      records: 0,
      revision: '',
      jobs: [],
      problems: [{ kind: 'store', cause }],
    })
    const condition = await within(ANSWER_MS, this.#memory.condition()).catch((error) => unknown(messageOf(error)))
    return condition === LATE ? unknown('The store is not answering.') : condition
  }

  /** Never throws. */
  async health(): Promise<Health> {
    const condition = await this.#condition()
    // One cause often shows in several places.
    const problems = [...this.#problems.values(), ...condition.problems].filter(
      ({ cause }, at, all) => all.findIndex((other) => other.cause === cause) === at,
    )
    return {
      name: NAME,
      version: VERSION,
      dataDir: this.#dataDir,
      status: problems.length > 0 ? 'degraded' : 'ok',
      ...(problems.length > 0 && { cause: problems.map(({ cause }) => cause).join(' ') }),
      ...condition,
      problems,
      jobs: [...condition.jobs, ...(this.backfill ? [this.backfill] : [])],
    }
  }
}
