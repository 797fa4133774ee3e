import { posix } from 'node:path'
import type { NamedPath } from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { isWindowsPath, withoutLastSlash, withSlashes } from '../text/paths.ts'

/** One spelling for a path, without looking at the disk. */
export function spellingOf(directory: string): NamedPath {
  const root = directory.replace(/^\\\\\?\\(UNC\\)?/, (_, unc) => (unc ? '\\\\' : ''))
  const isWindows = isWindowsPath(root)
  const slashed = isWindows ? withSlashes(root) : root
  const spelled = (slashed.startsWith('//') ? '/' : '') + withoutLastSlash(posix.normalize(slashed))
  return { path: isWindows ? spelled.toLowerCase() : spelled, name: posix.basename(spelled) || spelled }
}

/** A tag tells apart the folders that have been at one path. */
export const withTag = (path: string, tag: string): string => `${path}#${tag}`

export const withoutTag = (path: string): string => path.replace(/#[\w+-]+$/, '')

/** It ends the path of a folder that has taken another's place, until it is stored. */
export const UNSAVED = withTag('', 'new')

export const hashOfDirectory = (directory: string): string => hashOf(spellingOf(directory).path)
