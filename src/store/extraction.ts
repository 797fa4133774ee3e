// Which requests a model has yet to read, with what came of them.
import { HOUR_MS } from '../model.ts'
import { type Db, list } from './db.ts'

/** Does nothing for a request that is known already, so a rebuild has none read again. */
export function awaitExtraction(db: Db, key: number): void {
  db.run(
    `insert or ignore into extraction (entry, time)
     select entry.key, time from entry join session on session.key = entry.session where entry.key = ? and not subagent`,
    key,
  )
}

export interface Waiting {
  key: number
  time: number
  session: string
}

/** Newest first, from before a position, and not those that some process has claimed. */
export const waitingRequests = (db: Db, now: number, before: Omit<Waiting, 'session'>, limit: number): Waiting[] =>
  db.all(
    `select entry.key, extraction.time, session.id as session
     from extraction indexed by extraction_waiting cross join entry on entry.key = extraction.entry
       cross join session on session.key = entry.session
     where not done and claimed_until <= ? and (extraction.time, extraction.entry) < (?, ?)
     order by extraction.time desc, extraction.entry desc limit +?`,
    [now, before.time, before.key, limit],
  )

export const countWaiting = (db: Db): number =>
  db.value('select count(*) from extraction indexed by extraction_waiting where not done')!

const AMONG = 'entry in (select value from json_each(?))'

/** Gives the keys of those that were still free. */
export const claimRequests = (db: Db, keys: number[], now: number, until: number): number[] =>
  db.column(
    `update extraction set claimed_until = ? where not done and claimed_until <= ? and ${AMONG} returning entry`,
    [until, now, list(keys)],
  )

export function releaseRequests(db: Db, keys: number[]): void {
  db.run(`update extraction set claimed_until = 0 where ${AMONG}`, list(keys))
}

/** After a second failure they wait an hour, and twice as long after each further one, so that others get their turn. */
export function deferRequests(db: Db, keys: number[], now: number): void {
  db.run(
    `update extraction set tries = tries + 1, claimed_until = iif(tries = 0, 0, ? + (${HOUR_MS} << min(tries - 1, 10)))
     where ${AMONG}`,
    [now, list(keys)],
  )
}

export function markExtracted(db: Db, keys: number[]): void {
  db.run(
    `insert into extraction (entry, time, done) select key, time, 1 from entry where key in (select value from json_each(?))
     on conflict do update set done = 1`,
    list(keys),
  )
}

export function* extractedIds(db: Db): Generator<string> {
  for (const { id } of db.iterate<{ id: string }>('select id from extraction join entry on key = entry where done'))
    yield id
}
