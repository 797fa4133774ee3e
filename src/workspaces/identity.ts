// What tells one folder on this disk from every other: a stamp from the file system, and an id that we keep in `.git`.
import { randomUUID } from 'node:crypto'
import { type BigIntStats, lstatSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Repository } from './git.ts'

const ID_FILE = 'dsh-memory-band-id'
const MOST = { ids: 8, bytes: 1000 }

/** What is at a path now. */
export interface Sighting {
  root: string
  /** The same for as long as it is this very folder, wherever that is moved on its disk. */
  stamp: string | null
  gitStamp: string | null
  /** Stamps are comparable while this stays the same. */
  volume: string
  /** One for each store that knows it. */
  ids: string[]
  repository?: Repository
}

const statOf = (path: string): BigIntStats => statSync(path, { bigint: true })

/** The number of a deleted folder is soon given to another, so without a birth time there is no stamp. */
const stampOf = ({ ino, birthtimeNs }: BigIntStats): string | null => (birthtimeNs > 0 ? `${ino}-${birthtimeNs}` : null)

/** The top of a folder's file system, unless the folder is mounted by itself. */
function topAbove(folder: string, device: bigint): BigIntStats | undefined {
  const parent = dirname(folder) === folder ? undefined : statOf(dirname(folder))
  return parent?.dev === device ? (topAbove(dirname(folder), device) ?? parent) : undefined
}

/** Where `.git` is a file or a link, its copies share one repository, and no id could tell them apart. */
const idFileOf = (root: string): string | undefined =>
  lstatSync(join(root, '.git'), { throwIfNoEntry: false })?.isDirectory() ? join(root, '.git', ID_FILE) : undefined

function readIds(root: string): string[] {
  const file = idFileOf(root)
  const stats = file === undefined ? undefined : lstatSync(file, { throwIfNoEntry: false })
  return stats?.isFile() && stats.size <= MOST.bytes ? (readFileSync(file!, 'utf8').match(/\S+/g) ?? []) : []
}

export function sightingAt(root: string): Sighting {
  const own = statOf(root)
  const top = topAbove(root, own.dev)
  // Where the system knows no birth times, Node gives the time of the last change instead.
  const hasBirthTimes = !top || top.birthtimeNs !== top.ctimeNs || own.birthtimeNs !== own.ctimeNs
  const repository = Repository.at(root)
  return {
    root,
    stamp: hasBirthTimes ? stampOf(own) : null,
    gitStamp: hasBirthTimes && repository ? stampOf(statOf(repository.marker)) : null,
    volume: `${own.dev} ${top ? stampOf(top) : ''}`,
    ids: readIds(root),
    repository,
  }
}

/**
 * Writes a new id in place of those that came with a copy of a folder that this store knows. Gives null where none can
 * be kept: the folder is then known by its stamps alone.
 */
export function writeId({ root, ids }: Sighting, isKnown: (id: string) => boolean): string | null {
  const value = randomUUID()
  const file = idFileOf(root)
  if (!file) return null
  try {
    // So that a link in its place is not followed.
    rmSync(file, { force: true })
    writeFileSync(file, `${[...ids.filter((id) => !isKnown(id)), value].slice(-MOST.ids).join('\n')}\n`, { flag: 'wx' })
    return value
  } catch {
    return null
  }
}
