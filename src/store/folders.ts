// A folder is where things were said: a repository's root, or a plain directory. A workspace is one or more folders.
// The table `workspace` has their paths. `folder` has the rest under a hash of the path, so it outlasts a forgetting.
import type { Source } from '../model/entry.ts'
import { windowsNameOf } from '../text/paths.ts'
import type { Db } from './db.ts'
import { hashOf } from './ids.ts'

export interface NamedPath {
  /** Normalised. */
  path: string
  /** The folder's name as the user spells it. */
  name: string
}

/** What git says of a folder, by which it may resemble another. Null where that is not known. */
export interface Likeness {
  firstCommit: string | null
  /** A hash; '' if it has none. */
  remote: string | null
}

/** What tells a folder from every other. */
export interface Identity extends Likeness {
  stamp: string | null
  /** That of its `.git`. */
  gitStamp: string | null
  /** Of the file system that the stamp was taken on. */
  volume: string | null
  /** The id in its `.git`. */
  checkout: string | null
}

export interface Folder extends Identity {
  hash: string
  /** Both are null once it has been forgotten. Keys rise in the order in which paths were stored. */
  path: string | null
  key: number | null
  /** A hash of its name on Windows. */
  spelling: string | null
  /** The folder that it was joined to. */
  joined: string | null
  /** 1 for a join that format 4 made by itself, and that nobody has confirmed. */
  automatic: number
  /** Where those joins end: equal for all the folders of a workspace. */
  root: string
  /** 1 until it has been seen on this disk. */
  inherited: number
  /** 1 once no join is to be offered to it. */
  answered: number
  /** A hash of the remote whose new clones join it unasked. */
  clonesOf: string | null
}

const SELECT = `
  select hash, path, key, spelling, joined, automatic, root, first_commit as firstCommit, remote, stamp, git_stamp as gitStamp, volume, checkout, inherited,
    answered, clones_of as clonesOf
  from folder left join workspace using (hash)`

export const findFolder = (db: Db, hash: string): Folder | undefined => db.get(`${SELECT} where hash = ?`, hash)
export const allFolders = (db: Db): Folder[] => db.all(`${SELECT} order by hash`)

/** SQL for the keys of all the folders in the workspace of a path. */
export const folderKeysSql = (path: string): string =>
  `(select key from workspace where main = (select main from workspace where path = ${path}))`

/** SQL for the path that names the workspace of a folder's key. */
export const mainPathSql = (key: string): string =>
  `(select main.path from workspace as own join workspace as main on main.key = own.main where own.key = ${key})`

export const folderKey = (db: Db, path: string): number | undefined =>
  db.value('select key from workspace where path = ?', path)
export const folderKeys = (db: Db, path: string): number[] => db.column(`select * from ${folderKeysSql('?')}`, path)

/** In place of a folder's key, the indexes file the notes for all workspaces under this. */
export const FOR_ALL = 0

/** A workspace's folders, and that. */
export const scopeKeys = (db: Db, path: string): Set<number> => new Set([FOR_ALL, ...folderKeys(db, path)])

/** The path that names the workspace of a folder's hash, unless all of its paths are forgotten. */
export const mainPathOf = (db: Db, hash: string): string | undefined =>
  db.value(
    `select main.path from folder as own join folder as other using (root) join workspace on workspace.hash = other.hash
       join workspace as main on main.key = workspace.main where own.hash = ? limit 1`,
    hash,
  )

/** Of all the folders in a folder's workspace, its own first. */
export const hashesWith = (db: Db, hash: string): string[] => [
  hash,
  ...db.column<string>(
    'select hash from folder where root = (select root from folder where hash = :hash) and hash != :hash',
    { hash },
  ),
]

export const spellingHashOf = (path: string): string => hashOf(windowsNameOf(path, process.env.WSL_DISTRO_NAME))

/** Derives `root` and `main` from the joins. */
export function regroup(db: Db): void {
  db.run(
    `with recursive tree (hash, root) as (
       select hash, hash from folder where joined is null
       union all select folder.hash, tree.root from tree join folder on folder.joined = tree.hash
     ) update folder set root = tree.root from tree where tree.hash = folder.hash and folder.root != tree.root`,
  )
  db.run(
    `update workspace set main = (
       select other.key from folder as own join folder as fellow using (root) join workspace as other on other.hash = fellow.hash
       where own.hash = workspace.hash order by other.hash = own.root desc, other.key desc limit 1
     )`,
  )
}

/** As a workspace of its own. Does nothing for one that is known. */
export function addFolder(db: Db, hash: string, spelling: string | null): void {
  db.run('insert or ignore into folder (hash, root, spelling) values (?, ?, ?)', hash, hash, spelling)
}

export function setLikeness(db: Db, hash: string, { firstCommit, remote }: Likeness): void {
  db.run('update folder set first_commit = ?, remote = ? where hash = ?', firstCommit, remote, hash)
}

/** As it has been seen on this disk. One folder at a time has an id. */
export function setIdentity(db: Db, hash: string, { stamp, gitStamp, volume, checkout, ...likeness }: Identity): void {
  setLikeness(db, hash, likeness)
  db.run('update folder set checkout = null where checkout = ? and hash != ?', checkout, hash)
  db.run(
    'update folder set stamp = ?, git_stamp = ?, volume = ?, checkout = ?, inherited = 0 where hash = ?',
    stamp,
    gitStamp,
    volume,
    checkout,
    hash,
  )
}

export function setAnswered(db: Db, hash: string): void {
  db.run('update folder set answered = 1 where hash = ? and not answered', hash)
}

/** For a whole workspace. Null stops that. */
export function setClonesOf(db: Db, root: string, remote: string | null): void {
  db.run(`update folder set clones_of = iif(hash = :root, :remote, null) where root = :root or clones_of = :remote`, {
    root,
    remote,
  })
}

/** Into a store that does not have it, without its path. */
export function restoreFolder(db: Db, folder: Omit<Folder, 'path' | 'key'>): void {
  db.run(
    `insert or ignore into folder (hash, spelling, joined, automatic, root, first_commit, remote, stamp, git_stamp, volume, checkout, inherited, answered, clones_of)
     values (:hash, :spelling, :joined, :automatic, :root, :firstCommit, :remote, :stamp, :gitStamp, :volume, :checkout, :inherited, :answered, :clonesOf)`,
    folder,
  )
}

/** `hash` must be a root, or `joined` null: that way the joins have no circle. */
export function setJoined(db: Db, hash: string, joined: string | null, automatic = false): void {
  db.run('update folder set joined = ?, automatic = ? where hash = ?', joined, +automatic, hash)
  regroup(db)
}

export function savePath(db: Db, { path, name }: NamedPath): void {
  if (folderKey(db, path) !== undefined) return
  const hash = hashOf(path)
  addFolder(db, hash, spellingHashOf(path))
  const { lastInsertRowid } = db.run('insert into workspace (path, name, hash) values (?, ?, ?)', path, name, hash)
  db.run('update session set workspace = ? where workspace_hash = ?', lastInsertRowid, hash)
  regroup(db)
}

/** Gives a folder another name, with all that refers to it but its exclusions. */
export function renameFolder(db: Db, path: string, to: string): void {
  const names = { path, to, old: hashOf(path), hash: hashOf(to) }
  db.run('update folder set hash = :hash, spelling = null where hash = :old', names)
  db.run('update folder set joined = :hash where joined = :old', names)
  db.run('update exclusion set copied_from = :hash where copied_from = :old', names)
  db.run('update workspace set path = :to, hash = :hash where path = :path', names)
  db.run('update session set workspace_hash = :hash where workspace_hash = :old', names)
  db.run(`update or replace setting set id = :to where kind = 'label' and id = :path`, names)
  regroup(db)
}

export function setFolderTitle(db: Db, path: string, title: string): void {
  db.run('update workspace set title = :title where path = :path and title is not :title', { path, title })
}

export interface StoredPath extends NamedPath {
  title: string | null
  /** The path that names its workspace. */
  main: string
  entries: number
}

export const listPaths = (db: Db): StoredPath[] =>
  db.all(
    `select path, name, title, ${mainPathSql('workspace.key')} as main,
       (select coalesce(sum(entries), 0) from tally where workspace = workspace.key) as entries
     from workspace order by entries desc, path`,
  )

/** Characters of text, by the path that names the workspace. */
export const charsBySource = (db: Db): { main: string; source: Source; chars: number }[] =>
  db.all(
    `select ${mainPathSql('tally.workspace')} as main, source, sum(chars) as chars from tally where entries > 0 group by 1, 2`,
  )

/** Of each workspace's latest message, by the path that names it. */
export const lastTimes = (db: Db): Map<string, number | null> =>
  new Map(
    db
      .all<{ main: string; time: number | null }>(
        `select ${mainPathSql('folder')} as main, max(time) as time
         from (select workspace as folder, max(last_time) as time from session group by workspace) group by 1`,
      )
      .map(({ main, time }) => [main, time]),
  )

/** In all the folders of the workspace that a path names. */
export const entriesIn = (paths: StoredPath[], workspace: string): number =>
  paths.reduce((sum, { main, entries }) => sum + (main === workspace ? entries : 0), 0)

export const isRepository = (folder: Likeness | undefined): boolean => (folder?.remote ?? null) !== null
