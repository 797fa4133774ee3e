// The messages on either side of an entry in its session. A note has none.
import type { Posting } from '../model/posting.ts'
import type { Db } from './db.ts'
import { postingSql } from './word-index.ts'

/** Nearest first, on both sides. */
export interface Neighbours<Item> {
  before: Item[]
  after: Item[]
}

export interface Reach {
  count: number
  milliseconds: number
}

function neighboursSql(item: string, skipped: string): string {
  const side = (comparison: string, order: string): string => `
    select json_group_array(item) filter (where item is not null) from (
      select ${item} as item from entry
      where session = (select session from centre) and source not in (${skipped})
        and (time, key) ${comparison} (select time, key from centre)
        and time between (select time from centre) - :milliseconds and (select time from centre) + :milliseconds
      order by time ${order}, key ${order} limit +:count
    )`
  return `with centre as (select session, time, key from entry where key = :key and source != 'note')
    ${side('<', 'desc')} union all ${side('>', 'asc')}`
}

const neighboursBy =
  <Item>(sql: string) =>
  (db: Db, key: number, reach: Reach): Neighbours<Item> => {
    const [before, after] = db.column<string>(sql, { key, ...reach })
    return { before: JSON.parse(before ?? '[]'), after: JSON.parse(after ?? '[]') }
  }

/** Tool calls and results included. */
export const neighbourKeys = neighboursBy<number>(neighboursSql('key', `'note'`))

/** Of speech alone. */
export const neighbourPostings = neighboursBy<Posting>(
  neighboursSql(postingSql('speech_index', 'entry.key'), `'note', 'tool'`),
)
