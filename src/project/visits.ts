// What the user had seen of a project when they last looked at its page.
import { catalogueOf } from '../brief/catalogue.ts'
import type { Db } from '../store/db.ts'
import { lastKey } from '../store/entries.ts'
import { hashOf } from '../store/ids.ts'
import { getState, setState } from '../store/settings.ts'

/** Looks that are closer together than this are one visit. */
const VISIT_MS = 30 * 60_000

export interface Visit {
  edition: number
  lastKey: number
}

type Visits = Record<string, { before: Visit; latest: Visit; time: number }>

const visitsOf = (db: Db): Visits => getState(db, 'visits') ?? {}

/** The one before the visit in hand; undefined until there has been one. */
export function lastVisit(db: Db, workspace: string): Visit | undefined {
  const known = visitsOf(db)[hashOf(workspace)]
  return known && (Date.now() - known.time > VISIT_MS ? known.latest : known.before)
}

export const noteVisit = (db: Db, workspace: string): Promise<void> =>
  db.writeUnsynced(() => {
    const latest = { edition: catalogueOf(db, workspace).edition, lastKey: lastKey(db) }
    const visit = { before: lastVisit(db, workspace) ?? latest, latest, time: Date.now() }
    setState(db, 'visits', { ...visitsOf(db), [hashOf(workspace)]: visit } satisfies Visits)
  })
