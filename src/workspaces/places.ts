// Which folder a directory belongs to, and which workspace. It changes nothing, so a turn can ask before any write.
import { existsSync, realpathSync } from 'node:fs'
import { isAbsolute, relative } from 'node:path'
import type { Origin } from '../model/entry.ts'
import type { Db } from '../store/db.ts'
import {
  allFolders,
  findFolder,
  type Folder,
  isRepository,
  type Likeness,
  listPaths,
  mainPathOf,
  type NamedPath,
} from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { folderOfDirectory } from '../store/sessions.ts'
import { withSlashes } from '../text/paths.ts'
import { pathFrom } from '../text/shell.ts'
import { type Checkout, checkoutOf, upwardsFrom } from './checkout.ts'
import { Repository } from './git.ts'
import { type Sighting, sightingAt } from './identity.ts'
import { type Alike, isSameFolder, movedFolder, respelledFolder, seemsSameRepository } from './matching.ts'
import { hashOfDirectory, spellingOf, UNSAVED } from './spelling.ts'

export interface Place extends NamedPath, Origin {
  /** The path that names its workspace in the store now. For a new one, it names nothing. */
  workspace: string
  /** The project's top as it is seen from here: in a linked worktree, that one's. Undefined if it is not on this disk. */
  top?: string
  found?: Sighting
  /** The store has another folder under this path. */
  supplants?: Folder
  /** For a path that is new to the store, the known folder whose workspace it belongs to. */
  joins?: Folder
}

export const isOnDisk = (path: string): boolean => isAbsolute(path) && existsSync(path)

const realPathOf = (path: string): string => (isOnDisk(path) ? realpathSync.native(path) : path)

const folderAt = (db: Db, directory: string): Folder | undefined => findFolder(db, hashOfDirectory(directory))

const formerFolderOf = (db: Db, directory: string): Folder | undefined =>
  findFolder(db, folderOfDirectory(db, hashOf(directory)) ?? '')

/** The checkout that `above` lies in, unless that ignores the directory: a project of its own may be kept there. */
function checkoutHolding(directory: string, above = directory): Checkout | undefined {
  const checkout = checkoutOf(above)
  const within = checkout && withSlashes(relative(checkout.top, directory))
  return within && Repository.at(checkout.top)?.ignores(within) ? undefined : checkout
}

/** A directory that is gone belongs where a session once found it, or to the repository that it lay in. */
function rootOfRemoved(db: Db, directory: string): string | undefined {
  for (const above of upwardsFrom(directory)) {
    if (isOnDisk(above))
      return checkoutHolding(realPathOf(above) + directory.slice(above.length), realPathOf(above))?.root
    const { path } = spellingOf(above)
    const known = formerFolderOf(db, path)
    if (known?.path && isRepository(known)) return known.path
    if (isRepository(findFolder(db, hashOf(path)))) return path
  }
  return undefined
}

/** A stored folder stays one, even if it has since come to lie in a repository, or is a submodule. */
function rootOf(db: Db, directory: string, real: string, checkout?: Checkout): string {
  const stored = (checkout?.isLinked ? [] : [directory, checkout?.top]).find((path) => path && folderAt(db, path))
  if (stored) return stored
  if (checkout) return realPathOf(checkout.root)
  return isOnDisk(real) ? real : realPathOf(rootOfRemoved(db, directory) ?? directory)
}

/** It is the very folder under another path, or the user has asked that such clones join. */
function folderJoinedBy(db: Db, path: string, found?: Sighting): Folder | undefined {
  const folders = allFolders(db)
  const respelled = respelledFolder(folders, path)
  // A forgotten workspace has no path left by which a removed worktree could be named.
  if (!found) return formerFolderOf(db, path) ?? respelled
  const { repository } = found
  const isThatRepository = respelled && (!repository || seemsSameRepository(respelled, repository))
  return (
    movedFolder(folders, found) ??
    (isThatRepository ? respelled : folders.find(({ clonesOf }) => clonesOf && clonesOf === repository?.remote))
  )
}

export function placeOf(db: Db, directory: string): Place {
  const real = realPathOf(directory)
  const checkout = isOnDisk(real) ? checkoutHolding(real) : undefined
  const root = rootOf(db, directory, real, checkout)
  const named = spellingOf(root)
  const found = isOnDisk(root) ? sightingAt(root) : undefined
  const known = folderAt(db, root)
  const supplants = known && found && !isSameFolder(known, found) ? known : undefined
  const own = supplants ? undefined : known
  const joins = own ? undefined : folderJoinedBy(db, named.path, found)
  return {
    ...named,
    top: checkout && root === realPathOf(checkout.root) ? checkout.base : found && realPathOf(root),
    found,
    supplants,
    joins,
    workspace: mainPathOf(db, (own ?? joins)?.hash ?? '') ?? (supplants ? named.path + UNSAVED : named.path),
    subfolder: (checkout && withSlashes(relative(checkout.base, real))) || null,
    branch: checkout?.branch ?? null,
  }
}

/** A stored folder, whatever lies at its path now. */
export const storedPlace = (db: Db, path: string): Place => ({
  ...spellingOf(path),
  workspace: pathOf(db, path),
  subfolder: null,
  branch: null,
})

/** Its top, or else that of another of its workspace's folders that is on this machine. */
export function topOf(db: Db, { top, workspace }: Place): string | undefined {
  if (top) return top
  const folders = [workspace, ...listPaths(db).flatMap(({ path, main }) => (main === workspace ? path : []))]
  return folders.filter(isOnDisk).map(realPathOf)[0]
}

/** The top of a directory's project, as the directory spells it and as it really is. Both have slashes. */
export function namesOfTop(directory: string, place: Place): string[] {
  const real = realPathOf(directory)
  const top = place.top ?? real
  return [pathFrom(withSlashes(directory), withSlashes(relative(real, top))), withSlashes(top)]
}

/** Undefined until a new one is saved. */
export const folderOf = (db: Db, { path, supplants }: Place): Folder | undefined =>
  supplants ? undefined : findFolder(db, hashOf(path))

/** As git says now, or else as it is stored. Of a history that is long to walk, a commit that is known will do. */
export function likenessOf(db: Db, place: Place): Likeness {
  const { firstCommit = null, remote = null } = folderOf(db, place) ?? {}
  const repository = place.found?.repository
  if (repository?.remote === undefined) return { firstCommit, remote }
  if (firstCommit && repository.commitAmong([firstCommit])) return { firstCommit, remote: repository.remote }
  const known = (): string[] => allFolders(db).flatMap((folder) => folder.firstCommit ?? [])
  return { firstCommit: repository.firstCommit ?? repository.commitAmong(known()) ?? null, remote: repository.remote }
}

export const alikeOf = (db: Db, place: Place): Alike => ({ ...likenessOf(db, place), path: place.path })

const storedWorkspaceAt = (db: Db, directory: string): string | undefined => mainPathOf(db, hashOfDirectory(directory))

/** For choosing among what is stored: a stored path means its own workspace, whatever lies there now. */
export function pathOf(db: Db, directory: string): string
export function pathOf(db: Db, directory: string | undefined): string | undefined
export function pathOf(db: Db, directory: string | undefined): string | undefined {
  if (directory === undefined) return undefined
  return storedWorkspaceAt(db, directory) ?? placeOf(db, directory).workspace
}

/** Like `placeOf`, but in the workspace that `pathOf` gives. */
export function namedPlace(db: Db, directory: string): Place {
  const place = placeOf(db, directory)
  const stored = storedWorkspaceAt(db, directory)
  const isAnother = stored !== undefined && (!!place.supplants || place.workspace !== stored)
  return isAnother ? storedPlace(db, spellingOf(directory).path) : place
}
