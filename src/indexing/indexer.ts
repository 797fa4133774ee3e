// Keeps what is derived up to date. New entries are derived in batches, which costs far less than one at a time. After
// a change of version, old ones are derived again in place, so each always has one version's data or the other's.
import type { Background } from '../runtime/background.ts'
import { within } from '../runtime/deadline.ts'
import type { Entry } from '../model/entry.ts'
import { isPutAway } from '../policy/visibility.ts'
import { unlistedActs } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { entriesAfter, lastKey } from '../store/entries.ts'
import { type Derivation, isFinished, lastDerived, Pass } from '../store/pass.ts'
import { setState } from '../store/settings.ts'
import { recordActsOf } from './acts.ts'
import { DERIVATION_VERSION, derive, underive } from './derive.ts'
import { checkForRepeats, makeLists } from './lists.ts'

const STEP = { entries: 600, chars: 500_000 }
/** Smaller, since it goes on for minutes beside the user's turns. */
const REMAKE_STEP = { entries: 150, chars: 100_000 }
/** Lets the writes of a burst gather. */
const GATHER_MS = 200
const LISTS_WAIT_MS = 100
/** No writer leaves more than this underived. */
const MOST_BEHIND = 5 * STEP.entries

export class Indexer {
  readonly #db: Db
  readonly #background: Background
  readonly #remake: Pass<Derivation>

  constructor(db: Db, background: Background) {
    this.#db = db
    this.#background = background
    this.#remake = new Pass(
      { db, background },
      {
        name: 'derivation',
        job: 'rebuild',
        version: DERIVATION_VERSION,
        step: REMAKE_STEP,
        begin: (former) => this.#beginRemake(former!),
        visit: (entries, { isUnchecked }) => this.#deriveAgain(entries, isUnchecked),
      },
    )
  }

  get #head(): number {
    return lastDerived(this.#db)
  }

  get #behind(): number {
    return lastKey(this.#db) - this.#head
  }

  /** Carries on with whatever is unfinished, or was derived under another version. */
  start(): void {
    this.#remake.start(() => this.makeLists())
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
    await this.#db.writeUnsynced(() => this.#remake.restart())
    await this.#remake.finish()
    await this.#deriveNew()
  }

  /** The same, in the background. */
  async startAfresh(): Promise<void> {
    await this.#db.writeUnsynced(() => this.#remake.restart())
    this.start()
  }

  #beginRemake(former: Derivation): Pick<Derivation, 'last' | 'isUnchecked'> {
    // A long backlog, as an interrupted rebuild of format 1 leaves, must not stand before new messages.
    const last = this.#behind > MOST_BEHIND ? lastKey(this.#db) - STEP.entries : this.#head
    const isUnchecked =
      last > this.#head || former.version !== DERIVATION_VERSION || (former.isUnchecked && !isFinished(former))
    setState(this.#db, 'derived', last)
    return { last, isUnchecked }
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

  /** Entries that came meanwhile may have missed links to these; this finds them. */
  #deriveAgain(entries: Entry[], isUnchecked = false): void {
    for (const entry of entries) underive(this.#db, entry)
    for (const entry of entries) derive(this.#db, entry)
    if (isUnchecked) this.#check(entries)
  }
}
