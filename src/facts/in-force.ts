// Which of a workspace's facts hold, for one viewer. A replaced fact is never changed: it holds again as soon as
// nothing that counts names it.
import { type Fact, isRule, isStatement, type Span, type Statement, wordsOfFact } from '../model.ts'
import { hasHiddenPhrase, marksOn, type Viewer, viewerOf, visibleByKey, wholeEntries } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { readSince } from '../store/extraction.ts'
import { settingsOf } from '../store/settings.ts'
import { overlaps, spanOfQuote } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { type Catalogue, catalogueOf } from './catalogue.ts'

/** The user's words by their place, so that it holds no text that a forgetting would have to reach. */
export interface Dismissal extends Span {
  ref: string
  /** The id of the rule. Without it, any rule that quotes those words is dismissed. */
  fact?: string
  /** A note has taken its place. */
  kept?: boolean
}

export const spanOfFact = (db: Db, { source, fields }: Fact): Span | undefined =>
  spanOfQuote(withoutControlCodes(entriesByKey(db, [source])[0]?.text ?? ''), fields.quote)

/** Make one for each operation: it remembers what it has read. */
export class FactsInForce {
  readonly #db: Db
  readonly #viewer: Viewer
  readonly #today: string
  readonly #shown: ReturnType<typeof wholeEntries>
  readonly #unhidden: ReturnType<typeof wholeEntries>
  readonly #person = viewerOf(false)
  readonly #starts = new Map<Fact, number>()
  #catalogue: Catalogue | undefined
  #dismissals: Map<string, Dismissal[]> | undefined

  constructor(db: Db, viewer: Viewer) {
    this.#db = db
    this.#viewer = viewer
    this.#today = new Date(viewer.now).toISOString().slice(0, 10)
    this.#shown = wholeEntries(db, viewer)
    this.#unhidden = wholeEntries(db, { ...viewer, audience: 'tool' })
  }

  get catalogue(): Catalogue {
    return (this.#catalogue ??= catalogueOf(this.#db, this.#viewer.workspace))
  }

  /** The message that it cites, if the viewer may see all that the fact rests on. */
  sourceOf(fact: Fact): Statement | undefined {
    if (hasHiddenPhrase(this.#db, this.#viewer, wordsOfFact(fact.fields))) return undefined
    // What it replaces is outdated already, so marking that as outdated says nothing against it.
    const replaced = new Set(this.targetsOf(fact).flatMap(({ basis }) => basis))
    const { own = [], former = [] } = Object.groupBy(fact.basis, (key) => (replaced.has(key) ? 'former' : 'own'))
    const basis = [...this.#shown([fact.source, ...own]), ...this.#unhidden(former)]
    return basis.every((entry) => entry?.workspace === fact.workspace) ? basis[0] : undefined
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
    ].filter((other) => this.#endsItsTargets(other))
    const isLast = (successor: Fact): boolean => !successors.some(({ targets }) => targets.includes(successor.id))
    const last = successors.filter(isLast)
    return last.find(isStatement) ?? last[0] ?? successors[0]
  }

  /** Not if the words that say so are hidden, or the user has dismissed it. It does though they are outdated. */
  #endsItsTargets(fact: Fact): boolean {
    if (fact.fields.merged) return this.#unhidden(fact.basis).every(Boolean)
    if (!isStatement(fact) && fact.fields.kind !== 'retirement') return false
    const [source] = visibleByKey(this.#db, this.#person, [fact.source])
    const quote = source!.reached.length > 0 ? spanOfFact(this.#db, fact) : undefined
    const isHidden = marksOn(source!, quote && [quote]).has('neverInject')
    return !isHidden && this.#dismissalsOf(fact).every(({ kept }) => kept)
  }

  /** Whether the viewer may see it, and it is neither replaced nor past its last day. */
  holds(fact: Fact): boolean {
    return (fact.fields.until ?? this.#today) >= this.#today && !this.successorOf(fact) && !!this.sourceOf(fact)
  }

  /** Whether the user has dismissed this rule or one that was merged into it, or made a note of it. */
  isDismissed(fact: Fact): boolean {
    const parts = (fact.fields.merged ?? []).flatMap((id) => this.catalogue.byId.get(id) ?? [])
    return [fact, ...parts].some((part) => this.#dismissalsOf(part).length > 0)
  }

  #dismissalsOf(fact: Fact): Dismissal[] {
    if (!isRule(fact)) return []
    this.#dismissals ??= Map.groupBy(settingsOf<Dismissal>(this.#db, 'dismissal').values(), ({ ref }) => ref)
    return (this.#dismissals.get(fact.ref) ?? []).filter((dismissal) => {
      if (dismissal.fact) return dismissal.fact === fact.id
      const span = spanOfFact(this.#db, fact)
      return span !== undefined && overlaps(span, dismissal)
    })
  }

  /** The times that the user said it again, or said what it has absorbed. */
  repeatsOf({ id, targets }: Fact): Fact[] {
    return [id, ...targets].flatMap((own) => this.#naming(own, 'repeat'))
  }

  /** The rules in force that a model has found to contradict it. */
  conflictsOf(fact: Fact): Fact[] {
    const others = new Set(this.#naming(fact.id, 'conflict').flatMap((conflict) => this.targetsOf(conflict)))
    return [...others].filter((other) => other !== fact && this.holds(other) && !this.isDismissed(other))
  }

  /** A session's last, if the viewer may see it. */
  handoverOf(session: string): Fact | undefined {
    const handover = this.catalogue.handovers.get(session)
    return handover && this.sourceOf(handover) && handover
  }

  /** The time from which a hand-over covers its session without a gap. */
  startOf(handover: Fact): number {
    if (!this.#starts.has(handover)) this.#starts.set(handover, readSince(this.#db, handover.session, handover.time))
    return this.#starts.get(handover)!
  }

  #naming(id: string, kind: Fact['fields']['kind']): Fact[] {
    return (this.catalogue.naming.get(id) ?? []).filter(({ fields }) => fields.kind === kind)
  }
}

/** As a new session there would have them now. */
export const factsIn = (db: Db, workspace: string | undefined): FactsInForce =>
  new FactsInForce(db, { audience: 'block', workspace, now: Date.now() })
