// Which requests a model has yet to read, with what came of them, and which model answered each.
import type { ModelName } from '../model/fact.ts'
import { HOUR_MS } from '../model/time.ts'
import { type Db, list } from './db.ts'
import { folderKeysSql, mainPathSql } from './folders.ts'

const encoded = ({ provider, model }: ModelName): string => JSON.stringify({ provider, model })
const decoded = (json: string | null | undefined): ModelName | undefined => (json ? JSON.parse(json) : undefined)

/** Does nothing for a request that is known already, so a rebuild has none read again. */
export function awaitExtraction(db: Db, key: number): void {
  db.run(
    `insert or ignore into extraction (entry, time)
     select entry.key, time from entry join session on session.key = entry.session where entry.key = ? and not subagent`,
    key,
  )
}

export function addNewRequest(db: Db, key: number): void {
  awaitExtraction(db, key)
  db.run('insert or ignore into new_request (entry) select entry from extraction where entry = ?', key)
}

/** Gives the model to a request, and to the new ones before it that got no answer. */
export function noteModelOfRequest(db: Db, key: number, model: ModelName): void {
  db.run(
    `update new_request set model = :model where entry = :key or (model is null and entry in (
       select earlier.key from entry as own cross join entry as earlier using (session)
       where own.key = :key and earlier.source = 'user' and earlier.time <= own.time
       order by earlier.time desc, earlier.key desc limit 20
     ))`,
    { key, model: encoded(model) },
  )
}

/** Unless the session has gone on since `time`. */
export function noteModelOfSession(db: Db, session: string, time: number, model: ModelName): void {
  db.run('update session set model = ? where id = ? and last_time <= ?', encoded(model), session, time)
}

/** For a request whose exchange has gone on since it was read. */
export function reopenRequest(db: Db, key: number): void {
  db.run('update extraction set done = 0 where entry = ? and done', key)
}

export const modelOfRequest = (db: Db, key: number): ModelName | undefined =>
  decoded(db.value('select model from new_request where entry = ?', key))

/** The one that last answered there. */
export const modelOfWorkspace = (db: Db, workspace: string): ModelName | undefined =>
  decoded(
    db.value(
      `select model from session where model is not null and not subagent and workspace in ${folderKeysSql('?')}
       order by last_time desc limit 1`,
      workspace,
    ),
  )

/** What decides who may read a request. */
export interface Provenance {
  /** It was made on this machine since reading began. */
  isNew: boolean
  /** The one that answered it, if it is new and that is known. */
  model?: ModelName
  /** It was stored by the time that the user asked for older history to be read. */
  hasConsent: boolean
}

const PROVENANCE = `new_request.entry is not null as isNew, new_request.model,
  entry.key <= coalesce((select value ->> 'lastKey' from state where name = 'history'), 0) as hasConsent`

type Stored<Row> = Omit<Row, keyof Provenance> & { isNew: number; model: string | null; hasConsent: number }

const withProvenance = <Row>(row: Stored<Row>): Row =>
  ({ ...row, isNew: row.isNew === 1, model: decoded(row.model), hasConsent: row.hasConsent === 1 }) as Row

/** A session's unread requests of one provenance. */
export interface UnreadGroup extends Provenance {
  session: string
  workspace: string
  requests: number
  /** Of the first. */
  from: number
  /** Of the last. */
  to: number
}

/** Of the requests since a time, the oldest first. */
export const unreadGroups = (db: Db, since: number): UnreadGroup[] =>
  db
    .all<Stored<UnreadGroup>>(
      `select session.id as session, ${mainPathSql('entry.workspace')} as workspace, count(*) as requests,
         min(entry.time) as "from", max(entry.time) as "to", ${PROVENANCE}
       from extraction indexed by extraction_waiting cross join entry on entry.key = extraction.entry
         cross join session on session.key = entry.session left join new_request on new_request.entry = entry.key
       where not done and extraction.time >= ? group by session.key, isNew, new_request.model, hasConsent
       order by "from", min(entry.key)`,
      since,
    )
    .map(withProvenance)

export interface UnreadRequest extends Provenance {
  key: number
  time: number
  /** How many of the batches that had it have failed. */
  tries: number
}

/** In order, without those that are put off. */
export const unreadRequests = (db: Db, session: string, now: number): UnreadRequest[] =>
  db
    .all<Stored<UnreadRequest>>(
      `select key, entry.time, tries, ${PROVENANCE}
       from entry cross join extraction on extraction.entry = key left join new_request on new_request.entry = key
       where session = (select key from session where id = ?) and source = 'user' and not done and claimed_until <= ?
       order by entry.time, key`,
      session,
      now,
    )
    .map(withProvenance)

/** The time of the first request from which a session has been read without a gap, up to a time. */
export const readSince = (db: Db, session: string, until: number): number =>
  db.value(
    `select coalesce(max(next), 0) from (
       select done, lead(entry.time) over (order by entry.time, key) as next
       from entry cross join extraction on extraction.entry = key
       where session = (select key from session where id = ?) and source = 'user' and entry.time <= ?
     ) where not done`,
    session,
    until,
  )!

/** After a second failure they wait an hour, and twice as long after each further one, so that others get their turn. */
export function deferRequests(db: Db, keys: number[], now: number): void {
  db.run(
    `update extraction set tries = tries + 1, claimed_until = iif(tries = 0, 0, ? + (${HOUR_MS} << min(tries - 1, 10)))
     where entry in (select value from json_each(?))`,
    [now, list(keys)],
  )
}

export function endDeferrals(db: Db): void {
  db.run('update extraction indexed by extraction_waiting set claimed_until = 0 where not done and claimed_until > 0')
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
