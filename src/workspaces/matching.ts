// Whether two folders are one project. A wrong yes would leak one project into another, so a doubt is a no.
import { existsSync } from 'node:fs'
import type { Db } from '../store/db.ts'
import { exclusionsOn } from '../store/exclusions.ts'
import { allFolders, findFolder, type Folder, foldersUnder, type Identity, spellingHashOf } from '../store/folders.ts'
import { isWindowsPath } from '../text/paths.ts'
import { Repository } from './git.ts'

/** A repository on this disk, or what a backup says of one. */
export interface Evidence {
  remote?: string
  stamp: string | null
  rootStamp?: string | null
  firstCommit?: string
  has(commit: string): boolean
}

export interface Kin {
  /** The known folder whose workspace a new one joins. */
  joins?: Folder
  /** The one whose pauses it takes over: that, or one that is paused and may well be the same project. */
  follows?: Folder
}

const isThatVery = (known: Identity, { stamp }: Pick<Evidence, 'stamp'>): boolean =>
  stamp !== null && known.stamp === stamp

/** For a folder's own path. Its history may be rewritten, and its remote changed, but a new `.git` must show that it is the same. */
export function isSameRepository(known: Identity, found: Evidence): boolean {
  if (isThatVery(known, found) || found.remote === undefined) return true
  // A plain folder may have been made a repository, or have made way for one.
  if (known.remote === null) return !known.stamp || !found.rootStamp || known.stamp === found.rootStamp
  if (found.remote !== known.remote) return false
  return (
    found.remote !== '' || (known.firstCommit === null ? !known.stamp || !found.stamp : found.has(known.firstCommit))
  )
}

/** Having the commit is enough beside a remote. Without one, it may only have been fetched. */
function sharesHistory(known: Identity, found: Evidence): boolean {
  if (known.firstCommit === null) return false
  const first = found.remote ? undefined : found.firstCommit
  return first === undefined ? found.has(known.firstCommit) : first === known.firstCommit
}

/** What lies at a folder's path, if that is still its own repository. */
export function repositoryOf(folder: Folder): Repository | undefined {
  const found = folder.path !== null && existsSync(folder.path) ? Repository.at(folder.path) : undefined
  return found && isSameRepository(folder, found) ? found : undefined
}

/** A forgotten path may still be there. */
export const isGone = (folder: Folder): boolean =>
  folder.path !== null && (!existsSync(folder.path) || (folder.remote !== null && !repositoryOf(folder)))

function sameProjectAs(found: Evidence, folders: Folder[], isFoundGone: boolean): Folder | undefined {
  if (found.remote === undefined) return undefined
  const matches = folders
    .filter((folder) => folder.remote === found.remote)
    .filter((folder) => isThatVery(folder, found) || sharesHistory(folder, found))
    // The store may not have seen a change of remote, as when a clone of a template gets its own.
    .filter((folder) => (repositoryOf(folder)?.remote ?? folder.remote) === found.remote)
    .sort((a, b) => +(a.joined !== null) - +(b.joined !== null))
  const moved = matches.find((folder) => isThatVery(folder, found))
  if (moved || found.remote !== '') return moved ?? matches.find(isGone) ?? matches[0]
  const left = matches.filter(
    ({ root }) => isFoundGone || folders.every((other) => other.root !== root || isGone(other)),
  )
  return new Set(left.map(({ root }) => root)).size === 1 ? left[0] : undefined
}

/** The folder that a path which is new to the store joins. `folders` are those that it may. */
export function kinOf(db: Db, path: string | null, found?: Evidence, folders = allFolders(db)): Folder | undefined {
  // Two Linux paths that differ in case are two, though Windows would give them one name.
  const isRespelling = (folder: Folder): boolean =>
    path !== null &&
    folder.spelling === spellingHashOf(path) &&
    folder.path !== path &&
    (folder.path === null || [path, folder.path].some(isWindowsPath)) &&
    (!found || isSameRepository(folder, found))
  return folders.find(isRespelling) ?? (found && sameProjectAs(found, folders, path !== null && !existsSync(path)))
}

/** For a plain folder that has become a repository: that one as it was set aside, when the folder was without it. */
export const returningTo = (db: Db, plain: Folder, found: Repository): Folder | undefined =>
  plain.joined === null && found.remote !== undefined
    ? allFolders(db).find(
        (folder) =>
          folder.path?.startsWith(`${plain.path}#`) &&
          folder.root !== plain.root &&
          folder.remote !== null &&
          isSameRepository(folder, found),
      )
    : undefined

/** Here a doubt is a yes, since a pause leaks nothing. Only another remote shows that it is another project. */
export function pausedKinOf(db: Db, found: Repository): Folder | undefined {
  const paused = exclusionsOn(db, []).flatMap(
    ({ to, workspaceHash }) => (to === null && findFolder(db, workspaceHash ?? '')) || [],
  )
  return paused.find(
    (folder) =>
      isThatVery(folder, found) ||
      (folder.remote && found.remote ? folder.remote === found.remote : sharesHistory(folder, found)),
  )
}

/** Those that joined by themselves and now have another remote than their partner, as projects made from one template get. */
export function divergedIn(db: Db, root: string): Folder[] {
  const members = foldersUnder(db, root)
  const remoteOf = (folder: Folder): string | null =>
    members
      .filter((other) => other === folder || (other.stamp !== null && other.stamp === folder.stamp))
      .map((other) => repositoryOf(other)?.remote)
      .find((remote) => remote !== undefined) ?? folder.remote
  return members.filter((folder) => {
    const partner = folder.automatic ? members.find(({ hash }) => hash === folder.joined) : undefined
    if (!partner || partner.remote === null || folder.remote === null) return false
    // One without a remote only joins by being moved, and may get its first afterwards.
    if ([folder, partner].some((one) => one.remote === '' && isGone(one))) return false
    return !isThatVery(partner, folder) && remoteOf(partner) !== remoteOf(folder)
  })
}
