// Whether two folders are one project. A wrong yes would leak one project into another, so a doubt is a no.
import { existsSync } from 'node:fs'
import type { Db } from '../store/db.ts'
import { allFolders, type Folder, type Identity, spellingHashOf } from '../store/folders.ts'
import { isWindowsPath } from '../text/paths.ts'
import { Repository } from './git.ts'

/** A repository on this disk, or what a backup says of one. */
export interface Evidence {
  remote?: string
  stamp: string | null
  has(commit: string): boolean
}

export interface Kin {
  /** The known folder whose workspace a new one joins. */
  joins?: Folder
  /** The one whose pauses it takes over: that, or its own former self if it has got another remote on the way. */
  follows?: Folder
}

const isThatVery = (known: Identity, { stamp }: Evidence): boolean => stamp !== null && known.stamp === stamp

/** For a folder's own path. Its history may be rewritten, and its remote changed, but a new `.git` must show that it is the same. */
export function isSameRepository(known: Identity, found: Evidence): boolean {
  if (known.remote === null || isThatVery(known, found) || found.remote === undefined) return true
  return (
    found.remote === known.remote && (found.remote !== '' || known.firstCommit === null || found.has(known.firstCommit))
  )
}

/** What lies at a folder's path, if that is still its own repository. */
export function repositoryOf(folder: Folder): Repository | undefined {
  const found = folder.path !== null && existsSync(folder.path) ? Repository.at(folder.path) : undefined
  return found && isSameRepository(folder, found) ? found : undefined
}

/** A forgotten path may still be there. */
export const isGone = (folder: Folder): boolean =>
  folder.path !== null && (!existsSync(folder.path) || (!!Repository.at(folder.path) && !repositoryOf(folder)))

function sameProjectAs(found: Evidence, folders: Folder[], isFoundGone: boolean): Folder | undefined {
  if (found.remote === undefined) return undefined
  const matches = folders
    .filter((folder) => folder.remote === found.remote)
    .filter((folder) => isThatVery(folder, found) || (folder.firstCommit !== null && found.has(folder.firstCommit)))
    // The store may not have seen a change of remote, as when a clone of a template gets its own.
    .filter((folder) => (repositoryOf(folder)?.remote ?? folder.remote) === found.remote)
  const moved = matches.find((folder) => isThatVery(folder, found))
  if (moved || found.remote !== '') return moved ?? matches.find(isGone) ?? matches[0]
  const left = matches.filter(
    ({ root }) => isFoundGone || folders.every((other) => other.root !== root || isGone(other)),
  )
  return new Set(left.map(({ root }) => root)).size === 1 ? left[0] : undefined
}

/** For a path that is new to the store. `folders` are those that it may join. */
export function kinOf(db: Db, path: string | null, found?: Evidence, folders = allFolders(db)): Kin {
  // Two Linux paths that differ in case are two, though Windows would give them one name.
  const isRespelling = (folder: Folder): boolean =>
    path !== null &&
    folder.spelling === spellingHashOf(path) &&
    folder.path !== path &&
    (folder.path === null || [path, folder.path].some(isWindowsPath)) &&
    (!found || isSameRepository(folder, found))
  const joins =
    folders.find(isRespelling) ?? (found && sameProjectAs(found, folders, path !== null && !existsSync(path)))
  return { joins, follows: joins ?? (found && folders.find((folder) => isThatVery(folder, found))) }
}
