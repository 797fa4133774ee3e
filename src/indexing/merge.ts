// An index grows in segments, and each look-up visits them all.
import type { Background } from '../runtime/background.ts'
import type { Db } from '../store/db.ts'
import { lastKey } from '../store/entries.ts'
import { getState, setState } from '../store/settings.ts'
import { INDEXES, mergeStep } from '../store/word-index.ts'

/** A merge rewrites everything, so it waits until the store has grown by this factor. */
const GROWTH = 1.2
const LEAST_ENTRIES = 2000

export async function mergeIndexes(db: Db, background: Background): Promise<void> {
  const last = lastKey(db)
  for (const index of INDEXES) {
    for (let first = true; await db.writeUnsynced(() => mergeStep(db, index, first)); first = false)
      await background.yield()
  }
  await db.writeUnsynced(() => setState(db, 'merged', last))
}

export const isMergeDue = (db: Db): boolean =>
  lastKey(db) > Math.max(LEAST_ENTRIES, GROWTH * (getState<number>(db, 'merged') ?? 0))
