// Which of the files that a workspace's facts and notes name have gone. The store keeps only hashes of their paths.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Viewer } from '../policy/visibility.ts'
import { exists } from '../runtime/files.ts'
import type { Db } from '../store/db.ts'
import { refOf } from '../store/ids.ts'
import { getState, setState } from '../store/settings.ts'
import { isOnDisk, placeOf } from '../workspaces/places.ts'
import { catalogueOf } from './catalogue.ts'
import { notesOf } from './notes.ts'

/** Of those in notes, and as many in facts. */
const MOST_FILES = 2000
/** A word that only looks like one does no harm, since it is never found. */
const RELATIVE_PATH =
  /(?<![\w./\\:@~[\]-])(?:\.\/)?((?:[\w.@[\]-]+\/)+[\p{L}\p{N}_.@[\]-]*?\.\w+(?:\.\w+)*|\.?[\w@][\w@-]*(?:[./]\.?[\w@-]+)+|\.[a-z]\w+)/giu

interface Check {
  /** What was checked out. */
  branch: string | null
  /** Of each file that has been seen, whether it was there this time. */
  seen: Record<string, boolean>
}

const pathsIn = (text: string): string[] => Array.from(text.matchAll(RELATIVE_PATH), ([, path]) => path!)

const nameOfCheck = (workspace: string, subfolder?: string | null): `files ${string}` =>
  `files ${refOf(`${workspace} ${subfolder ?? ''}`)}`

/** Gives the first file that a text names which was there once, and is no more. It does not look at the disk. */
export function goneFileFinder(db: Db, { workspace = '', here }: Viewer): (text: string) => string | undefined {
  const check = getState<Check>(db, nameOfCheck(workspace, here?.subfolder))
  if (!check || (here?.branch ?? check.branch) !== check.branch || Object.values(check.seen).every(Boolean))
    return () => undefined
  return (text) => pathsIn(text).find((path) => check.seen[refOf(path)] === false)
}

/** A path may be from a session's directory, or from the top of its project. */
export async function checkFiles(db: Db, directory: string): Promise<void> {
  if (!isOnDisk(directory)) return
  const { workspace, top = directory, subfolder, branch } = placeOf(db, directory)
  const folders = [...new Set([directory, top])]
  // A note for all workspaces may speak of another's files. A pinned message may be a listing, and so comes last.
  const written = notesOf(db, workspace)
    .filter((entry) => entry.workspace !== null)
    .sort((a, b) => +!a.note - +!b.note)
    .map(({ text }) => text)
  const learned = catalogueOf(db, workspace).statements.map(({ fields }) => fields.statement)
  const paths = new Set(
    [written, learned].flatMap((texts) => [...new Set(texts.flatMap(pathsIn))].slice(0, MOST_FILES)),
  )
  const isThere = async (path: string): Promise<boolean> =>
    (await Promise.all(folders.map((folder) => exists(join(folder, path))))).includes(true)
  const found: [hash: string, isThere: boolean][] = []
  // One at a time, so that a turn's request never waits behind them all.
  for (const path of paths) found.push([refOf(path), await isThere(path)])
  const name = nameOfCheck(workspace, subfolder)
  const before = getState<Check>(db, name) ?? { branch, seen: {} }
  const check = { branch, seen: Object.fromEntries(found.filter(([hash, there]) => there || hash in before.seen)) }
  if (!isDeepStrictEqual(check, before)) await db.writeUnsynced(() => setState(db, name, check))
}
