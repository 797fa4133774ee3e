// Merges the folders of a file. Their paths were resolved on the machine that wrote it.
import type { Db } from '../store/db.ts'
import {
  addFolder,
  allFolders,
  findFolder,
  type Folder,
  setIdentity,
  setJoined,
  spellingHashOf,
} from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { type Evidence, isSameRepository, kinOf } from '../workspaces/matching.ts'
import { spellingOf } from '../workspaces/places.ts'
import { formerName, joinKin } from '../workspaces/save.ts'
import type { Row } from './rows.ts'

export type FolderRow = Extract<Row, { type: 'folder' }>

const evidenceOf = ({ remote, firstCommit }: FolderRow): Evidence => ({
  remote: remote ?? undefined,
  stamp: null,
  firstCommit: firstCommit ?? undefined,
  has: (commit) => commit === firstCommit,
})

export class FolderMerger {
  readonly #db: Db
  /** By their hashes in the file: the names here of its folders whose paths are another repository's, or were. */
  readonly #renamed = new Map<string, string>()

  constructor(db: Db) {
    this.#db = db
  }

  hashHere(hash: string): string {
    return this.#renamed.has(hash) ? hashOf(this.#renamed.get(hash)!) : hash
  }

  /** Also makes it known, for a file that lists no folders. */
  pathHere(given: string): string {
    const spelled = spellingOf(given).path
    const path = this.#renamed.get(hashOf(spelled)) ?? spelled
    const hash = hashOf(path)
    if (findFolder(this.#db, hash)) return path
    const joins = kinOf(this.#db, path)
    addFolder(this.#db, hash, spellingHashOf(path))
    joinKin(this.#db, hash, { joins, follows: joins }, false)
    return path
  }

  /** Takes all of a file's at once. Folders that are apart here stay so, and so do those that are apart in the file. */
  merge(given: FolderRow[]): void {
    const db = this.#db
    for (const row of given) this.#rename(row)
    const rows = given.map((row) => ({
      ...row,
      hash: this.hashHere(row.hash),
      joined: row.joined && this.hashHere(row.joined),
    }))
    const known = allFolders(db)
    const listed = new Set(rows.flatMap(({ hash }) => findFolder(db, hash)?.root ?? []))
    const fresh = rows.filter(({ hash }) => !findFolder(db, hash))
    for (const row of fresh) {
      addFolder(db, row.hash, row.path && spellingHashOf(row.path))
      setIdentity(db, row.hash, { ...row, stamp: null })
    }

    const rootOf = (hash: string): string | undefined => findFolder(db, hash)?.root
    const isKnown = (root: string): boolean => known.some(({ hash }) => rootOf(hash) === root)
    for (const { hash, joined, automatic } of rows) {
      const [own, other] = [rootOf(hash)!, rootOf(joined ?? '')]
      if (!other || own === other) continue
      if (!isKnown(own)) setJoined(db, own, joined, automatic)
      else if (!isKnown(other)) setJoined(db, other, own, automatic)
    }
    for (const row of fresh) {
      const root = rootOf(row.hash)!
      const open = (folder: Folder): boolean => !listed.has(folder.root)
      const joins = isKnown(root) ? undefined : kinOf(db, row.path, evidenceOf(row), known.filter(open))
      if (joins) listed.add(joins.root)
      joinKin(db, root, { joins, follows: joins }, false)
    }
  }

  #rename(row: FolderRow): void {
    if (row.path === null) return
    const isIt = (path: string): boolean | undefined => {
      const here = findFolder(this.#db, hashOf(path))
      return here && isSameRepository(here, evidenceOf(row))
    }
    const plain = row.path.replace(/#[\w+-]+$/, '')
    if (isIt(row.path) === false) this.#renamed.set(row.hash, formerName(row.path, row))
    else if (row.path === formerName(plain, row) && isIt(row.path) === undefined && isIt(plain))
      this.#renamed.set(row.hash, plain)
  }
}
