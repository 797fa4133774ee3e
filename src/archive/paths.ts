// Which workspace a directory belongs to.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, posix, resolve } from 'node:path'
import type { Db } from '../store/db.ts'
import { type Workspace, workspaceKey } from '../store/sessions.ts'

/** The workspace of sessions that have no directory, so that they share nothing with any other. */
export const NO_DIRECTORY = '(no directory)'

const WINDOWS_PATH = /^(?:[a-z]:(?:[\\/]|$)|[\\/]{2}[^\\/])/i

/** A linked worktree has a `.git` file that leads to the repository's own `.git`. */
function mainWorktree(root: string): string {
  const marker = join(root, '.git')
  if (statSync(marker).isDirectory()) return root
  const gitDir = resolve(root, readFileSync(marker, 'utf8').replace('gitdir:', '').trim())
  const pointer = join(gitDir, 'commondir')
  if (!existsSync(pointer)) return root
  const common = realpathSync.native(resolve(gitDir, readFileSync(pointer, 'utf8').trim()))
  return basename(common) === '.git' ? dirname(common) : common
}

function repositoryOf(directory: string): string {
  if (!isAbsolute(directory) || !existsSync(directory)) return directory
  const real = realpathSync.native(directory)
  // A home folder under version control does not make all of the user's projects one.
  for (let folder = real; folder !== homedir() && folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return mainWorktree(folder)
  }
  return real
}

/** One spelling for a path, without looking at the disk. */
export function spellingOf(directory: string): Workspace {
  const root = directory.replace(/^\\\\\?\\(UNC\\)?/, (_, unc) => (unc ? '\\\\' : ''))
  const isWindows = WINDOWS_PATH.test(root)
  const slashed = isWindows ? root.replaceAll('\\', '/') : root
  const spelled = (slashed.startsWith('//') ? '/' : '') + posix.normalize(slashed).replace(/(?<=.)\/$/, '')
  return { path: isWindows ? spelled.toLowerCase() : spelled, name: posix.basename(spelled) || spelled }
}

/** A stored workspace keeps its identity, even if a folder above it has since become a repository. */
export function workspaceOf(db: Db, directory: string): Workspace {
  const spelled = spellingOf(directory)
  return workspaceKey(db, spelled.path) === undefined ? spellingOf(repositoryOf(directory)) : spelled
}

export function pathOf(db: Db, directory: string): string
export function pathOf(db: Db, directory: string | undefined): string | undefined
export function pathOf(db: Db, directory: string | undefined): string | undefined {
  return directory === undefined ? undefined : workspaceOf(db, directory).path
}
