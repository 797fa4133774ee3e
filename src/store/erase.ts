// Deleting entries so that no byte of them is left, and keeping them from coming back.
import type { Entry } from '../model.ts'
import type { Posting } from '../posting.ts'
import { type Db, list } from './db.ts'
import { POSTING } from './entries.ts'
import { type Filter, whereOf } from './filter.ts'
import { hashOf } from './ids.ts'
import { type Index, indexFor } from './word-index.ts'

/** Pages written by one step of a merge, which takes some tens of milliseconds. */
const MERGE_PAGES = 200

/** With a session, the tombstone is of something said there off the record. */
export function addTombstone(db: Db, hash: string, session: string | null = null): boolean {
  return (
    db.run('insert or ignore into tombstone values (?, (select key from session where id = ?))', hash, session)
      .changes > 0
  )
}

export const hasTombstone = (db: Db, id: string): boolean =>
  db.value('select 1 from tombstone where hash = ?', hashOf(id)) === 1

/** Without those of messages that were only kept out here, and which another machine may rightly hold. */
export const forgottenHashes = (db: Db): IterableIterator<{ hash: string }> =>
  db.iterate('select hash from tombstone where session is null')

export const idsAfter = (db: Db, key: number, limit: number): { key: number; id: string }[] =>
  db.all('select key, id from entry where key > ? order by key limit +?', key, limit)

export function addErasedRange(db: Db, { session, workspace, from = 0, to = Infinity }: Filter): void {
  const hash = workspace === undefined ? null : hashOf(workspace)
  db.run('insert into erased_range values (?, ?, ?, ?)', session ?? null, hash, from, Math.min(to, Date.now() + 1))
}

export const isInErasedRange = (db: Db, session: string, workspace: string | null, time: number): boolean =>
  db
    .column<string | null>(
      'select workspace_hash from erased_range where coalesce(session = ?, true) and start <= ? and ? < end',
      session,
      time,
      time,
    )
    .some((hash) => hash === null || hash === hashOf(workspace ?? ''))

/** Whatever was derived from an entry goes with it. Its index terms stay in the file until the index is merged. */
export function deleteEntries(db: Db, entries: Entry[]): void {
  for (const { key, source, text } of entries) {
    const posting = db.value<Posting>(`select ${POSTING} from entry where key = ?`, key)
    db.last(() => db.run(`delete from ${indexFor(source)} where rowid = ?`, posting))
    db.run(
      `update tally set entries = entries - 1, chars = chars - ?
       where source = ? and workspace = (select coalesce(workspace, 0) from entry where key = ?)`,
      [text.length, source, key],
    )
    db.run('delete from entry where key = ?', key)
  }
  db.run(
    'delete from receipt where question_ref in (select value from json_each(?))',
    list(entries.map(({ ref }) => ref)),
  )
  eraseTitles(db, [...new Set(entries.flatMap(({ session }) => session ?? []))])
}

/** A title is made from the conversation, and a fork inherits it. */
function eraseTitles(db: Db, sessions: string[]): void {
  const family = list(
    db.column<number>(
      `with recursive family (key, id) as (
         select key, id from session where id in (select value from json_each(?))
         union select session.key, session.id from family cross join session on session.parent = family.id
       ) select key from family`,
      list(sessions),
    ),
  )
  // The line on where a workspace left off quotes the title.
  db.run(
    `delete from receipt_line where block = 'band' and why like '%"last-work"%'
       and (select session from entry where key = receipt_line.entry) in (select value from json_each(?))`,
    family,
  )
  db.run(
    `update session set title = null, title_erased = 1,
       last_time = (select max(time) from entry where session = session.key and source != 'note')
     where key in (select value from json_each(?))`,
    family,
  )
}

/** What is left of a range once its entries are gone: receipts of unstored questions, and an empty workspace's name. */
export function deleteRemains(db: Db, filter: Filter): void {
  const [where, params] = whereOf(filter)
  db.run(
    `delete from receipt where key in (
       select key from (
         select receipt.key, time, session, workspace from receipt join session on session.key = receipt.session
       ) as entry where ${where}
     )`,
    params,
  )
  db.run(
    'delete from workspace where path = ? and not exists (select 1 from entry where workspace = workspace.key)',
    filter.workspace ?? null,
  )
}

/** One step of rewriting an index without its deleted rows. Returns whether there is more to do. */
export function mergeStep(db: Db, index: Index, first: boolean): boolean {
  const changes = (): number => db.value('select total_changes()')!
  const before = changes()
  // A negative count starts a merge of every segment, and a positive one carries it on.
  db.run(`insert into ${index} (${index}, rank) values ('merge', ${first ? -MERGE_PAGES : MERGE_PAGES})`)
  return changes() - before > 1
}

/** Empties the write-ahead log, which holds old copies of pages. False while another connection still reads them. */
export const truncateLog = (db: Db): boolean => db.get<{ busy: number }>('pragma wal_checkpoint(truncate)')!.busy === 0
