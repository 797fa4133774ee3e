// An exchange is a request of the user's and all that follows it in its session, up to the next.
import type { Exchange } from '../model/entry.ts'
import { type Db, list } from './db.ts'
import { FIRST_REQUEST, latestKeys } from './entries.ts'
import { IS_CLOSING } from './filter.ts'

const nearest = (source: string, bounds: string, order: string): string => `(
  select key from entry where session = centre.session and source = '${source}' and ${bounds}
  order by time ${order}, key ${order} limit 1
)`

const CENTRE = `select session, time as at, key as middle from entry where key = ? and source != 'note'`

/** The time and key at which an exchange ends: those of the request `next`, if there is one. */
const END = '(coalesce((select time from entry where key = next), 1e18), coalesce(next, 0))'

const EXCHANGE = `
  with centre as materialized (${CENTRE}), bounded as materialized (
    select session, at, middle,
      ${nearest('user', '(time, key) <= (at, middle)', 'desc')} as request,
      ${nearest('user', '(time, key) > (at, middle)', 'asc')} as next
    from centre
  )
  select request, next, ${nearest(
    'assistant',
    `(time, key) >= (at, middle)
     and (time, key) < ${END} and ${IS_CLOSING}`,
    'asc',
  )} as closing
  from bounded as centre`

/** The exchange that a message is part of. A note has none. */
export const exchangeAround = (db: Db, key: number): Exchange | undefined => db.get(EXCHANGE, key)

/** Whether the assistant called a tool between the request and the closing reply of a message's exchange. */
export const wasWorkedOn = (db: Db, key: number): boolean =>
  db.value(
    `select 1 from (${EXCHANGE}) as exchange, entry as first, entry as last, entry as call
     where first.key = exchange.request and last.key = exchange.closing
       and call.session = first.session and call.source = 'tool' and call.time between first.time and last.time limit 1`,
    key,
  ) === 1

/** Keys of a session's last requests, the last first. */
export const lastRequests = (db: Db, session: string, limit: number): number[] =>
  latestKeys(db, { session, source: 'user' }, limit)

/** The assistant's last message before this one in its session. */
export const replyBefore = (db: Db, key: number): number | undefined =>
  db.value(`select ${nearest('assistant', '(time, key) < (at, middle)', 'desc')} from (${CENTRE}) as centre`, key) ??
  undefined

/** Keys of all that follows a request in its exchange. */
export const repliesTo = (db: Db, key: number): number[] =>
  db.column(
    `select reply.key from (${EXCHANGE}) as exchange cross join entry as first on first.key = exchange.request
       cross join entry as reply on reply.session = first.session
     where reply.source != 'note' and (reply.time, reply.key) > (first.time, first.key)
       and (reply.time, reply.key) < ${END}`,
    key,
  )

/** Of each of these sessions that has a request, how its first begins if it has no other, and otherwise null. */
export const soleRequests = (db: Db, sessions: string[], chars: number): { session: string; text: string | null }[] =>
  db.all(
    `select session, iif(count = 1, (select substr(text, 1, :chars) from entry where key = first), null) as text from (
       select session.id as session, asked.key as place,
         ${FIRST_REQUEST} as first,
         (select count(*) from (select 1 from entry where session = session.key and source = 'user' limit 2)) as count
       from json_each(:sessions) as asked cross join session on session.id = asked.value limit -1
     ) where count > 0 order by place`,
    { sessions: list(sessions), chars },
  )

export function saveSteering(db: Db, key: number): void {
  db.run('insert into steering values (?)', key)
}

/** SQL for whether a row of `entry` begins a turn. A turn has several exchanges if the user speaks while it runs. */
export const BEGINS_TURN = `(source = 'user' and entry.key not in (select entry from steering))`

export const beginsTurn = (db: Db, key: number): boolean =>
  db.value(`select ${BEGINS_TURN} from entry where key = ?`, key) === 1
