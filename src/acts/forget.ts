import { randomUUID } from 'node:crypto'
import { chunked } from '../model/lists.ts'
import { idsOf, isForgottenEntry } from '../policy/admission.ts'
import { forgetsWorkspace, SOURCE_OF_RECEIPTS, takesSource, takesTitle } from '../policy/exclusions.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { deleteEntries, deletePath, deleteReceipts, eraseTitles, idsAfter } from '../store/erase.ts'
import { addForgotten, exclusionsOn, saveExclusion } from '../store/exclusions.ts'
import { factsRestingOn } from '../store/facts.ts'
import type { Filter } from '../store/filter.ts'
import { hashesWith, listPaths } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { owedScrub, requestScrub } from '../store/scrub.ts'
import { allSettings, getState, setState } from '../store/settings.ts'
import { noticeOfForgetting } from '../wording/forgetting.ts'
import { eraseForgottenPhrases, losesPhrase } from './phrases.ts'
import type { Forgotten } from './results.ts'
import { cutOut, erasing } from './rewrite.ts'
import { scrub, startScrub } from './scrub.ts'
import { parseAsOf, type Selection } from './selection.ts'
import { eraseDerivedText } from './side-text.ts'
import { takeOut } from './take-out.ts'

const STEP = { erased: 100, scanned: 2000 }

function erase(db: Db, keys: number[]): Promise<number> {
  return db.write(() => {
    const entries = entriesByKey(db, keys)
    for (const id of entries.flatMap(idsOf)) addForgotten(db, hashOf(id))
    const takesPhrase = (phrase: string): boolean => entries.some((entry) => losesPhrase(entry, phrase))
    takeOut(db, { entries, facts: factsRestingOn(db, keys), takesPhrase }, () => deleteEntries(db, entries))
    return entries.length
  })
}

/** DSH's logs and other machines may hold more of a range than was ever stored here. */
function excludeRange(db: Db, range: Filter, { session: named, asOf }: Selection): void {
  const session = named ?? null
  const { workspace, source, from = 0, to = Infinity } = range
  const until = Math.min(to, Date.now() + 1, parseAsOf(asOf).time + 1)
  for (const workspaceHash of workspace === undefined ? [null] : hashesWith(db, hashOf(workspace)))
    saveExclusion(db, { kind: 'forgotten', session, workspaceHash, source, from, to: until }, true)
}

/** A forgotten workspace's paths and label go with its last entry. */
function deleteEmptiedWorkspaces(db: Db): void {
  const exclusions = exclusionsOn(db, [])
  const wasForgotten = (path: string): boolean => exclusions.some((one) => forgetsWorkspace(one, hashOf(path)))
  const paths = listPaths(db)
  const inUse = new Set(paths.flatMap(({ main, entries }) => (entries > 0 ? main : [])))
  const mains = new Map(paths.map(({ path, main }) => [path, main]))
  const labelled = allSettings(db).flatMap(({ kind, id }) => (kind === 'label' ? [id] : []))
  for (const path of new Set([...mains.keys(), ...labelled])) {
    if (inUse.has(mains.get(path) ?? path) || !wasForgotten(path)) continue
    deletePath(db, path)
    requestScrub(db)
  }
}

/** Returns how many entries now have a gap. */
function erasePassages(db: Db, selection: Selection): number {
  const passages = selection.passages()
  for (const { entry, spans } of passages) cutOut(db, entry, erasing(entry, spans), 'person')
  return passages.length
}

/** Erases the selection. With `awaitsScrub` it also waits for the files to be rewritten; otherwise `scrubbed` is false. */
export function forget(maintenance: Maintenance, selection: Selection, awaitsScrub: boolean): Promise<Forgotten> {
  const { db, background } = maintenance
  const { session, containing } = selection
  const range = selection.range?.()
  return background.track('forget', selection.count(), async (advance) => {
    if (range) await db.write(() => excludeRange(db, range, selection))
    let erased = await db.write(() => erasePassages(db, selection))
    for (let keys; (keys = selection.keys(STEP.erased)).length > 0; await advance(keys.length))
      erased += await erase(db, keys)
    if (range && takesSource(range, SOURCE_OF_RECEIPTS)) {
      await db.write(() => {
        deleteReceipts(db, { ...selection.range!(), source: undefined, lastKey: undefined })
        if (range.workspace) deleteEmptiedWorkspaces(db)
        requestScrub(db)
      })
    }
    if (range && session && !range.from && takesTitle(range)) await db.write(() => eraseTitles(db, [session]))
    if (containing) await db.write(() => eraseDerivedText(db, containing.has, containing.within))
    if (!awaitsScrub) {
      await eraseForgottenPhrases(maintenance)
      startScrub(maintenance)
      return { erased, scrubbed: false, notice: noticeOfForgetting(false) }
    }
    const scrubbed = await scrub(maintenance)
    return { erased, scrubbed, notice: noticeOfForgetting(!scrubbed) }
  })
}

/** Call in the transaction that takes in another store's forgetting, so that no interruption can skip the sweep. */
export const requestSweep = (db: Db): void => setState(db, 'sweep', randomUUID())

/** Whether a forgetting has been left unfinished, by this process or another. */
export const isSweepOwed = (db: Db): boolean => !!(getState(db, 'sweep') ?? owedScrub(db))

/** Erases what is still stored though it is recorded as forgotten, and finishes any scrub. Returns how many it erased. */
export async function sweep(maintenance: Maintenance): Promise<number> {
  const { db, background } = maintenance
  let erased = 0
  for (let request; (request = getState<string>(db, 'sweep'));) {
    for (
      let page = idsAfter(db, 0, STEP.scanned);
      page.length > 0;
      page = idsAfter(db, page.at(-1)!.key, STEP.scanned)
    ) {
      const keys = page.filter((entry) => isForgottenEntry(db, entry)).map(({ key }) => key)
      for (const step of chunked(keys, STEP.erased)) {
        erased += await erase(db, step)
        await background.yield()
      }
      await background.yield()
    }
    const finished = request
    await db.write(() => {
      deleteEmptiedWorkspaces(db)
      if (getState(db, 'sweep') === finished) setState(db, 'sweep', undefined)
    })
  }
  await eraseForgottenPhrases(maintenance)
  await scrub(maintenance)
  return erased
}
