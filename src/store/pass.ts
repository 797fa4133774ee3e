// Going over the stored entries again after a change of version, a few to a transaction. The store records how far
// that has got, so any process can carry on after a crash.
import type { Entry } from '../model/entry.ts'
import type { Job } from '../runtime/background.ts'
import type { Db } from './db.ts'
import { entriesAfter } from './entries.ts'
import type { Maintenance } from './maintenance.ts'
import { getState, setState, type StateName } from './settings.ts'

/** Lets other processes take the write lock. */
const REST_MS = 5

/** The entries with keys after `done`, and up to `last`, have yet to be visited under this version. */
export interface Progress {
  version: number
  done: number
  last: number
}

export const isFinished = ({ done, last }: Omit<Progress, 'version'>): boolean => done >= last

/** The key of the last new entry that was derived. */
export const lastDerived = (db: Db): number => getState<number>(db, 'derived') ?? 0

/** That of the pass which derives entries again. */
export interface Derivation extends Progress {
  /** Nor have they been checked for repeats of what is marked. */
  isUnchecked?: boolean
}

export interface PassPlan<State extends Progress> {
  name: StateName
  job: Job['name']
  version: number
  step: { entries: number; chars: number }
  /** The state that a new pass begins with. It is called inside a transaction, as `visit` is. */
  begin(former: State | undefined): Omit<State, 'version' | 'done'>
  /** Gives what else has changed in the state. */
  visit(entries: Entry[], state: State): Partial<State> | void
}

export class Pass<State extends Progress> {
  readonly #maintenance: Maintenance
  readonly #plan: PassPlan<State>

  constructor(maintenance: Maintenance, plan: PassPlan<State>) {
    this.#maintenance = maintenance
    this.#plan = plan
  }

  get #state(): State | undefined {
    return getState(this.#maintenance.db, this.#plan.name)
  }

  get #isCurrent(): boolean {
    return this.#state?.version === this.#plan.version
  }

  /** Carries on in the background, or begins afresh after another version. `then` is told whether there was work. */
  start(then: (hadWork: boolean) => Promise<unknown>): void {
    const { db, background } = this.#maintenance
    const upgrade = (): void => {
      if (!this.#isCurrent) this.restart()
    }
    if (!this.#isCurrent) db.tryWrite(upgrade)
    background.start(this.#plan.name, 'store', async () => {
      if (!this.#isCurrent) await db.writeUnsynced(upgrade)
      const hadWork = !isFinished(this.#state!)
      await this.finish()
      await then(hadWork)
    })
  }

  /** Call inside a transaction. */
  restart(): void {
    const plan = this.#plan
    setState(this.#maintenance.db, plan.name, { ...plan.begin(this.#state), version: plan.version, done: 0 })
  }

  /** Queued behind a running pass, which reads its state at each step and so sees a restart. */
  finish(): Promise<void> {
    const { db, background } = this.#maintenance
    return background.inTurn(this.#plan.name, async () => {
      const { done, last } = this.#state!
      if (isFinished({ done, last })) return
      await background.track(this.#plan.job, last - done, async (advance) => {
        for (let passed; (passed = await db.writeUnsynced(() => this.#step())) > 0;) {
          await advance(passed)
          await background.delay(REST_MS)
        }
      })
    })
  }

  /** Returns how many keys it passed. */
  #step(): number {
    const { db } = this.#maintenance
    if (!this.#isCurrent) return 0
    const state = this.#state!
    const entries = entriesAfter(db, state.done, this.#plan.step).filter(({ key }) => key <= state.last)
    const done = entries.at(-1)?.key ?? state.last
    setState(db, this.#plan.name, { ...state, ...this.#plan.visit(entries, state), done })
    return done - state.done
  }
}
