// Facts as a person sees them, and removes them.
import type { z } from 'zod'
import { requireEntry } from '../archive/entry-views.ts'
import { type Fact, isWorded } from '../model/fact.ts'
import { viewerOf } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { factsFrom } from '../store/facts.ts'
import { pathOf } from '../workspaces/places.ts'
import { factsIn } from './in-force.ts'
import type * as inputs from './inputs.ts'
import type { FactList, FactView } from './results.ts'

/** Newest first. Those of one entry include the hand-over that ends on it. */
export function listFacts(db: Db, { ref, workspace, limit }: z.output<typeof inputs.factsOptions>): FactList {
  const source = ref === undefined ? undefined : requireEntry(db, viewerOf(false), ref)
  const where = source?.workspace ?? pathOf(db, workspace)
  const facts = factsIn(db, where)
  const viewOf = (fact: Fact): FactView => ({
    id: fact.id,
    ...fact.fields,
    ref: fact.ref,
    time: fact.time,
    withheld: !facts.sourceOf(fact),
    replacedBy: facts.successorOf(fact)?.ref ?? null,
  })
  if (source) {
    const own = factsFrom(db, [source.key]).filter(isWorded)
    return { facts: own.map(viewOf) }
  }
  return { facts: facts.catalogue.statements.slice(0, limit).map(viewOf) }
}
