// Which folder a directory belongs to, and which workspace. It changes nothing, so a turn can ask before any write.
import { existsSync, realpathSync } from 'node:fs'
import { isAbsolute, posix, relative } from 'node:path'
import type { Origin } from '../model.ts'
import type { Db } from '../store/db.ts'
import { allFolders, findFolder, type Folder, mainPathOf, type NamedPath } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { folderOfDirectory } from '../store/sessions.ts'
import { isWindowsPath } from '../text/paths.ts'
import { type Checkout, checkoutOf, upwardsFrom } from './checkout.ts'
import { Repository } from './git.ts'
import { divergedIn, isSameRepository, type Kin, kinOf, pausedKinOf, returningTo } from './matching.ts'

/** The workspace of sessions that have no directory, so that they share nothing with any other. */
export const NO_DIRECTORY = '(no directory)'

export interface Place extends NamedPath, Origin, Kin {
  /** The path that names its workspace in the store now. For a new one, it names nothing. */
  workspace: string
  repository?: Repository
  /** The store has another repository under this path. */
  supplants?: Folder
  /** Folders that must leave its workspace. */
  diverged?: Folder[]
}

/** One spelling for a path, without looking at the disk. */
export function spellingOf(directory: string): NamedPath {
  const root = directory.replace(/^\\\\\?\\(UNC\\)?/, (_, unc) => (unc ? '\\\\' : ''))
  const isWindows = isWindowsPath(root)
  const slashed = isWindows ? root.replaceAll('\\', '/') : root
  const spelled = (slashed.startsWith('//') ? '/' : '') + posix.normalize(slashed).replace(/(?<=.)\/$/, '')
  return { path: isWindows ? spelled.toLowerCase() : spelled, name: posix.basename(spelled) || spelled }
}

export const isOnDisk = (path: string): boolean => isAbsolute(path) && existsSync(path)

const realPathOf = (path: string): string => (isOnDisk(path) ? realpathSync.native(path) : path)

const folderAt = (db: Db, directory: string): Folder | undefined => findFolder(db, hashOf(spellingOf(directory).path))

const formerFolderOf = (db: Db, directory: string): Folder | undefined =>
  findFolder(db, folderOfDirectory(db, hashOf(directory)) ?? '')

/** A directory that is gone belongs where a session once found it, or to the repository that it lay in. */
function rootOfRemoved(db: Db, directory: string): string | undefined {
  for (const above of upwardsFrom(directory)) {
    if (isOnDisk(above)) return checkoutOf(realPathOf(above))?.root
    const { path } = spellingOf(above)
    const known = formerFolderOf(db, path)
    if (known?.path && known.remote !== null) return known.path
    if ((findFolder(db, hashOf(path))?.remote ?? null) !== null) return path
  }
  return undefined
}

/** A stored folder stays one, even if it has since come to lie in a repository, or is a submodule. */
function rootOf(db: Db, directory: string, real: string, checkout?: Checkout): string {
  const stored = (checkout?.isLinked ? [] : [directory, checkout?.top]).find((path) => path && folderAt(db, path))
  return stored ?? realPathOf(checkout?.root ?? (isOnDisk(real) ? real : (rootOfRemoved(db, directory) ?? directory)))
}

export function placeOf(db: Db, directory: string): Place {
  const real = realPathOf(directory)
  const checkout = isOnDisk(real) ? checkoutOf(real) : undefined
  const root = rootOf(db, directory, real, checkout)
  const named = spellingOf(root)
  const repository = isOnDisk(root) ? Repository.at(root) : undefined
  const known = folderAt(db, root)
  const isAnother = (folder: Folder): boolean =>
    repository ? !isSameRepository(folder, repository) : folder.remote !== null && isOnDisk(root)
  const supplants = known && isAnother(known) ? known : undefined
  const own = supplants ? undefined : known
  // A forgotten workspace has no path left by which a removed worktree could be named.
  const former = own || isOnDisk(root) ? undefined : formerFolderOf(db, named.path)
  const returning = own?.remote === null && repository ? returningTo(db, own, repository) : undefined
  const joins = own ? returning : (former ?? kinOf(db, named.path, repository))
  const member = joins ?? own
  return {
    ...named,
    joins,
    follows: own ? undefined : (joins ?? (repository && pausedKinOf(db, repository))),
    repository,
    supplants,
    diverged: member && divergedIn(db, member.root),
    workspace: mainPathOf(db, member?.hash ?? '') ?? (supplants ? `${named.path}#` : named.path),
    subfolder: (checkout && relative(checkout.base, real).replaceAll('\\', '/')) || null,
    branch: checkout?.branch ?? null,
  }
}

/** For choosing among what is stored: a stored path means its own workspace, whatever lies there now. */
export function pathOf(db: Db, directory: string): string
export function pathOf(db: Db, directory: string | undefined): string | undefined
export function pathOf(db: Db, directory: string | undefined): string | undefined {
  if (directory === undefined) return undefined
  return mainPathOf(db, hashOf(spellingOf(directory).path)) ?? placeOf(db, directory).workspace
}

/** Of the stored folders that have come to lie in its repository, and are workspaces of their own. */
export const hashesInside = (db: Db, { path: root }: Place): string[] =>
  allFolders(db)
    .filter(({ path }) => path?.startsWith(`${root}/`) && spellingOf(checkoutOf(path)?.root ?? '').path === root)
    .map(({ hash }) => hash)
