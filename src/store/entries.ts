// Reading and writing messages and notes.
import { MemoryError } from '../errors.ts'
import type { Entry, Marks, Role } from '../model.ts'
import { type Posting, TRAITS_RANGE } from '../posting.ts'
import type { StatedTimes } from '../text/dates/read.ts'
import { type Db, list } from './db.ts'
import { type Filter, whereOf } from './filter.ts'
import { refOf } from './ids.ts'
import { workspaceKey } from './sessions.ts'

export type NewEntry = Omit<Entry, 'key' | 'ref'>

const SELECT = `
  select entry.key, entry.id, ref, source, text, time, stored_at as storedAt, marked_at as markedAt, tool, note,
    truncated, pinned, retracted, never_inject as neverInject, reinstated,
    (select id from session where key = entry.session) as session,
    (select path from workspace where key = entry.workspace) as workspace
  from entry`

export const POSTING = `entry.key * ${TRAITS_RANGE} + entry.traits`

type Row = Omit<Entry, 'note' | 'truncated' | keyof Marks> &
  Record<keyof Marks | 'truncated', number> & { note: string | null }

function entryOf(row: Row): Entry {
  return {
    ...row,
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

/** Its session and workspace must exist. */
export function insertEntry(db: Db, entry: NewEntry, traits: number, { happened, ...holds }: StatedTimes): Entry {
  const ref = refOf(entry.id)
  const workspace = entry.workspace === null ? null : workspaceKey(db, entry.workspace)
  const { lastInsertRowid } = db.run(
    `insert into entry (
       id, ref, source, session, workspace, time, stored_at, tool, truncated,
       pinned, retracted, never_inject, reinstated, marked_at, traits,
       happened_from, happened_to, holds_from, holds_until,
       note, text
     ) values (?, ?, ?, (select key from session where id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [entry.id, ref, entry.source, entry.session, workspace, entry.time, entry.storedAt, entry.tool, +entry.truncated],
    [+entry.pinned, +entry.retracted, +entry.neverInject, +entry.reinstated, entry.markedAt, traits],
    [happened?.from ?? null, happened?.to ?? null, holds.holdsFrom, holds.holdsUntil],
    [entry.note && JSON.stringify(entry.note), entry.text],
  )
  const key = Number(lastInsertRowid)
  db.run(
    'insert into tally values (?, ?, 1, ?, ?) on conflict do update set entries = entries + 1, chars = chars + excluded.chars',
    [workspace ?? 0, entry.source, entry.text.length, key],
  )
  if (!entry.note) {
    db.run(
      'update session set last_time = ? where id = ? and coalesce(last_time, -1) < ?',
      entry.time,
      entry.session,
      entry.time,
    )
  }
  return { ...entry, ref, key }
}

export function setMarks(db: Db, key: number, marks: Marks, markedAt: number): void {
  db.run('update entry set pinned = ?, retracted = ?, never_inject = ?, reinstated = ?, marked_at = ? where key = ?', [
    +marks.pinned,
    +marks.retracted,
    +marks.neverInject,
    +marks.reinstated,
    markedAt,
    key,
  ])
}

export const keyOfId = (db: Db, id: string): number | undefined =>
  db.value('select key from entry where ref = ? and id = ?', refOf(id), id)

export const refOfKey = (db: Db, key: number): string => db.value('select ref from entry where key = ?', key)!

/** By id, or by ref as it is printed, with or without its brackets. */
export function findEntry(db: Db, name: string): Entry | undefined {
  const [byId] = select(db, 'where ref = ? and entry.id = ?', refOf(name), name)
  if (byId) return byId
  const byRef = select(
    db,
    'where ref = ?',
    name
      .trim()
      .replace(/^\[|\]$/g, '')
      .toLowerCase(),
  )
  if (byRef.length > 1) {
    throw new MemoryError(
      'invalid',
      `${name} names several entries; use an id: ${byRef.map(({ id }) => id).join(', ')}`,
    )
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
export function entriesAfter(db: Db, key: number, most: { entries: number; chars: number }): Entry[] {
  const entries: Entry[] = []
  let chars = 0
  for (const row of db.iterate<Row>(`${SELECT} where entry.key > ? order by entry.key`, key)) {
    chars += row.text.length
    if (entries.push(entryOf(row)) >= most.entries || chars >= most.chars) break
  }
  return entries
}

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
export function latestPostings(db: Db, filter: Filter, limit: number): Posting[] {
  const [where, params] = whereOf(filter)
  return db.column(`select ${POSTING} from entry where ${where} order by time desc, key desc limit +:limit`, {
    ...params,
    limit,
  })
}

export function countEntries(db: Db, filter: Filter): number {
  const [where, params] = whereOf(filter)
  return db.value(`select count(*) from entry where ${where}`, params)!
}

/** Notes for all workspaces, newest first. */
export const sharedNotes = (db: Db, from: number, limit: number): Entry[] =>
  select(db, 'where entry.workspace is null and time >= ? order by time desc limit +?', from, limit).filter(
    (entry) => entry.note,
  )

export const standingEntries = (db: Db): Entry[] =>
  select(db, `indexed by entry_standing where pinned or note ->> 'slot' is not null order by time`)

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

export function statedTimesOf(db: Db, key: number): StatedTimes {
  const { from, to, ...holds } = db.get<Record<'from' | 'to' | 'holdsFrom' | 'holdsUntil', number | null>>(
    `select happened_from as "from", happened_to as "to", holds_from as holdsFrom, holds_until as holdsUntil
     from entry where key = ?`,
    key,
  ) ?? { from: null, to: null, holdsFrom: null, holdsUntil: null }
  return { ...holds, happened: from === null || to === null ? null : { from, to } }
}
