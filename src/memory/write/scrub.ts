// Deleted rows linger in the word index and the write-ahead log. A scrub rewrites the one and empties the other.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { MemoryError } from '../../errors.ts'
import type { Db } from '../../store/db.ts'
import { mergeStep, truncateLog } from '../../store/erase.ts'
import { getState, setState } from '../../store/settings.ts'
import { INDEXES } from '../../store/word-index.ts'
import type { Core } from '../core.ts'

const TRUNCATE_TRIES = 10

interface Debt {
  /** Tells this erasure from one that comes while it is being scrubbed. */
  id: string
  merged: boolean
}

/** Recorded with the deletion, so that a crash cannot skip the scrub. */
export const oweScrub = (db: Db): void => setState(db, 'scrub', { id: randomUUID(), merged: false } satisfies Debt)

async function payDebt({ db, background }: Core): Promise<void> {
  for (let debt; (debt = getState<Debt>(db, 'scrub'));) {
    const { id, merged } = debt
    const settle = (next?: Debt): Promise<void> =>
      db.write(() => {
        if (getState<Debt>(db, 'scrub')?.id === id) setState(db, 'scrub', next)
      })
    if (!merged) {
      for (const index of INDEXES) {
        for (let first = true; await db.write(() => mergeStep(db, index, first)); first = false)
          await background.breathe()
      }
      await settle({ id, merged: true })
      continue
    }
    for (let tries = 1; !truncateLog(db); tries++) {
      if (tries === TRUNCATE_TRIES) {
        throw new MemoryError(
          'busy',
          'Forgotten text is still in the write-ahead log, which another process is reading.',
        )
      }
      await sleep(50)
    }
    await settle()
  }
}

/** Finishes any scrub that is owed, trying until it succeeds. */
export function scrubLater(core: Core): void {
  // Begun with nothing owed, it would chase the next erasure, merging the whole index again after each of its steps.
  if (getState(core.db, 'scrub')) core.background.start('scrub', 'scrub', () => payDebt(core), 1000)
}

/** False if it could not be finished now; it then goes on in the background, and shows as a problem. */
export async function scrub(core: Core): Promise<boolean> {
  try {
    await payDebt(core)
    core.background.clear('scrub')
    return true
  } catch (error) {
    core.background.report('scrub', 'scrub', error)
    scrubLater(core)
    return false
  }
}
