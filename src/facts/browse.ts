// Facts as a person sees them, and removes them.
import type { z } from 'zod'
import { pathOf } from '../workspaces/places.ts'
import { type Maintenance, requestScrub, scrub } from '../archive/scrub.ts'
import { requireEntry } from '../archive/views.ts'
import { MemoryError } from '../errors.ts'
import { reindex } from '../indexing/derive.ts'
import type * as inputs from '../inputs.ts'
import { message, ofField } from '../messages/message.ts'
import { viewerOf, visibleFacts } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { countWaiting } from '../store/extraction.ts'
import { blankFact, countFacts, factsFrom, latestFacts, listEntities } from '../store/facts.ts'
import type { FactList, FactStatus } from '../views.ts'
import { type FactAccess, spendingOf } from './spending.ts'

const ENTITIES = 40

export function listFacts(db: Db, { ref, ...options }: z.output<typeof inputs.factsOptions>): FactList {
  const filter = { ...options, workspace: pathOf(db, options.workspace) }
  const facts = ref ? factsFrom(db, [requireEntry(db, viewerOf(false), ref).key]) : latestFacts(db, filter)
  const usable = visibleFacts(db, { audience: 'block', now: Date.now() }, facts)
  return {
    facts: facts.map((fact) => {
      const [source] = entriesByKey(db, [fact.source])
      return { id: fact.id, ...fact.fields, ref: source!.ref, time: source!.time, withheld: !usable.includes(fact) }
    }),
    entities: ref ? [] : listEntities(db, { ...filter, limit: ENTITIES }),
  }
}

export async function removeFact(maintenance: Maintenance, id: string): Promise<void> {
  const { db } = maintenance
  await db.write(() => {
    const source = blankFact(db, id)
    if (source === undefined) throw new MemoryError('not_found', ofField('id', message('noSuchId', { id })))
    reindex(db, [source])
    // Its words are in the index until that is merged, and no later forgetting would know of them.
    requestScrub(db)
  })
  await scrub(maintenance)
}

export function factStatus({ db, config }: FactAccess): FactStatus {
  const { today, total, rejected } = spendingOf(db)
  return {
    enabled: config.facts,
    facts: countFacts(db),
    waiting: countWaiting(db),
    rejected,
    tokensToday: today,
    tokensPerDay: config.factTokensPerDay,
    tokensInAll: total,
  }
}
