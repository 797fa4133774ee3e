import { noSuchId } from '../errors/error.ts'
import { reindex } from '../indexing/derive.ts'
import { Db } from '../store/db.ts'
import { blankFact } from '../store/facts.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { requestScrub } from '../store/scrub.ts'
import { scrub } from './scrub.ts'

/** For good: unlike one that goes with its words, it is not learned again. False if there is none. Call inside a transaction. */
export function eraseFact(db: Db, id: string): boolean {
  const source = blankFact(db, id)
  if (source === undefined) return false
  reindex(db, [source])
  // Its words are in the index until that is merged, and no later forgetting would know of them.
  requestScrub(db)
  return true
}

export async function removeFact(maintenance: Maintenance, id: string): Promise<void> {
  const { db } = maintenance
  if (!(await db.write(() => eraseFact(db, id)))) throw noSuchId(id)
  await scrub(maintenance)
}
