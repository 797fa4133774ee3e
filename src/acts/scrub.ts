// Deleted rows linger in the word index, in pages and in the write-ahead log. A scrub rewrites the first two and empties the log.
import { setTimeout as sleep } from 'node:timers/promises'
import pRetry from 'p-retry'
import { MemoryError, reasonOf } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { mergeIndexes } from '../indexing/merge.ts'
import type { Db } from '../store/db.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { tryScrubLock } from '../store/scrub-lock.ts'
import { emptyLog, owedScrub, requireRoomToVacuum, vacuum } from '../store/scrub.ts'
import { setState } from '../store/settings.ts'
import { eraseForgottenPhrases } from './phrases.ts'

const LOCK_POLL_MS = 100

function requireEmptyLog(db: Db): Promise<void> {
  const attempt = async (): Promise<void> => {
    if (!(await emptyLog(db))) throw new MemoryError('busy', message('logInUse'))
  }
  return pRetry(attempt, { retries: 9, minTimeout: 50, factor: 1, maxRetryTime: 1000 })
}

async function rewrite({ db, background }: Maintenance): Promise<void> {
  // While another connection reads, all that is written would stay in the log.
  await requireEmptyLog(db)
  requireRoomToVacuum(db)
  // The first may only finish a merge that began before the erasure, and had copied its terms already.
  await mergeIndexes(db, background)
  await mergeIndexes(db, background)
  await requireEmptyLog(db)
  await vacuum(db)
}

async function holdingScrubLock({ db, background }: Maintenance, work: () => Promise<void>): Promise<void> {
  let release
  for (; !(release = tryScrubLock(db.file)); await background.yield()) await sleep(LOCK_POLL_MS)
  db.isScrubbing = true
  try {
    await work()
  } finally {
    db.isScrubbing = false
    release()
  }
}

async function scrubPending(maintenance: Maintenance): Promise<void> {
  const { db } = maintenance
  if (!owedScrub(db)) return
  await holdingScrubLock(maintenance, async () => {
    await eraseForgottenPhrases(maintenance)
    for (let owed; (owed = owedScrub(db));) {
      const { id, merged } = owed
      await (merged ? requireEmptyLog(db) : rewrite(maintenance))
      await db.writeUnsynced(() => {
        if (owedScrub(db)?.id === id) setState(db, 'scrub', merged ? undefined : { id, merged: true })
      })
    }
  })
}

/** The scrub in hand takes in the erasures that come meanwhile. */
const finishScrub = (maintenance: Maintenance): Promise<void> =>
  maintenance.background.inTurn('scrub', () => scrubPending(maintenance))

/** It is tried until it succeeds, and a failure shows as a problem meanwhile. */
export const startScrub = (maintenance: Maintenance): void =>
  maintenance.background.start('scrub', 'scrub', () => finishScrub(maintenance))

/** False if it could not be finished now; it then goes on in the background, and shows as a problem. */
export async function scrub(maintenance: Maintenance): Promise<boolean> {
  const { background } = maintenance
  try {
    await finishScrub(maintenance)
    background.problems.clear('scrub')
    return true
  } catch (error) {
    background.problems.report('scrub', reasonOf(error))
    startScrub(maintenance)
    return false
  }
}
