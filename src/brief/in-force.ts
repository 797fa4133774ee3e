// Which of a workspace's facts hold, for one viewer. A replaced fact is never changed: it holds again as soon as
// nothing that counts names it.
import type { Act } from '../model/act.ts'
import type { Config } from '../model/config.ts'
import { isExpired, type Statement } from '../model/entry.ts'
import { type Fact, isStatement, repeatsOf } from '../model/fact.ts'
import { nextFew } from '../model/lists.ts'
import { endOfDay, type Period } from '../model/time.ts'
import {
  blockViewer,
  currentOf,
  findStatement,
  marksOn,
  type Viewer,
  viewerOf,
  visibleByKey,
  wholeEntries,
} from '../policy/visibility.ts'
import { Withholding } from '../policy/withholding.ts'
import type { Db } from '../store/db.ts'
import { readSince } from '../store/extraction.ts'
import { conflictIdOf, lineIdOf } from '../store/ids.ts'
import { settingsOf } from '../store/settings.ts'
import { type Catalogue, catalogueOf } from './catalogue.ts'
import { type Dismissal, Dismissals, spanOfFact } from './dismissals.ts'
import { goneFileFinder } from './files.ts'
import type { Verdict } from './results.ts'

const READ_AHEAD = 16

/** The end of its last day, in the machine's zone. */
export const expiryOf = ({ fields: { until } }: Fact): number | undefined => (until ? endOfDay(until) : undefined)

/** The config can switch off learned rules, and with reading the hand-overs too. */
export const isSwitchedOff = ({ config }: { config: Config }, { fields: { kind } }: Fact): boolean =>
  (kind === 'rule' && !config.suggestRules) || (kind === 'handover' && !config.facts)

type Cover = Period & { handover: Fact }

export interface FactLine {
  /** On its project's page. */
  id: string
  fact: Fact
  note?: Statement
}

/** Make one for each operation: it remembers what it has read. */
export class FactsInForce {
  readonly #db: Db
  readonly #viewer: Viewer
  readonly #shown: ReturnType<typeof wholeEntries>
  readonly #unhidden: ReturnType<typeof wholeEntries>
  readonly #person = viewerOf(false)
  readonly #covers = new Map<string, Cover | undefined>()
  #catalogue: Catalogue | undefined
  #conflicts: FactLine[][] | undefined
  #withholding: Withholding | undefined
  #dismissals: Dismissals | undefined
  #findGone: ReturnType<typeof goneFileFinder> | undefined

  constructor(db: Db, viewer: Viewer) {
    this.#db = db
    this.#viewer = viewer
    this.#shown = wholeEntries(db, viewer)
    this.#unhidden = wholeEntries(db, { ...viewer, audience: 'tool' })
  }

  get catalogue(): Catalogue {
    return (this.#catalogue ??= catalogueOf(this.#db, this.#viewer.workspace))
  }

  get withholding(): Withholding {
    return (this.#withholding ??= new Withholding(this.#db, this.#viewer.now))
  }

  goneFileIn(text: string): string | undefined {
    return (this.#findGone ??= goneFileFinder(this.#db, this.#viewer))(text)
  }

  /** The message that it cites, if the viewer may see all that the fact rests on. */
  sourceOf(fact: Fact): Statement | undefined {
    const areShown = (keys: number[]): boolean => {
      const own = this.basisBarredBy('retracted', fact)
      return [...this.#shown(own), ...this.#unhidden(keys.filter((key) => !own.includes(key)))].every(
        (entry) => entry?.workspace === fact.workspace,
      )
    }
    return this.withholding.hidesFact(fact, areShown) ? undefined : this.#shown([fact.source])[0]
  }

  /** The messages in which a mark withholds it. What the facts that it replaces rest on is outdated already, so only hiding counts there. */
  basisBarredBy(mark: Act['mark'], fact: Fact): number[] {
    const former = new Set(mark === 'retracted' ? this.targetsOf(fact).flatMap(({ basis }) => basis) : [])
    return fact.basis.filter((key) => key === fact.source || !former.has(key))
  }

  /** The same facts. What they rest on is read for several at once, which costs far less than one by one. */
  *readAhead(facts: Iterable<Fact>): Generator<Fact> {
    const rest = Iterator.from(facts)
    for (let some = nextFew(rest, READ_AHEAD); some.length > 0; some = nextFew(rest, READ_AHEAD)) {
      this.#shown(some.flatMap(({ basis }) => basis))
      yield* some
    }
  }

  targetsOf({ targets }: Fact): Fact[] {
    return targets.flatMap((id) => this.catalogue.byId.get(id) ?? [])
  }

  /** The latest fact or retirement that has taken its place, or that of a fact that was merged into it. */
  successorOf(fact: Fact): Fact | undefined {
    const isLater = (other: Fact): boolean => other.time > fact.time && !other.fields.merged
    const successors = [
      ...(this.catalogue.naming.get(fact.id) ?? []),
      ...(fact.fields.merged ?? []).flatMap((id) => this.catalogue.naming.get(id) ?? []).filter(isLater),
    ].filter((other) => this.endsItsTargets(other))
    const isLast = (successor: Fact): boolean => !successors.some(({ targets }) => targets.includes(successor.id))
    const last = successors.filter(isLast)
    return last.find(isStatement) ?? last[0] ?? successors[0]
  }

  /** Whether a fact replaces its targets: not if its quotation is hidden, or it was marked wrong. */
  endsItsTargets(fact: Fact): boolean {
    if (fact.fields.merged) return this.#unhidden(fact.basis).every(Boolean)
    if (!isStatement(fact) && fact.fields.kind !== 'retirement') return false
    const [source] = visibleByKey(this.#db, this.#person, [fact.source])
    const quote = source!.reached.length > 0 ? spanOfFact(this.#db, fact) : undefined
    const isHidden = marksOn(source!, quote && [quote]).has('neverInject')
    return !isHidden && verdictOn(this, fact) !== 'wrong'
  }

  /** Whether the viewer may see it, and it is neither replaced nor past its last day. */
  holds(fact: Fact): boolean {
    if (fact.fields.kind === 'handover' && this.catalogue.handovers.get(fact.session)?.id !== fact.id) return false
    return !isExpired(expiryOf(fact), this.#viewer.now) && !this.successorOf(fact) && !!this.sourceOf(fact)
  }

  /** Whether it holds, and the user has given no verdict on it. */
  stands(fact: Fact): boolean {
    return this.holds(fact) && !this.isDismissed(fact)
  }

  /** Whether the user has marked it wrong or made a note of it, or of a fact that was merged into it. */
  isDismissed(fact: Fact): boolean {
    return this.dismissalOf(fact) !== undefined
  }

  dismissalOf(fact: Fact): Dismissal | undefined {
    const parts = (fact.fields.merged ?? []).flatMap((id) => this.catalogue.byId.get(id) ?? [])
    return [fact, ...parts]
      .flatMap((part) => this.dismissals.of(part))
      .find(({ kept, time = Infinity }) => kept || !this.repeatsOf(fact).some((repeat) => repeat.time > time))
  }

  get dismissals(): Dismissals {
    return (this.#dismissals ??= new Dismissals(this.#db, this.catalogue))
  }

  repeatsOf(fact: Fact): Fact[] {
    return repeatsOf(fact, (id) => this.catalogue.naming.get(id) ?? [])
  }

  /** The note that the user has made of it, in its latest version. */
  noteOf(fact: Fact): Statement | undefined {
    const name = this.dismissalOf(fact)?.note
    return name ? currentOf(this.#db, this.#viewer, findStatement(this.#db, this.#viewer, name)) : undefined
  }

  /** What stands for it now: that, or itself. */
  lineOf(fact: Fact): FactLine | undefined {
    const note = this.noteOf(fact)
    if (note) return { id: note.ref, fact, note }
    return isStatement(fact) && this.stands(fact) ? { id: lineIdOf(fact.id), fact } : undefined
  }

  /** The pairs that a model has found to contradict each other, until one goes or the user says that both hold. */
  get conflicts(): FactLine[][] {
    return (this.#conflicts ??= this.catalogue.conflicts
      .map((flag) => this.targetsOf(flag).flatMap((fact) => this.lineOf(fact) ?? []))
      .filter((pair) => pair.length === 2)
      .filter((pair) => !settingsOf(this.#db, 'declined').has(conflictIdOf(pair.map(({ id }) => id)))))
  }

  /** A session's last, if the viewer may see it. */
  handoverOf(session: string): Fact | undefined {
    const handover = this.catalogue.handovers.get(session)
    return handover && this.stands(handover) ? handover : undefined
  }

  /** The stretch of a session that this hand-over covers without a gap. */
  coverOf(session: string): Cover | undefined {
    if (!this.#covers.has(session)) {
      const handover = this.handoverOf(session)
      this.#covers.set(
        session,
        handover && { handover, from: readSince(this.#db, session, handover.time), to: handover.time + 1 },
      )
    }
    return this.#covers.get(session)
  }
}

/** As a new session there would have them now. */
export const factsIn = (db: Db, workspace: string | undefined): FactsInForce =>
  new FactsInForce(db, blockViewer(workspace))

/** Whether a model may be given it, by any way. */
export const isGiven = (context: { config: Config; facts: FactsInForce }, fact: Fact): boolean =>
  !isSwitchedOff(context, fact) && context.facts.stands(fact)

/** Whether the user can make a note of it, in its words or theirs. */
export const mayKeep = (facts: FactsInForce, fact: Fact): boolean =>
  isStatement(fact) && !facts.isDismissed(fact) && !!facts.sourceOf(fact)

export function verdictOn(facts: FactsInForce, fact: Fact): Verdict | null {
  const dismissal = facts.dismissalOf(fact)
  return dismissal ? (dismissal.kept ? 'kept' : 'wrong') : null
}
