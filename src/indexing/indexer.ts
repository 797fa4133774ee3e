// Keeps what is derived up to date. New entries are derived in batches, which costs far less than one at a time. After
// a change of version, old ones are derived again in place, a few to a transaction, so each always has one version's
// data or the other's. The store records how far both have got, so any process can carry on after a crash.
import type { Background } from '../runtime/background.ts'
import { within } from '../runtime/deadline.ts'
import type { Entry } from '../model/entry.ts'
import { isPutAway } from '../policy/visibility.ts'
import { unlistedActs } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { entriesAfter, lastKey } from '../store/entries.ts'
import { type Derivation, getState, setState } from '../store/settings.ts'
import { recordActsOf } from './acts.ts'
import { DERIVATION_VERSION, derive, underive } from './derive.ts'
import { checkForRepeats, makeLists } from './lists.ts'

const STEP = { entries: 600, chars: 500_000 }
/** Smaller, since it goes on for minutes beside the user's turns. */
const REMAKE_STEP = { entries: 150, chars: 100_000 }
/** Lets the writes of a burst gather. */
const GATHER_MS = 200
/** Lets other processes take the write lock. */
const REST_MS = 5
const LISTS_WAIT_MS = 100
/** No writer leaves more than this underived. */
const MOST_BEHIND = 5 * STEP.entries

export class Indexer {
  readonly #db: Db
  readonly #background: Background

  constructor(db: Db, background: Background) {
    this.#db = db
    this.#background = background
  }

  /** The key of the last new entry that was derived. */
  get #head(): number {
    return getState<number>(this.#db, 'derived') ?? 0
  }

  get #behind(): number {
    return lastKey(this.#db) - this.#head
  }

  get #derivation(): Derivation {
    return getState(this.#db, 'derivation')!
  }

  /** Carries on with whatever is unfinished, or was derived under another version. */
  start(): void {
    const isCurrent = (): boolean => this.#derivation.version === DERIVATION_VERSION
    const upgrade = (): void => {
      if (!isCurrent()) this.#restart()
    }
    if (!isCurrent()) this.#db.tryWrite(upgrade)
    this.#background.start('remake', 'store', async () => {
      if (!isCurrent()) await this.#db.writeUnsynced(upgrade)
      await this.#remake()
      await this.makeLists()
    })
    this.schedule()
  }

  /** Derives new entries soon. */
  schedule(): void {
    this.#background.start('derive', 'store', async () => {
      if (this.#behind <= 0) return
      await this.#background.delay(GATHER_MS)
      await this.#deriveNew()
    })
    this.#background.start('lists', 'store', () => this.makeLists())
  }

  /** Finds the repeats of the acts that have no list yet. */
  makeLists(): Promise<void> {
    return this.#background.inTurn('lists', () => makeLists(this.#db, this.#background))
  }

  /** Makes a change in one transaction, and then the lists of the acts that it has made. */
  async writeActs<Result>(change: () => Result): Promise<Result> {
    const result = await this.#db.write(change)
    await this.makeLists()
    return result
  }

  /** Waits briefly for pending lists, since all but the user's own words is withheld until they exist. The background reports a failure. */
  async awaitLists(): Promise<void> {
    if (unlistedActs(this.#db).length > 0)
      await within(
        LISTS_WAIT_MS,
        this.makeLists().catch(() => {}),
      )
  }

  /** Keeps a bulk write from running far ahead. */
  async keepPace(): Promise<void> {
    if (this.#behind >= STEP.entries) await this.#deriveNew()
  }

  /** So that a reader finds what was just written. It does not wait for a lock, and reads what there is instead. */
  catchUp(mostSteps = MOST_BEHIND / STEP.entries): void {
    for (let steps = 0; steps < mostSteps && this.#behind > 0; steps++) {
      if (!this.#db.tryWrite(() => this.#stepNew())) return
    }
  }

  /** Derives everything afresh. */
  async rebuild(): Promise<void> {
    await this.#db.writeUnsynced(() => this.#restart())
    await this.#remake()
    await this.#deriveNew()
  }

  /** The same, in the background. */
  async startAfresh(): Promise<void> {
    await this.#db.writeUnsynced(() => this.#restart())
    this.start()
  }

  #restart(): void {
    // A long backlog, as an interrupted rebuild of format 1 leaves, must not stand before new messages.
    const last = this.#behind > MOST_BEHIND ? lastKey(this.#db) - STEP.entries : this.#head
    const former = this.#derivation
    const isUnchecked =
      last > this.#head || former.version !== DERIVATION_VERSION || (former.isUnchecked && former.done < former.last)
    setState(this.#db, 'derived', last)
    setState(this.#db, 'derivation', { version: DERIVATION_VERSION, done: 0, last, isUnchecked } satisfies Derivation)
  }

  #check(entries: Entry[]): void {
    // Format 1 keeps no list of what is marked.
    for (const entry of entries.filter(isPutAway)) recordActsOf(this.#db, entry, true)
    checkForRepeats(this.#db, entries)
  }

  #stepNew(): boolean {
    const entries = entriesAfter(this.#db, this.#head, STEP)
    for (const entry of entries) derive(this.#db, entry)
    this.#check(entries)
    if (entries.length > 0) setState(this.#db, 'derived', entries.at(-1)!.key)
    return entries.length > 0
  }

  async #deriveNew(): Promise<void> {
    // Later writes are left to gather.
    const last = lastKey(this.#db)
    while (this.#head < last && (await this.#db.writeUnsynced(() => this.#stepNew()))) await this.#background.yield()
  }

  /** Returns how many keys it passed. */
  #stepOld(): number {
    const db = this.#db
    const { version, done, last, isUnchecked } = this.#derivation
    if (version !== DERIVATION_VERSION) return 0
    const entries = entriesAfter(db, done, REMAKE_STEP).filter(({ key }) => key <= last)
    for (const entry of entries) underive(db, entry)
    for (const entry of entries) derive(db, entry)
    if (isUnchecked) this.#check(entries)
    const reached = entries.at(-1)?.key ?? last
    // Entries that came meanwhile may have missed links to those not yet remade; remaking the latter finds them.
    setState(db, 'derivation', { version, done: reached, last, isUnchecked } satisfies Derivation)
    return reached - done
  }

  /** Queued behind a running remake, which reads its state at each step and so sees a restart. */
  #remake(): Promise<void> {
    return this.#background.inTurn('remake', () => this.#remakeRest())
  }

  async #remakeRest(): Promise<void> {
    const { done, last } = this.#derivation
    if (done >= last) return
    await this.#background.track('rebuild', last - done, async (advance) => {
      for (let passed; (passed = await this.#db.writeUnsynced(() => this.#stepOld())) > 0;) {
        await advance(passed)
        await this.#background.delay(REST_MS)
      }
    })
  }
}
