// Joining workspaces by hand, and undoing any join. No entry is touched: each keeps the folder that it was said in.
import type { z } from 'zod'
import { invalid, MemoryError } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import type { Indexer } from '../indexing/indexer.ts'
import type { Db } from '../store/db.ts'
import { deletePath } from '../store/erase.ts'
import {
  allFolders,
  entriesIn,
  findFolder,
  folderKeys,
  hashesWith,
  listPaths,
  savePath,
  setAnswered,
  setClonesOf,
  setJoined,
} from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { isFullPath } from '../text/paths.ts'
import type * as inputs from './inputs.ts'
import { labelOf, labelsOf, pathOfLabel, type ReadAccess } from './labels.ts'
import { isWorkspacePaused, openPausesAt } from './pauses.ts'
import { isOnDisk, namedPlace, pathOf, placeOf } from './places.ts'
import type { Move } from './results.ts'
import { joinFolders, saveFolder } from './save.ts'
import { endSharedPauses } from './shared-pauses.ts'
import { hashOfDirectory } from './spelling.ts'

type Paths = z.output<typeof inputs.move>

/** Either may be given by its label. */
const pathsOf = (access: ReadAccess, { from, to }: Paths): Paths => ({
  from: pathOfLabel(access, from),
  to: pathOfLabel(access, to),
})

export function previewMove(access: ReadAccess, given: Paths): Move {
  const { db } = access
  const paths = pathsOf(access, given)
  const labels = labelsOf(access)
  const stored = listPaths(db)
  const sideOf = (path: string): Move['from'] => ({
    path,
    label: labelOf(access, path),
    entries: entriesIn(stored, path),
    excluded: isWorkspacePaused(db, path),
    exists: isOnDisk(path),
  })
  const from = sideOf(pathOf(db, paths.from))
  if (!labels.has(from.path))
    throw new MemoryError('not_found', ofField('from', message('noWorkspace', { path: paths.from })))
  if (!labels.has(paths.to) && !isFullPath(paths.to))
    throw new MemoryError('not_found', ofField('to', message('noWorkspace', { path: paths.to })))
  const place = placeOf(db, paths.to)
  if (place.path === namedPlace(db, paths.from).path && !place.supplants)
    throw invalid(ofField('to', message('sameWorkspace')))
  // A new path that would join `from` by itself is named as it is.
  const to = sideOf(labels.has(place.path) ? pathOf(db, place.path) : place.path)
  return { from, to, excluded: from.excluded || to.excluded || openPausesAt(db, place).length > 0 }
}

/** Doing it twice equals once. */
export async function moveWorkspace(access: ReadAccess & { indexer: Indexer }, given: Paths): Promise<Move> {
  const { db, indexer } = access
  const paths = pathsOf(access, given)
  const move = previewMove(access, paths)
  const mayCorrect = await db.write(() => {
    const place = placeOf(db, paths.to)
    saveFolder(db, place)
    savePath(db, place)
    return joinFolders(db, hashOf(move.from.path), hashOf(place.path), true)
  })
  if (mayCorrect) await indexer.startAfresh()
  return move
}

/** Detaches a folder, with those that were joined to it. If it is the root, it leaves alone and the others stay together. */
export const separateFolder = (db: Db, path: string): Promise<void> =>
  db.write(() => {
    const folder = findFolder(db, hashOfDirectory(path))
    const [first, ...others] = folder?.joined
      ? [folder]
      : allFolders(db).filter(({ joined }) => joined === folder?.hash)
    if (!first) throw new MemoryError('not_found', ofField('path', message('notJoined', { path })))
    const together = hashesWith(db, first.hash)
    setJoined(db, first.hash, null)
    for (const { hash } of [first, folder!]) setAnswered(db, hash)
    for (const { hash, automatic } of others) setJoined(db, hash, first.hash, !!automatic && !!first.automatic)
    endSharedPauses(db, together, Date.now())
    // A path that was mistyped leaves no empty workspace behind.
    const parted = [first.path, folder!.path, findFolder(db, first.joined ?? '')?.path]
    for (const stored of listPaths(db).filter((one) => parted.includes(one.path) && one.entries === 0))
      if (!isOnDisk(stored.path) && folderKeys(db, stored.path).length === 1) deletePath(db, stored.path)
  })

/** Says that a join which format 4 made by itself is right. */
export const confirmJoin = (db: Db, path: string): Promise<void> =>
  db.write(() => {
    const folder = findFolder(db, hashOfDirectory(path))
    if (!folder?.joined) throw new MemoryError('not_found', ofField('path', message('notJoined', { path })))
    setJoined(db, folder.hash, folder.joined)
  })

/** New clones of a workspace's remote are then only offered the join again. */
export const stopTakingClones = (db: Db, workspace: string): Promise<void> =>
  db.write(() => setClonesOf(db, findFolder(db, hashOf(pathOf(db, workspace)))?.root ?? '', null))
