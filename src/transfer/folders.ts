// Merges the folders of a file. Their paths were resolved on the machine that wrote it.
import { uniqueBy } from '../model/lists.ts'
import type { Db } from '../store/db.ts'
import {
  addFolder,
  allFolders,
  findFolder,
  mainPathOf,
  setJoined,
  setLikeness,
  spellingHashOf,
} from '../store/folders.ts'
import { hashOf } from '../store/ids.ts'
import { type Evidence, respelledFolder, seemsSameRepository } from '../workspaces/matching.ts'
import { alikeAmong } from '../workspaces/offers.ts'
import { formerName, inherit } from '../workspaces/save.ts'
import { spellingOf, withoutTag } from '../workspaces/spelling.ts'
import type { ImportReport } from './results.ts'
import type { Row } from './rows.ts'

export type FolderRow = Extract<Row, { type: 'folder' }>

const evidenceOf = ({ remote, firstCommit }: FolderRow): Evidence => ({
  remote: remote ?? undefined,
  commitAmong: (commits) => commits.find((commit) => commit === firstCommit),
})

export class FolderMerger {
  readonly #db: Db
  /** By their hashes in the file: the names here of its folders whose paths are another repository's, or were. */
  readonly #renamed = new Map<string, string>()
  /** Hashes of the folders that the file has brought. */
  readonly #fresh = new Set<string>()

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
    const respelled = respelledFolder(allFolders(this.#db), path)
    addFolder(this.#db, hash, spellingHashOf(path))
    this.#fresh.add(hash)
    if (respelled) inherit(this.#db, hash, respelled.hash)
    return path
  }

  /** Takes all of a file's at once. Folders that are apart here stay so, and so do those that are apart in the file. */
  merge(given: FolderRow[]): void {
    const db = this.#db
    for (const row of given) this.#rename(row, given)
    const rows = given.map((row) => ({
      ...row,
      hash: this.hashHere(row.hash),
      joined: row.joined && this.hashHere(row.joined),
    }))
    const known = allFolders(db)
    const unlisted = known.filter(({ root }) => rows.every(({ hash }) => findFolder(db, hash)?.root !== root))
    const fresh = rows.filter(({ hash }) => !findFolder(db, hash))
    for (const row of fresh) {
      addFolder(db, row.hash, row.path && spellingHashOf(row.path))
      setLikeness(db, row.hash, row)
      this.#fresh.add(row.hash)
    }

    const rootOf = (hash: string): string | undefined => findFolder(db, hash)?.root
    const isKnown = (root: string): boolean => known.some(({ hash }) => rootOf(hash) === root)
    for (const { hash, joined, automatic } of rows) {
      const own = rootOf(hash)!
      const other = rootOf(joined ?? '')
      if (!other || own === other) continue
      if (!isKnown(own)) setJoined(db, own, joined, automatic)
      else if (!isKnown(other)) setJoined(db, other, own, automatic)
    }
    for (const row of fresh) {
      const respelled = row.path && !isKnown(rootOf(row.hash)!) ? respelledFolder(unlisted, row.path) : undefined
      if (respelled && seemsSameRepository(respelled, evidenceOf(row))) inherit(db, row.hash, respelled.hash)
    }
  }

  /** Of each workspace that the file has brought, those here that it resembles. */
  get joins(): NonNullable<ImportReport['joins']> {
    const db = this.#db
    const { fresh = [], known = [] } = Object.groupBy(allFolders(db), ({ hash }) =>
      this.#fresh.has(hash) ? 'fresh' : 'known',
    )
    const joins = fresh.flatMap((own) =>
      alikeAmong(own, own.path === null ? [] : known)
        .filter(({ folder }) => folder.root !== own.root)
        .map(({ folder }) => ({ from: mainPathOf(db, own.hash)!, to: mainPathOf(db, folder.hash)! })),
    )
    return uniqueBy(joins, (join) => JSON.stringify(join))
  }

  #rename(row: FolderRow, all: FolderRow[]): void {
    if (row.path === null) return
    const isAt = (path: string, one = row): boolean | undefined => {
      const here = findFolder(this.#db, hashOf(path))
      return here && seemsSameRepository(here, evidenceOf(one))
    }
    if (isAt(row.path) === false) return void this.#renamed.set(row.hash, formerName(row.path, row))
    // The other machine may have set this one's folder aside, because it has another repository at that path.
    const plain = withoutTag(row.path)
    const isTaken = all.some((other) => other.path === plain && isAt(plain, other))
    if (row.path === formerName(plain, row) && isAt(row.path) === undefined && isAt(plain) && !isTaken)
      this.#renamed.set(row.hash, plain)
  }
}
