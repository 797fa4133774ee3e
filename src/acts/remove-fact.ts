import { noSuchId } from '../errors/error.ts'
import { reindex } from '../indexing/derive.ts'
import { blankFact } from '../store/facts.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { requestScrub } from '../store/scrub.ts'
import { scrub } from './scrub.ts'

export async function removeFact(maintenance: Maintenance, id: string): Promise<void> {
  const { db } = maintenance
  await db.write(() => {
    const source = blankFact(db, id)
    if (source === undefined) throw noSuchId(id)
    reindex(db, [source])
    // Its words are in the index until that is merged, and no later forgetting would know of them.
    requestScrub(db)
  })
  await scrub(maintenance)
}
