// Whether a folder is one that the store knows, and which others it only resembles.
import { homedir } from 'node:os'
import { posix } from 'node:path'
import { type Folder, isRepository, type Likeness, spellingHashOf } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { isWindowsPath } from '../text/paths.ts'
import type { Resemblance } from '../wording/workspaces.ts'
import { upwardsFrom } from './checkout.ts'
import { remoteHashOf } from './git.ts'
import type { Sighting } from './identity.ts'
import { spellingOf, withoutTag } from './spelling.ts'

/** A repository on this disk, or what a backup says of one. */
export interface Evidence {
  remote?: string
  commitAmong(commits: string[]): string | undefined
}

/** The test for one path where there is neither an id nor a stamp to go by. */
export function seemsSameRepository({ remote, firstCommit }: Likeness, found: Evidence): boolean {
  if (found.remote === undefined || remote === null) return true
  return found.remote === remote && (remote !== '' || firstCommit === null || !!found.commitAmong([firstCommit]))
}

/** A repository goes by the stamp of its `.git`, since another may be put into the very same folder. */
const stampsOf = (known: Folder, found: Sighting): (string | null)[] =>
  known.gitStamp !== null && found.repository ? [known.gitStamp, found.gitStamp] : [known.stamp, found.stamp]

function hasStamp(known: Folder, found: Sighting): boolean {
  const [stored, seen] = stampsOf(known, found)
  return stored !== null && stored === seen
}

/** Whether what is at a known folder's path is still that folder. */
export function isSameFolder(known: Folder, found: Sighting): boolean {
  const { repository } = found
  if (known.checkout !== null && repository) return found.ids.includes(known.checkout)
  if (hasStamp(known, found)) return true
  if (!repository && isRepository(known)) return false
  // Format 4 went by stamps only where there was no history to go by.
  const hasNoHistory = known.remote === null || (known.remote === '' && known.firstCommit === null)
  const areSteady = known.inherited ? !!repository && hasNoHistory : known.volume === found.volume
  if (areSteady && !stampsOf(known, found).includes(null)) return false
  return !repository || seemsSameRepository(known, repository)
}

/** The folder that has been moved to where this was seen. A copy has its id, but not its stamps. */
export function movedFolder(folders: Folder[], found: Sighting): Folder | undefined {
  const stamped = folders.filter((folder) => hasStamp(folder, found))
  return (
    stamped.find(({ checkout }) => found.ids.includes(checkout!)) ??
    stamped.find(({ checkout }) => checkout === null || !found.repository)
  )
}

/** The folder that Windows or WSL knows by this other name. */
export const respelledFolder = (folders: Folder[], path: string): Folder | undefined =>
  folders.find(
    (folder) =>
      folder.spelling === spellingHashOf(path) &&
      folder.hash !== hashOf(path) &&
      // Two Linux paths that differ in case are two, though Windows would give them one name.
      (folder.path === null || [path, folder.path].some(isWindowsPath)),
  )

/** Takes a path as it is stored. */
export const hashesAbove = (path: string): string[] =>
  Array.from(
    upwardsFrom(posix.dirname(path), (inner) => posix.dirname(inner), spellingOf(homedir()).path),
    (outer) => hashOf(outer),
  )

export type Alike = Likeness & Pick<Folder, 'path'>

/** Gives the way in which a folder resembles each other one, if it does. */
export function resemblanceTo(own: Alike): (other: Folder) => Resemblance | undefined {
  const above = own.path === null ? [] : hashesAbove(own.path)
  const isCloneOf = ({ remote }: Alike, { path }: Alike): boolean => path !== null && remote === remoteHashOf(path)
  return (other) => {
    if (own.remote && own.remote === other.remote) return 'remote'
    if (own.path !== null && withoutTag(own.path) === withoutTag(other.path ?? '')) return 'path'
    const hasSameStart = own.firstCommit !== null && own.firstCommit === other.firstCommit
    if ((hasSameStart && !(own.remote && other.remote)) || isCloneOf(own, other)) return 'history'
    return above.includes(other.hash) ? 'inside' : undefined
  }
}
