// Reading and writing messages and notes.
import { invalid } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { type Entry, MARKS, type Marks, type MarkTimes, type Role } from '../model/entry.ts'
import { bareRef } from '../model/ref.ts'
import { CALL_OPENINGS } from '../text/json.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { type Db, list } from './db.ts'
import { type Filter, whereOf } from './filter.ts'
import { folderKey, folderKeysSql, FOR_ALL, mainPathSql } from './folders.ts'
import { refOf } from './ids.ts'

export type NewEntry = Omit<Entry, 'key' | 'ref' | 'workspace' | 'verbatim'>

const SELECT = `
  select entry.key, entry.id, ref, source, text, time, stored_at as storedAt, coalesce((select times from mark_times where entry = entry.key), marked_at) as markedAt, tool, note,
    truncated, pinned, retracted, never_inject as neverInject, reinstated,
    (select id from session where key = entry.session) as session,
    ${mainPathSql('entry.workspace')} as workspace, (select path from workspace where key = entry.workspace) as folder,
    (select subfolder from origin where entry = entry.key) as subfolder, (select branch from origin where entry = entry.key) as branch
  from entry`

type Row = Omit<Entry, 'verbatim' | 'note' | 'markedAt' | 'truncated' | keyof Marks> &
  Record<keyof Marks | 'truncated', number> & { note: string | null; markedAt: string | number }

/**
 * Format 1 has one time for all of an entry's marks. It is taken for the time of those that are set, so that it
 * undoes no other; if none is, something was undone then.
 */
export function markTimesFrom(time: number, marks: Record<keyof Marks, boolean | number>): MarkTimes {
  if (time === 0) return {}
  const set = MARKS.filter((mark) => marks[mark])
  return Object.fromEntries((set.length > 0 ? set : MARKS).map((mark) => [mark, time]))
}

export function saveMarkTimes(db: Db, key: number, times: MarkTimes): void {
  if (Object.keys(times).length > 0)
    db.run('insert or replace into mark_times values (?, ?)', key, JSON.stringify(times))
}

function entryOf(row: Row): Entry {
  return {
    ...row,
    text: withoutControlCodes(row.text),
    verbatim: row.text,
    markedAt: typeof row.markedAt === 'string' ? JSON.parse(row.markedAt) : markTimesFrom(row.markedAt, row),
    note: row.note === null ? null : JSON.parse(row.note),
    truncated: row.truncated === 1,
    pinned: row.pinned === 1,
    retracted: row.retracted === 1,
    neverInject: row.neverInject === 1,
    reinstated: row.reinstated === 1,
  }
}

const select = (db: Db, rest: string, ...params: unknown[]): Entry[] =>
  db.all<Row>(`${SELECT} ${rest}`, ...params).map(entryOf)

/** Only `policy/admission.ts` may call this. The entry's session and folder must exist. */
export function insertEntry(db: Db, entry: NewEntry): void {
  const ref = refOf(entry.id)
  const workspace = entry.folder === null ? null : folderKey(db, entry.folder)
  const { lastInsertRowid } = db.run(
    `insert into entry (
       id, ref, source, session, workspace, time, stored_at, tool, truncated,
       pinned, retracted, never_inject, reinstated, note, text, marked_at, traits
     ) values (?, ?, ?, (select key from session where id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)`,
    [entry.id, ref, entry.source, entry.session, workspace, entry.time, entry.storedAt, entry.tool, +entry.truncated],
    [+entry.pinned, +entry.retracted, +entry.neverInject, +entry.reinstated],
    [entry.note && JSON.stringify(entry.note), entry.text],
  )
  const key = Number(lastInsertRowid)
  db.run(
    'insert into tally values (?, ?, 1, ?, ?) on conflict do update set entries = entries + 1, chars = chars + excluded.chars',
    [workspace ?? FOR_ALL, entry.source, entry.text.length, key],
  )
  saveMarkTimes(db, key, entry.markedAt)
  if ((entry.subfolder ?? entry.branch) !== null)
    db.run('insert into origin values (?, ?, ?)', key, entry.subfolder, entry.branch)
  if (!entry.note) {
    db.run(
      'update session set last_time = ? where id = ? and coalesce(last_time, -1) < ?',
      entry.time,
      entry.session,
      entry.time,
    )
  }
}

export function setMarks(db: Db, { key, markedAt, ...marks }: Entry): void {
  db.run('update entry set pinned = ?, retracted = ?, never_inject = ?, reinstated = ? where key = ?', [
    +marks.pinned,
    +marks.retracted,
    +marks.neverInject,
    +marks.reinstated,
    key,
  ])
  saveMarkTimes(db, key, markedAt)
}

export const keyOfId = (db: Db, id: string): number | undefined =>
  db.value('select key from entry where ref = ? and id = ?', refOf(id), id)

/** The entries of the sessions that these are in, from the first of these up to a time. */
export const idsSince = (db: Db, keys: number[], until: number): Pick<Entry, 'key' | 'id'>[] =>
  db.all(
    `select key, id from (
       select session, min(time) as start from entry where key in (select value from json_each(?)) group by session
     ) cross join entry using (session) where time between start and ?`,
    list(keys),
    until,
  )

export const entryWithId = (db: Db, id: string): Entry | undefined =>
  select(db, 'where ref = ? and entry.id = ?', refOf(id), id)[0]

/** By id, or by ref as it is printed, with or without its brackets. */
export function findEntry(db: Db, name: string): Entry | undefined {
  const byId = entryWithId(db, name)
  if (byId) return byId
  const byRef = select(db, 'where ref = ?', bareRef(name))
  if (byRef.length > 1) {
    throw invalid(message('ambiguousRef', { name, ids: byRef.map(({ id }) => id).join(', ') }))
  }
  return byRef[0]
}

/** In the order given; keys that no longer exist are passed over. */
export const entriesByKey = (db: Db, keys: number[]): Entry[] =>
  select(
    db,
    'join (select key as position, value from json_each(?)) on value = entry.key order by position',
    list(keys),
  )

/** In the order of storing: at most `entries`, and no more once they hold `chars`. */
export function entriesAfter(
  db: Db,
  key: number,
  most: { entries: number; chars: number },
  filter: Filter = {},
): Entry[] {
  const [where, params] = whereOf(filter)
  const entries: Entry[] = []
  let chars = 0
  for (const row of db.iterate<Row>(`${SELECT} not indexed where entry.key > :after and ${where} order by entry.key`, {
    ...params,
    after: key,
  })) {
    chars += row.text.length
    if (entries.push(entryOf(row)) >= most.entries || chars >= most.chars) break
  }
  return entries
}

/** All the entries after a key, in such steps. Each step is read when it is asked for, so the store may change between. */
export function* pagesAfter(
  db: Db,
  key: number,
  most: { entries: number; chars: number },
  filter?: Filter,
): Generator<Entry[]> {
  let page = entriesAfter(db, key, most, filter)
  while (page.length > 0) {
    yield page
    page = entriesAfter(db, page.at(-1)!.key, most, filter)
  }
}

/** Keys of the tool entries in a range of keys that may be longer than this. It reads no text. */
export const longOutputs = (db: Db, after: number, last: number, chars: number): number[] =>
  db.column(
    `select key from entry where key > ? and key <= ? and source = 'tool' and octet_length(text) > ?`,
    after,
    last,
    chars,
  )

export const timeOf = (db: Db, key: number): number => db.value('select time from entry where key = ?', key)!

export const lastKey = (db: Db): number => db.value('select coalesce(max(key), 0) from entry')!

export interface Position {
  time: number
  key: number
}

const END: Position = { time: Number.MAX_SAFE_INTEGER, key: 0 }

/** Newest first, from just before `before`. */
export function latestEntries(db: Db, filter: Filter, limit: number, before = END): Entry[] {
  const [where, params] = whereOf(filter)
  return select(
    db,
    `where ${where} and (time, entry.key) < (:time, :key) order by time desc, entry.key desc limit +:limit`,
    { ...params, time: before.time, key: before.key, limit },
  )
}

/** Newest first. */
export function latestKeys(db: Db, filter: Filter, limit: number): number[] {
  const [where, params] = whereOf(filter)
  return db.column(`select key from entry where ${where} order by time desc, key desc limit +:limit`, {
    ...params,
    limit,
  })
}

/** SQL for the key of what the user first said in the row `session`. */
export const FIRST_REQUEST = `(select key from entry where session = session.key and source = 'user' order by time, key limit 1)`

/** That from which a session's title is made. */
export const openingMessage = (db: Db, session: string): Entry | undefined =>
  entriesByKey(db, db.column(`select ${FIRST_REQUEST} from session where id = ?`, session))[0]

const IS_MARKED = `never_inject or retracted
  or exists (select 1 from act where act.ref = entry.ref) or exists (select 1 from reach where reach.entry = entry.key)`

/** The entries of a session that its title may be made from: all, or those that a mark or a list may touch. */
export const titleSources = (db: Db, session: string, which: 'all' | 'marked'): Entry[] =>
  select(
    db,
    `where entry.session = (select key from session where id = ?)
       and iif(${which === 'all' || IS_MARKED}, feeds_title(source, tool), false)`,
    session,
  )

export function countEntries(db: Db, filter: Filter): number {
  const [where, params] = whereOf(filter)
  return db.value(`select count(*) from entry where ${where}`, params)!
}

export const passesFilter = (db: Db, key: number, filter: Filter): boolean => countEntries(db, { ...filter, key }) > 0

/** This is `isStanding`, as the index `entry_standing` spells it. So a change to that needs a migration. */
export const standingEntries = (db: Db): Entry[] =>
  select(db, `indexed by entry_standing where pinned or note ->> 'slot' is not null order by time`)

export const guardingNotes = (db: Db): Entry[] =>
  select(db, `indexed by entry_notes where source = 'note' and has_bans(note)`)

export const IS_CALL = `is_call(tool, substr(text, 1, length(tool) + ${Math.max(...CALL_OPENINGS.map(({ length }) => length))}))`

/** Of these tools, without their results. The newest first. */
export const latestCalls = (db: Db, workspace: string, tools: string[], limit: number): Entry[] =>
  select(
    db,
    `where entry.workspace in ${folderKeysSql(':workspace')} and source = 'tool'
     and tool in (select value from json_each(:tools)) and ${IS_CALL}
     order by time desc limit +:limit`,
    { workspace, tools: list(tools), limit },
  )

export const notesCiting = (db: Db, refs: string[]): Entry[] =>
  select(
    db,
    `where source = 'note' and exists (
       select 1 from json_each(note, '$.cites') where value in (select value from json_each(?))
     )`,
    list(refs),
  )

export const hasMessageAt = (db: Db, session: string, time: number, role: Role): boolean =>
  db.value(
    'select 1 from entry where session = (select key from session where id = ?) and time = ? and source = ?',
    session,
    time,
    role,
  ) === 1

/** The tool calls and results that came `before` and `after` an entry in its session, in order. */
export function callsAround(db: Db, { session, time, key }: Entry, most: { before: number; after: number }): Entry[] {
  const side = (comparison: string, order: string, limit: number): Entry[] =>
    select(
      db,
      `where entry.session = (select key from session where id = ?) and source = 'tool' and (time, entry.key) ${comparison} (?, ?)
       order by time ${order}, entry.key ${order} limit +?`,
      session,
      time,
      key,
      limit,
    )
  return [...side('<', 'desc', most.before).reverse(), ...side('>=', 'asc', most.after)]
}

/** The time of the session's latest entry among these, if it has one. */
export const lastTimeAmong = (db: Db, session: string, keys: number[]): number | null =>
  db.value(
    `select max(time) from entry
     where key in (select value from json_each(?)) and +session = (select key from session where id = ?)`,
    list(keys),
    session,
  ) ?? null
