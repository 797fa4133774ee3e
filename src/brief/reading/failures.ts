// The models whose last call failed. Each is a problem until a call succeeds, and rests ever longer meanwhile.
import { type Message, message } from '../../errors/message.ts'
import type { Problems } from '../../errors/problems.ts'
import { type ModelName, nameOfModel } from '../../model/fact.ts'
import { HOUR_MS } from '../../model/time.ts'

const REST_MS = { first: 30_000, longest: HOUR_MS }

const keyOf = (model: ModelName | undefined): string => `model ${model ? nameOfModel(model) : ''}`

export class ModelFailures {
  readonly #problems: Problems
  readonly #failing = new Map<string, { failures: number; restsUntil: number }>()

  constructor(problems: Problems) {
    this.#problems = problems
  }

  /** When the next of them is tried again; undefined if none is failing. */
  get retryAt(): number | undefined {
    const times = Array.from(this.#failing.values(), ({ restsUntil }) => restsUntil)
    return times.length > 0 ? Math.min(...times) : undefined
  }

  isResting(model: ModelName | undefined): boolean {
    return Date.now() < (this.#failing.get(keyOf(model))?.restsUntil ?? 0)
  }

  report(model: ModelName | undefined, fault: Message): void {
    const failures = this.#failing.get(keyOf(model))?.failures ?? 0
    const restsUntil = Date.now() + Math.min(REST_MS.longest, REST_MS.first * 2 ** failures)
    this.#failing.set(keyOf(model), { failures: failures + 1, restsUntil })
    const reason = model ? message('readingWaits', { model: nameOfModel(model), fault }) : message('noFacts', { fault })
    this.#problems.report('facts', reason, keyOf(model))
  }

  clear(model: ModelName | undefined): void {
    this.#forget(keyOf(model))
  }

  /** A model that no work waits for is no problem. */
  keepOnly(models: (ModelName | undefined)[]): void {
    const wanted = new Set(models.map(keyOf))
    for (const key of this.#failing.keys()) if (!wanted.has(key)) this.#forget(key)
  }

  endRests(): void {
    for (const key of this.#failing.keys()) this.#failing.set(key, { failures: 0, restsUntil: Date.now() })
  }

  #forget(key: string): void {
    this.#failing.delete(key)
    this.#problems.clear(key)
  }
}
