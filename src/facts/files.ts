// Which of the files that a workspace's facts and notes name have gone. The store keeps only hashes of their paths.
import { access } from 'node:fs/promises'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Db } from '../store/db.ts'
import { latestEntries } from '../store/entries.ts'
import { refOf } from '../store/ids.ts'
import { getState, setState } from '../store/settings.ts'
import { folderOnDisk } from '../workspaces/instructions.ts'
import { catalogueOf } from './catalogue.ts'

const MOST = { notes: 200, files: 2000 }
/** A word that only looks like one does no harm, since it is never found. */
const RELATIVE_PATH = /(?<![\w./\\:@~-])(?:\.\/)?(\.?[\w@][\w@-]*(?:[./]\.?[\w@-]+)+|\.[a-z]\w+)/gi

/** Of each that has been seen, whether it was there at the last look. */
type Seen = Record<string, boolean>

const pathsIn = (text: string): string[] => Array.from(text.matchAll(RELATIVE_PATH), ([, path]) => path!)

const seenIn = (db: Db, workspace: string): Seen => getState(db, `files ${refOf(workspace)}`) ?? {}

/** Gives the first file that a text names which was there once, and is no more. It does not look at the disk. */
export function goneFileFinder(db: Db, workspace = ''): (text: string) => string | undefined {
  const gone = new Set(Object.entries(seenIn(db, workspace)).flatMap(([hash, isThere]) => (isThere ? [] : hash)))
  return (text) => (gone.size > 0 ? pathsIn(text).find((path) => gone.has(refOf(path))) : undefined)
}

export async function checkFiles(db: Db, workspace: string): Promise<void> {
  const folder = folderOnDisk(db, workspace)
  if (folder === undefined) return
  const texts = [
    ...latestEntries(db, { workspace, source: 'note' }, MOST.notes).map(({ text }) => text),
    ...catalogueOf(db, workspace).statements.map(({ fields }) => fields.statement),
  ]
  const paths = [...new Set(texts.flatMap(pathsIn))].slice(0, MOST.files)
  const found = await Promise.all(
    paths.map((path) =>
      access(join(folder, path)).then(
        () => true,
        () => false,
      ),
    ),
  )
  const before = seenIn(db, workspace)
  const seen = Object.fromEntries(
    paths.map((path, at) => [refOf(path), found[at]!] as const).filter(([hash, isThere]) => isThere || hash in before),
  )
  if (!isDeepStrictEqual(seen, before)) await db.writeUnsynced(() => setState(db, `files ${refOf(workspace)}`, seen))
}
