import type { Posting } from '../posting.ts'
import type { Db } from './db.ts'
import { POSTING } from './entries.ts'

export interface Surroundings {
  /** Nearest first, on both sides. */
  before: Posting[]
  after: Posting[]
}

export interface Reach {
  count: number
  milliseconds: number
  tools: boolean
}

function surroundingsSql(skipped: string): string {
  const side = (comparison: string, order: string): string => `
    select json_group_array(posting) from (
      select ${POSTING} as posting from entry
      where session = (select session from centre) and source not in (${skipped})
        and (time, key) ${comparison} (select time, key from centre)
        and abs(time - (select time from centre)) <= :milliseconds
      order by time ${order}, key ${order} limit +:count
    )`
  return `with centre as (select session, time, key from entry where key = :key and source != 'note')
    ${side('<', 'desc')} union all ${side('>', 'asc')}`
}

const SURROUNDINGS = { withTools: surroundingsSql(`'note'`), speech: surroundingsSql(`'note', 'tool'`) }

/** The messages on either side of an entry in its session. A note has none. */
export function surroundingsOf(db: Db, key: number, { count, milliseconds, tools }: Reach): Surroundings {
  const [before, after] = db.column<string>(tools ? SURROUNDINGS.withTools : SURROUNDINGS.speech, {
    key,
    count,
    milliseconds,
  })
  return { before: JSON.parse(before ?? '[]'), after: JSON.parse(after ?? '[]') }
}
