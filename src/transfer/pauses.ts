// A pause that an import brings may cover what this store has taken in meanwhile, as backfill does after a store is lost.
import { reindexAround } from '../indexing/lists.ts'
import { type Exclusion, PAUSE_ACT } from '../model/act.ts'
import type { Entry } from '../model/entry.ts'
import { wasPaused } from '../policy/exclusions.ts'
import { isOfOffTurn, restrictionsOn } from '../policy/restrictions.ts'
import { isUsersOwn } from '../policy/withholding.ts'
import { findAct, newAct, saveAct, saveReach } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { pagesAfter } from '../store/entries.ts'
import { beginsTurn } from '../store/exchanges.ts'
import { beginOffTurn } from '../store/exclusions.ts'
import { exclusionId, hashOf } from '../store/ids.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { findSession } from '../store/sessions.ts'
import { wholeOf } from '../text/spans.ts'

const STEP = { entries: 500, chars: 500_000 }

function hide(db: Db, id: string, entries: Entry[]): void {
  if (!findAct(db, id)) saveAct(db, { ...newAct(Date.now()), id, mark: 'neverInject', ref: entries[0]!.ref })
  for (const entry of entries)
    saveReach(db, {
      ...wholeOf(entry),
      entry: entry.key,
      act: id,
      original: false,
      ticked: true,
      value: null,
      changedAt: 0,
    })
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
  const mayCover = (entry: Entry): boolean => !isHeld(entry) && !(entry.note && isUsersOwn(entry))
  function isInPause(entry: Entry): boolean {
    const session = findSession(db, entry.session ?? '')
    const all = restrictionsOn(db, session, entry.folder && hashOf(entry.folder))
    // A pause's copies have its start.
    const brought = restrictionsOn(db, session, entry.folder && hashOf(entry.folder), (one) => starts.has(one.from))
    return wasPaused(all, entry.time) && wasPaused(brought, entry.time)
  }
  // A request takes its whole turn off the record, as it would have on arrival.
  for (const page of pagesAfter(db, 0, STEP, { from, lastKey, source: 'user' })) {
    const requests = page.filter((entry) => mayCover(entry) && isInPause(entry))
    if (requests.length > 0)
      await db.write(() => {
        for (const { session, time } of requests) beginOffTurn(db, session!, time)
      })
    await background.yield()
  }
  const isCovered = (entry: Entry): boolean =>
    mayCover(entry) &&
    (isInPause(entry) ||
      (entry.session !== null && isOfOffTurn(db, entry.session, entry.time) && !beginsTurn(db, entry.key)))
  let count = 0
  for (const page of pagesAfter(db, 0, STEP, { from, lastKey })) {
    const covered = page.filter(isCovered)
    if (covered.length > 0) await db.write(() => hide(db, act, covered))
    count += covered.length
    await background.yield()
  }
  if (count > 0) await db.write(() => reindexAround(db, findAct(db, act)!))
  return { act, count }
}
