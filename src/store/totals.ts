import type { Source } from '../model/entry.ts'
import type { Period } from '../model/time.ts'
import { type Db, list } from './db.ts'
import { IS_CALL } from './entries.ts'
import { type Filter, IS_CLOSING, whereOf } from './filter.ts'
import { FOR_ALL } from './folders.ts'
import { QUARTER_HOUR_MS } from './receipts.ts'

export const totalsBySource = (db: Db): { source: Source; entries: number; chars: number }[] =>
  db.all('select source, sum(entries) as entries, sum(chars) as chars from tally where entries > 0 group by source')

export const totalEntries = (db: Db): number => db.value('select coalesce(sum(entries), 0) from tally')!

/** Call while the entry is still stored. */
export function changeTally(db: Db, key: number, change: { entries: number; chars: number }): void {
  db.run(
    `update tally set entries = entries + :entries, chars = chars + :chars
     where (workspace, source) = (select coalesce(workspace, ${FOR_ALL}), source from entry where key = :key)`,
    { ...change, key },
  )
}

export const storeTotals = (db: Db): { sessions: number; workspaces: number; bytes: number; newest: number | null } =>
  db.get(
    `select (select count(*) from session where last_time is not null) as sessions,
       (select count(distinct main) from tally join workspace on key = tally.workspace where entries > 0) as workspaces,
       (select page_count * page_size from pragma_page_count, pragma_page_size) as bytes,
       (select max(time) from entry) as newest`,
  )!

export const usageDuring = (db: Db, { from, to }: Period): { turns: number; injections: number; tokens: number } =>
  db.get(
    `select total(turns) as turns, total(injections) as injections, total(tokens) as tokens
     from usage where quarter_hour >= ? and quarter_hour < ?`,
    from / QUARTER_HOUR_MS,
    to / QUARTER_HOUR_MS,
  )!

/** Changes with every commit, by this connection or another. */
export const revisionOf = (db: Db): string =>
  db.value(`select total_changes() || '.' || data_version from pragma_data_version`)!

/** Some entries, as either a filter or a list of keys. */
export type Extent = Filter | number[]

export interface Outline {
  messages: number
  first: number
  last: number
  tools: { name: string; count: number }[]
  /** Keys of the user's messages and of the last few closing replies, oldest first. */
  speech: number[]
}

const OUTLINED = { user: 60, assistant: 4 }

/** What a digest is made from. */
export function outlineOf(db: Db, extent: Extent): Outline {
  const [where, params] = Array.isArray(extent)
    ? ['key in (select value from json_each(:keys))', { keys: list(extent) }]
    : whereOf(extent)
  const some = (role: keyof typeof OUTLINED, order: string): string =>
    `select * from (
       select key, time from entry where ${where} and source = '${role}' ${role === 'assistant' ? `and ${IS_CLOSING}` : ''}
       order by time ${order} limit ${OUTLINED[role]}
     )`
  return {
    ...db.get<Pick<Outline, 'messages' | 'first' | 'last'>>(
      `select count(*) as messages, min(time) as first, max(time) as last from entry where ${where} and source != 'note'`,
      params,
    )!,
    tools: db.all(
      `select tool as name, count(*) as count from (
         select tool, not ${IS_CALL} as is_result from entry where ${where} and source = 'tool' order by time desc limit 2000
       ) where is_result group by tool order by count desc, name limit 8`,
      params,
    ),
    speech: db.column(
      `${some('user', 'asc')} union ${some('user', 'desc')} union ${some('assistant', 'desc')} order by time, key`,
      params,
    ),
  }
}
