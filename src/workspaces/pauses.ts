// A pause also covers what lies inside its project or resembles it. Each such folder gets a copy, which it keeps
// however it changes, and which ends with the original or when that folder is switched on.
import { dirname } from 'node:path'
import { isOpenPause, pausedFolderOf } from '../policy/exclusions.ts'
import { openPausesOf } from '../policy/restrictions.ts'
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
import { folderOf, isOnDisk, likenessOf, type Place, placeOf } from './places.ts'
import type { PausedWith } from './results.ts'
import { spellingOf } from './spelling.ts'

const pausesOfFolders = (db: Db): StoredExclusion[] => exclusionsOn(db, []).filter(({ kind }) => kind === 'pause')

export const copyFor = (hash: string, exclusion: StoredExclusion): StoredExclusion => ({
  ...exclusion,
  workspaceHash: hash,
  copiedFrom: exclusion.kind === 'pause' ? pausedFolderOf(exclusion) : null,
})

/** The copies of these pauses that a folder should have, and has not. */
function dueCopies(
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
      .some(resembles)
  return lacked.filter(({ workspaceHash }) => covers(workspaceHash!)).map((pause) => copyFor(hash, pause))
}

/** A folder that is new to the store gets those that have ended too, since backfill may bring what was said in them. */
function ownCopiesAt(db: Db, place: Place): StoredExclusion[] {
  const isNew = !folderOf(db, place)
  const pauses = pausesOfFolders(db).filter((pause) => isNew || isOpenPause(pause))
  // At a path that it has taken over, it does not share in the ending of the former folder's copies.
  const isLacked = (copy: StoredExclusion): boolean => !!place.supplants || !hasExclusion(db, copy)
  return dueCopies(db, hashOf(place.path), () => ({ ...likenessOf(db, place), path: place.path }), pauses, isLacked)
}

const storedPausesAt = (db: Db, { path, joins }: Place): StoredExclusion[] =>
  [hashOf(path), joins?.hash ?? []].flat().flatMap((hash) => openPausesOf(db, hash))

/**
 * A folder shares every open pause of those above it, whether that is their own or a copy. On this disk they may
 * themselves have moved, or only resemble the paused project, and need not be stored. Make one for each pass.
 */
function copiesFromAbove(db: Db): (hash: string, path: string) => StoredExclusion[] {
  const known = new Map<string, StoredExclusion[]>()
  function pausesAt(directory: string): StoredExclusion[] {
    if (!known.has(directory)) {
      const place = placeOf(db, directory)
      known.set(directory, [...storedPausesAt(db, place), ...ownCopiesAt(db, place)].filter(isOpenPause))
    }
    return known.get(directory)!
  }
  return (hash, path) => {
    const stored = hashesAbove(spellingOf(path).path).flatMap((outer) => openPausesOf(db, outer))
    const found = isOnDisk(path) ? [...upwardsFrom(dirname(path))].flatMap(pausesAt) : []
    return [...stored, ...found].map((pause) => copyFor(hash, pause))
  }
}

export function dueCopiesAt(db: Db, place: Place): StoredExclusion[] {
  const outer = pausesOfFolders(db).some(isOpenPause)
    ? copiesFromAbove(db)(hashOf(place.path), place.found?.root ?? place.path)
    : []
  const above = outer.filter((copy) => place.supplants ?? !hasExclusion(db, copy))
  // A folder that has moved brings its own copies, ended or not.
  const isBrought = (copy: StoredExclusion): boolean =>
    !!place.joins && hasExclusion(db, copyFor(place.joins.hash, copy))
  return [...ownCopiesAt(db, place), ...above].filter((copy) => !isBrought(copy))
}

/** Those that hold there now, whether the place has been saved or not. */
export const openPausesAt = (db: Db, place: Place): StoredExclusion[] =>
  [...storedPausesAt(db, place), ...dueCopiesAt(db, place)].filter(isOpenPause)

/** Never changes one that is there, which the user may have ended. */
export function saveCopies(db: Db, copies: StoredExclusion[]): void {
  for (const copy of copies) if (!hasExclusion(db, copy)) saveExclusion(db, copy, copy.own === 1)
}

/** Gives every stored folder the open pauses that cover it. */
export function spreadPauses(db: Db): void {
  const pauses = pausesOfFolders(db).filter(isOpenPause)
  if (pauses.length === 0) return
  const folders = allFolders(db)
  for (const folder of folders)
    saveCopies(
      db,
      dueCopies(db, folder.hash, () => folder, pauses),
    )
  const fromAbove = copiesFromAbove(db)
  for (const { hash, path } of folders) if (path !== null) saveCopies(db, fromAbove(hash, path))
}

/** Takes up what was put off while a pause was open. Call wherever one may have ended. */
export function resumeAfterPause(db: Db): void {
  releaseDeferred(db)
  const lastKey = getState<number>(db, 'queued')
  if (lastKey) enqueueMissing(db, lastKey)
}

/** For folders that have just been separated. What any of them said in another's pause stays off the record. */
export function endSharedPauses(db: Db, hashes: string[], now: number): void {
  spreadPauses(db)
  const ended = pausesOfFolders(db)
    .filter(({ workspaceHash }) => hashes.includes(workspaceHash!))
    .map((pause) => ({ ...pause, to: pause.to ?? Math.max(now, pause.from) }))
  saveCopies(
    db,
    hashes.flatMap((hash) => ended.map((pause) => copyFor(hash, pause))),
  )
  resumeAfterPause(db)
}

/** The other project that a place is off the record with, unless it has a pause of its own. */
export function pausedWith(access: ReadAccess, place: Place): PausedWith | null {
  const { db } = access
  const own = folderOf(db, place) ?? place.joins
  const originals = openPausesAt(db, place).map((pause) => findFolder(db, pausedFolderOf(pause)!))
  const [folder] = originals
  if (!folder || originals.some((original) => original?.root === own?.root)) return null
  const why = resemblanceTo({ ...likenessOf(db, place), path: place.path })(folder) ?? 'inside'
  return { label: labelsOf(access).get(mainPathOf(db, folder.hash) ?? '') ?? null, why }
}
