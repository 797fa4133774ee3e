// Deleted rows linger in the word index, in pages and in the write-ahead log. A scrub rewrites the first two and empties the log.
import { randomUUID } from 'node:crypto'
import pRetry from 'p-retry'
import type { Background } from '../background.ts'
import { MemoryError, reasonOf } from '../errors.ts'
import { mergeIndexes } from '../indexing/merge.ts'
import { message } from '../messages/message.ts'
import type { Db } from '../store/db.ts'
import { eraseTitles } from '../store/erase.ts'
import { allSessions } from '../store/sessions.ts'
import { getState, setState } from '../store/settings.ts'
import { vacuum } from '../store/vacuum.ts'

export interface Maintenance {
  db: Db
  background: Background
}

interface PendingScrub {
  /** Tells this erasure from one that comes while it is being scrubbed. */
  id: string
  merged: boolean
}

/** Recorded with the deletion, so that a crash cannot skip the scrub. */
export const requestScrub = (db: Db): void =>
  setState(db, 'scrub', { id: randomUUID(), merged: false } satisfies PendingScrub)

export function eraseTitlesWhere(db: Db, matches: (title: string, session: string) => boolean): void {
  const sessions = allSessions(db).flatMap(({ id, title }) => (title !== null && matches(title, id) ? id : []))
  eraseTitles(db, sessions)
  if (sessions.length > 0) requestScrub(db)
}

async function rewrite({ db, background }: Maintenance): Promise<void> {
  // The first may only finish a merge that began before the erasure, and had copied its terms already.
  await mergeIndexes(db, background)
  await mergeIndexes(db, background)
  // First, so that a vacuum that fails for want of room leaves no more than it must.
  db.truncateLog()
  await vacuum(db)
}

function emptyLog(db: Db): Promise<void> {
  const attempt = (): void => {
    if (db.truncateLog()) return
    throw new MemoryError('busy', message('logInUse'))
  }
  return pRetry(attempt, { retries: 9, minTimeout: 50, factor: 1 })
}

async function scrubPending(maintenance: Maintenance): Promise<void> {
  const { db } = maintenance
  for (let pending; (pending = getState<PendingScrub>(db, 'scrub'));) {
    const { id, merged } = pending
    await (merged ? emptyLog(db) : rewrite(maintenance))
    await db.writeUnsynced(() => {
      if (getState<PendingScrub>(db, 'scrub')?.id === id)
        setState(db, 'scrub', merged ? undefined : { id, merged: true })
    })
  }
}

/** The scrub in hand takes in the erasures that come meanwhile. */
const finishScrub = (maintenance: Maintenance): Promise<void> =>
  maintenance.background.inTurn('scrub', () => scrubPending(maintenance))

/** False if it could not be finished now; it then goes on in the background, and shows as a problem. */
export async function scrub(maintenance: Maintenance): Promise<boolean> {
  const { background } = maintenance
  try {
    await finishScrub(maintenance)
    background.problems.clear('scrub')
    return true
  } catch (error) {
    background.problems.report('scrub', reasonOf(error))
    background.start('scrub', 'scrub', () => finishScrub(maintenance))
    return false
  }
}
