// The facts that the user has marked wrong, or made a note of. Neither is given again, nor learned again from the same words.
import type { z } from 'zod'
import type { Entry, Span } from '../model/entry.ts'
import { type Fact, isRule } from '../model/fact.ts'
import { earlierVersionsOf } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { factsFrom } from '../store/facts.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import { fingerprint } from '../text/fold.ts'
import { overlaps, spanOfQuote } from '../text/sentences.ts'
import type * as inputs from './inputs.ts'
import type { Catalogue } from './catalogue.ts'

/** With the id of its setting. */
export type Dismissal = z.output<typeof inputs.dismissal> & { id: string }

export const spanOfFact = (db: Db, { source, fields }: Fact): Span | undefined =>
  fields.quote === '' ? undefined : spanOfQuote(entriesByKey(db, [source])[0]?.text ?? '', fields.quote)

export const allDismissals = (db: Db): Dismissal[] =>
  Array.from(settingsOf<Dismissal>(db, 'dismissal'), ([id, dismissal]) => ({ ...dismissal, id }))

export const dismissalsByRef = (db: Db): Map<string, Dismissal[]> => Map.groupBy(allDismissals(db), ({ ref }) => ref)

export function saveDismissal(db: Db, fact: Fact, kept?: Pick<Dismissal, 'note' | 'reworded'>): void {
  const spares = factsFrom(db, [fact.source]).flatMap(({ id }) => (id === fact.id ? [] : id))
  const place = { ref: fact.ref, ...(spanOfFact(db, fact) ?? { start: 0, end: 0 }) }
  setSetting(db, 'dismissal', fact.id, {
    ...place,
    fact: fact.id,
    spares,
    time: Date.now(),
    kept: !!kept,
    ...kept,
  } satisfies Omit<Dismissal, 'id'>)
}

/** Those that are in force in one workspace, as they are now. */
export class Dismissals {
  readonly #db: Db
  /** By the ref of the note that has taken its place. */
  readonly #byNote: Map<string, Fact>
  readonly #byRef: Map<string, Dismissal[]>
  readonly #byStatement: Map<string, Dismissal[]>

  constructor(db: Db, { byId }: Catalogue) {
    this.#byRef = dismissalsByRef(db)
    const all = [...this.#byRef.values()].flat()
    this.#byNote = new Map(
      all.flatMap(({ note, fact = '' }) => (note && byId.has(fact) ? [[note, byId.get(fact)!]] : [])),
    )
    this.#db = db
    this.#byStatement = Map.groupBy(
      all.filter(({ fact = '' }) => byId.has(fact)),
      ({ fact }) => fingerprint(byId.get(fact!)!.fields.statement),
    )
  }

  /** The fact that a note, or an earlier version of it, was made of. */
  originOf(note: Entry): Fact | undefined {
    if (this.#byNote.size === 0) return undefined
    return [note, ...earlierVersionsOf(this.#db, note)].map(({ ref }) => this.#byNote.get(ref)).find(Boolean)
  }

  /** Its own, that of another fact from the same words, or that of the same statement if its words are no newer. */
  of(fact: Fact): Dismissal[] {
    const sameWords = (this.#byRef.get(fact.ref) ?? []).filter((dismissal) => {
      if (dismissal.fact === fact.id) return true
      const isMeant = dismissal.fact ? dismissal.spares?.includes(fact.id) === false : isRule(fact)
      const span = isMeant ? spanOfFact(this.#db, fact) : undefined
      return span !== undefined && overlaps(span, dismissal)
    })
    const sameStatement = this.#byStatement.size > 0 ? this.#byStatement.get(fingerprint(fact.fields.statement)) : []
    return [...sameWords, ...(sameStatement ?? []).filter(({ time = 0 }) => fact.time <= time)]
  }
}
