// A workspace's facts, indexed in memory. They are few, and every turn asks about them.
import { type Fact, isStatement, wordsOfFact } from '../model/fact.ts'
import { addTo } from '../model/lists.ts'
import type { Db } from '../store/db.ts'
import { factsOf } from '../store/facts.ts'
import { folderKeys } from '../store/folders.ts'
import { getState } from '../store/settings.ts'
import { tokenize } from '../text/tokenize.ts'

const MOST_KEPT = 16

/** It holds every fact, whoever may see it. All of its lists are newest first. */
export class Catalogue {
  readonly byId = new Map<string, Fact>()
  readonly statements: Fact[] = []
  readonly conflicts: Fact[] = []
  /** The last of each session, by the session's id. */
  readonly handovers = new Map<string, Fact>()
  /** By the id of the fact that they name. */
  readonly naming = new Map<string, Fact[]>()
  /** The highest key. */
  readonly edition: number = 0
  #byToken: Map<string, Fact[]> | undefined

  constructor(facts: Fact[]) {
    for (const fact of facts) {
      this.byId.set(fact.id, fact)
      this.edition = Math.max(this.edition, fact.key)
      for (const target of fact.targets) addTo(this.naming, target, fact)
      if (isStatement(fact)) this.statements.push(fact)
      if (fact.fields.kind === 'conflict') this.conflicts.push(fact)
      if (fact.fields.kind === 'handover' && !this.handovers.has(fact.session)) this.handovers.set(fact.session, fact)
    }
  }

  /** The statements, and then those hand-overs. */
  get worded(): Fact[] {
    return [...this.statements, ...this.handovers.values()]
  }

  get size(): number {
    return this.statements.length + this.handovers.size
  }

  /** The statements and hand-overs that have a token. */
  holdersOf(token: string): Fact[] {
    if (!this.#byToken) {
      this.#byToken = new Map()
      for (const fact of this.worded) {
        for (const own of new Set(tokenize(wordsOfFact(fact.fields)))) addTo(this.#byToken, own, fact)
      }
    }
    return this.#byToken.get(token) ?? []
  }
}

const kept = new WeakMap<Db, { revision: unknown; catalogues: Map<string, Catalogue> }>()

/** Of a workspace, or of all. It is read again once a fact has changed, or the workspace's folders have. */
export function catalogueOf(db: Db, workspace: string | undefined): Catalogue {
  const revision = getState(db, 'facts')
  const known = kept.get(db)
  const isCurrent = known && known.revision === revision && known.catalogues.size <= MOST_KEPT
  const catalogues = isCurrent ? known.catalogues : new Map<string, Catalogue>()
  kept.set(db, { revision, catalogues })

  const name = JSON.stringify([workspace, workspace && folderKeys(db, workspace)])
  const catalogue = catalogues.get(name) ?? new Catalogue(factsOf(db, workspace))
  catalogues.set(name, catalogue)
  return catalogue
}
