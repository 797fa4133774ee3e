// A pause that an import brings may cover what this store has taken in meanwhile, as backfill does after a store is lost.
import { reindexAround } from '../indexing/lists.ts'
import { type Exclusion, PAUSE_ACT, reachOver } from '../model/act.ts'
import type { Entry } from '../model/entry.ts'
import { restrictionsAt, wasOffRecord } from '../policy/restrictions.ts'
import { escapesPauses } from '../policy/withholding.ts'
import { findAct, newAct, saveAct, saveReach } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { pagesAfter } from '../store/entries.ts'
import { beginsTurn } from '../store/exchanges.ts'
import { beginOffTurn } from '../store/exclusions.ts'
import { exclusionId, hashOf } from '../store/ids.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { wholeOf } from '../text/spans.ts'

const STEP = { entries: 500, chars: 500_000 }

function hide(db: Db, id: string, entries: Entry[]): void {
  if (!findAct(db, id)) saveAct(db, { ...newAct(Date.now()), id, mark: 'neverInject', ref: entries[0]!.ref })
  for (const entry of entries) saveReach(db, reachOver(id, entry.key, wholeOf(entry)))
}

/**
 * Hides what these pauses cover, as one act that can be undone or erased. `isHeld` says whether the file has an entry, and
 * so its writer held that in spite of them. Gives the act's id and how many it hid.
 */
export async function hideWhatPausesCover(
  { db, background }: Maintenance,
  pauses: Exclusion[],
  lastKey: number,
  isHeld: (entry: Entry) => boolean,
): Promise<{ act: string; count: number }> {
  const act = PAUSE_ACT + hashOf(pauses.map(exclusionId).join())
  const from = Math.min(...pauses.map((pause) => pause.from))
  const starts = new Set(pauses.map((pause) => pause.from))
  function isCovered(entry: Entry, isRequest: boolean): boolean {
    if (isHeld(entry) || escapesPauses(entry)) return false
    // A pause's copies have its start.
    const brought = restrictionsAt(db, entry, (one) => starts.has(one.from))
    return [restrictionsAt(db, entry), brought].every((places) => wasOffRecord(db, places, entry, isRequest))
  }
  // A request takes its whole turn off the record, as it would have on arrival.
  for (const page of pagesAfter(db, 0, STEP, { from, lastKey, source: 'user' })) {
    const requests = page.filter((entry) => isCovered(entry, true))
    if (requests.length > 0)
      await db.write(() => {
        for (const { session, time } of requests) beginOffTurn(db, session!, time)
      })
    await background.yield()
  }
  let count = 0
  for (const page of pagesAfter(db, 0, STEP, { from, lastKey })) {
    const covered = page.filter((entry) => isCovered(entry, beginsTurn(db, entry.key)))
    if (covered.length > 0) await db.write(() => hide(db, act, covered))
    count += covered.length
    await background.yield()
  }
  if (count > 0) await db.write(() => reindexAround(db, findAct(db, act)!))
  return { act, count }
}
