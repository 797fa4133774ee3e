// A pause also covers what lies inside its project or resembles it. Each such folder gets a copy, which it keeps
// however it changes, and which ends with the original or when that folder is switched on.
import { dirname } from 'node:path'
import type { Entry } from '../model/entry.ts'
import { isOpenPause, isPaused, pausedFolderOf } from '../policy/exclusions.ts'
import { pausesOf, restrictionsAt } from '../policy/restrictions.ts'
import type { Db } from '../store/db.ts'
import { exclusionsOn, hasExclusion, saveExclusion, type StoredExclusion } from '../store/exclusions.ts'
import { allFolders, findFolder, hashesWith, mainPathOf } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { releaseDeferred } from '../store/sessions.ts'
import { getState } from '../store/settings.ts'
import { enqueueMissing } from '../store/vectors.ts'
import { upwardsFrom } from './checkout.ts'
import { labelsOf, type ReadAccess } from './labels.ts'
import { type Alike, hashesAbove, resemblanceTo } from './matching.ts'
import { alikeOf, folderOf, isOnDisk, type Place, placeOf, storedPlace } from './places.ts'
import type { PausedWith } from './results.ts'

export const pausesOfFolders = (db: Db): StoredExclusion[] =>
  exclusionsOn(db, []).filter(({ kind }) => kind === 'pause')

const openPauses = (db: Db): StoredExclusion[] => pausesOfFolders(db).filter(isOpenPause)

export const copyFor = (hash: string, exclusion: StoredExclusion): StoredExclusion => ({
  ...exclusion,
  workspaceHash: hash,
  copiedFrom: exclusion.kind === 'pause' ? pausedFolderOf(exclusion) : null,
})

/** The copies that a folder lacks of those pauses whose project it resembles. Lying inside one is for `copiesFromAbove`. */
function copiesOfAlike(
  db: Db,
  hash: string,
  own: () => Alike,
  pauses: StoredExclusion[],
  isLacked = (copy: StoredExclusion): boolean => !hasExclusion(db, copy),
): StoredExclusion[] {
  const lacked = pauses.filter((pause) => !pause.copiedFrom && isLacked(copyFor(hash, pause)))
  if (lacked.length === 0) return []
  const resembles = resemblanceTo(own())
  const fellows = hashesWith(db, hash)
  const covers = (paused: string): boolean =>
    !fellows.includes(paused) &&
    hashesWith(db, paused)
      .flatMap((member) => findFolder(db, member) ?? [])
      .some((member) => (resembles(member) ?? 'inside') !== 'inside')
  return lacked.filter(({ workspaceHash }) => covers(workspaceHash!)).map((pause) => copyFor(hash, pause))
}

function ownCopiesAt(db: Db, place: Place, pauses: StoredExclusion[]): StoredExclusion[] {
  // At a path that it has taken over, it does not share in the ending of the former folder's copies.
  const isLacked = (copy: StoredExclusion): boolean => !!place.supplants || !hasExclusion(db, copy)
  return copiesOfAlike(db, hashOf(place.path), () => alikeOf(db, place), pauses, isLacked)
}

const storedPausesAt = (db: Db, { path, joins }: Place, pauses: StoredExclusion[]): StoredExclusion[] =>
  [hashOf(path), joins?.hash ?? []].flat().flatMap((hash) => pausesOf(db, hash, pauses))

/**
 * A folder shares the pauses of those above it, whether they are their own or copies. Above its `root` on this disk
 * they may themselves have moved, or only resemble the paused project, and need not be stored. Make one for each pass.
 */
function copiesFromAbove(db: Db, pauses: StoredExclusion[]): (path: string, root?: string) => StoredExclusion[] {
  const known = new Map<string, StoredExclusion[]>()
  function pausesAt(directory: string): StoredExclusion[] {
    if (!known.has(directory)) {
      const place = placeOf(db, directory)
      known.set(directory, [...storedPausesAt(db, place, pauses), ...ownCopiesAt(db, place, pauses)])
    }
    return known.get(directory)!
  }
  return (path, root) => {
    const stored = hashesAbove(path).flatMap((outer) => pausesOf(db, outer, pauses))
    const found = root ? [...upwardsFrom(dirname(root))].flatMap(pausesAt) : []
    return [...stored, ...found].map((pause) => copyFor(hashOf(path), pause))
  }
}

/** A folder that is new to the store gets those that have ended too, since backfill may bring what was said in them. */
export function dueCopiesAt(db: Db, place: Place): StoredExclusion[] {
  const pauses = folderOf(db, place) ? openPauses(db) : pausesOfFolders(db)
  if (pauses.length === 0) return []
  const outer = copiesFromAbove(db, pauses)(place.path, place.found?.root)
  const above = outer.filter((copy) => place.supplants ?? !hasExclusion(db, copy))
  // A folder that has moved brings its own copies, ended or not.
  const isBrought = (copy: StoredExclusion): boolean =>
    !!place.joins && hasExclusion(db, copyFor(place.joins.hash, copy))
  // Of several copies of one pause the first is saved, so the longest comes first.
  return [...ownCopiesAt(db, place, pauses), ...above]
    .filter((copy) => !isBrought(copy))
    .sort((a, b) => (b.to ?? Number.MAX_VALUE) - (a.to ?? Number.MAX_VALUE))
}

/** Those that hold there now, whether the place has been saved or not. */
export function openPausesAt(db: Db, place: Place): StoredExclusion[] {
  const open = openPauses(db)
  return open.length > 0 ? [...storedPausesAt(db, place, open), ...dueCopiesAt(db, place).filter(isOpenPause)] : []
}

export const isWorkspacePaused = (db: Db, path: string): boolean => openPausesAt(db, storedPlace(db, path)).length > 0

/** Whether a pause holds now where an entry was said. Nothing from there is sent to any model meanwhile. */
export const isPausedAt = (db: Db, { session, workspace }: Pick<Entry, 'session' | 'workspace'>): boolean =>
  restrictionsAt(db, { session, folder: workspace }).some(isPaused) ||
  (workspace !== null && isWorkspacePaused(db, workspace))

/** Never changes one that is there, which the user may have ended. */
export function saveCopies(db: Db, copies: StoredExclusion[]): void {
  for (const copy of copies) if (!hasExclusion(db, copy)) saveExclusion(db, copy, copy.own === 1)
}

/** Gives every stored folder the open pauses that cover it. The disk is asked about those that `looksAt` takes. */
export function spreadPauses(db: Db, looksAt: (path: string) => boolean = isOnDisk): void {
  const pauses = openPauses(db)
  if (pauses.length === 0) return
  const folders = allFolders(db)
  for (const folder of folders)
    saveCopies(
      db,
      copiesOfAlike(db, folder.hash, () => folder, pauses),
    )
  const fromAbove = copiesFromAbove(db, openPauses(db))
  for (const { path } of folders) if (path !== null) saveCopies(db, fromAbove(path, looksAt(path) ? path : undefined))
}

/** Takes up what was put off while a pause was open. Call wherever one may have ended. */
export function resumeAfterPause(db: Db): void {
  releaseDeferred(db)
  const lastKey = getState<number>(db, 'queued')
  if (lastKey) enqueueMissing(db, lastKey)
}

/** The other project that a place is off the record with, unless it has a pause of its own. */
export function pausedWith(access: ReadAccess, place: Place): PausedWith | null {
  const { db } = access
  const own = folderOf(db, place) ?? place.joins
  const originals = openPausesAt(db, place).map((pause) => findFolder(db, pausedFolderOf(pause)!))
  const [folder] = originals
  if (!folder || originals.some((original) => original?.root === own?.root)) return null
  const why = resemblanceTo(alikeOf(db, place))(folder) ?? 'inside'
  return { label: labelsOf(access).get(mainPathOf(db, folder.hash) ?? '') ?? null, why }
}
