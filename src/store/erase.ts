// Deleting entries so that no byte of them is left.
import { type Entry, feedsTitle } from '../model/entry.ts'
import { type Db, list } from './db.ts'
import { type Filter, whereOf } from './filter.ts'
import { regroup } from './folders.ts'
import { hashOf } from './ids.ts'
import { deleteReceiptsOf } from './receipts.ts'
import { requestScrub } from './scrub.ts'
import { descendantsOf } from './sessions.ts'
import { changeTally } from './totals.ts'
import { removeFromIndex } from './word-index.ts'

export const idsAfter = (
  db: Db,
  key: number,
  limit: number,
): Pick<Entry, 'key' | 'id' | 'session' | 'time' | 'source'>[] =>
  db.all(
    `select key, id, (select id from session where key = entry.session) as session, time, source
     from entry where key > ? order by key limit +?`,
    key,
    limit,
  )

/** Whatever was derived from an entry goes with it. Its index terms stay in the file until the index is merged. */
export function deleteEntries(db: Db, entries: Entry[]): void {
  for (const { key, source, verbatim } of entries) {
    removeFromIndex(db, { key, source })
    changeTally(db, key, { entries: -1, chars: -verbatim.length })
    db.run('delete from entry where key = ?', key)
  }
  deleteReceiptsOf(
    db,
    entries.map(({ ref }) => ref),
  )
  const sessions = [...new Set(entries.flatMap(({ session }) => session ?? []))]
  db.run(
    `update session set last_time = (select max(time) from entry where session = session.key and source != 'note')
     where id in (select value from json_each(?))`,
    list(sessions),
  )
  eraseTitlesOf(db, entries)
}

/** Those that may have been made from these. */
export function eraseTitlesOf(db: Db, entries: Entry[]): void {
  eraseTitles(
    db,
    entries.filter(feedsTitle).flatMap(({ session }) => session ?? []),
  )
}

/** A title is made from the conversation, and a fork inherits it. */
export function eraseTitles(db: Db, sessions: string[]): void {
  const ids = [...new Set(sessions)].flatMap((id) => [id, ...descendantsOf(db, id)])
  const family = list(
    db.column<number>('select key from session where id in (select value from json_each(?))', list(ids)),
  )
  // The line on where a workspace left off quotes the title.
  db.run(
    `delete from receipt_line where block = 'band' and why like '%"last-work"%'
       and (select session from entry where key = receipt_line.entry) in (select value from json_each(?))`,
    family,
  )
  if (db.value('select 1 from session where title not null and key in (select value from json_each(?))', family))
    requestScrub(db)
  db.run(`update session set title = null, title_erased = 1 where key in (select value from json_each(?))`, family)
}

const ORIGIN_COLUMNS = ['branch', 'subfolder']

/** SQL for whether a row of `origin` is of an entry that passes a filter's condition. */
const isOriginWithin = (where: string): string =>
  where === 'true' ? where : `exists (select 1 from entry where key = origin.entry and ${where})`

/** Of the branches and subfolders. */
export function originNames(db: Db, filter: Filter): string[] {
  const [where, params] = whereOf(filter)
  const namesIn = (column: string): string =>
    `select ${column} from origin where ${column} not null and ${isOriginWithin(where)}`
  return db.column(ORIGIN_COLUMNS.map(namesIn).join(' union '), params)
}

/** With the receipts' lines that may show them. */
export function eraseOriginNames(db: Db, names: string[], filter: Filter): void {
  const [where, params] = whereOf(filter)
  for (const column of ORIGIN_COLUMNS) {
    const keys = db.column<number>(
      `update origin set ${column} = null where ${column} in (select value from json_each(:names))
         and ${isOriginWithin(where)} returning entry`,
      { ...params, names: list(names) },
    )
    db.run('delete from receipt_line where entry in (select value from json_each(?))', list(keys))
  }
}

/** Those whose question was never stored are left when a range's entries are gone. */
export function deleteReceipts(db: Db, filter: Filter): void {
  const [where, params] = whereOf(filter)
  db.run(
    `delete from receipt where key in (
       select key from (
         select receipt.key, time, session, workspace from receipt join session on session.key = receipt.session
       ) as entry where ${where}
     )`,
    params,
  )
}

/** Deletes the path, title and label of a folder that has no entries, and the receipts that may name it. */
export function deletePath(db: Db, path: string): void {
  deleteReceipts(db, { workspace: path })
  const sessions = db.column<string>(
    'update session set workspace_hash = ? where workspace = (select key from workspace where path = ?) returning id',
    hashOf(path),
    path,
  )
  eraseTitles(db, sessions)
  db.run('delete from workspace where path = ?', path)
  regroup(db)
  db.run(`delete from setting where kind = 'label' and id = ?`, path)
}
