// What must stay out of the store: stretches of time, and single ids.
import type { Exclusion } from '../model/act.ts'
import { type Db, list } from './db.ts'
import { BEGINS_TURN } from './exchanges.ts'
import { exclusionId, hashOf } from './ids.ts'

export interface StoredExclusion extends Exclusion {
  id: string
  /** 1 if it was made on this store, and 0 if it came with an import. */
  own: number
}

const SELECT = `
  select id, kind, session, workspace_hash as workspaceHash, source, start as "from", end as "to", own, copied_from as copiedFrom
  from exclusion`

export const allExclusions = (db: Db): StoredExclusion[] => db.all(`${SELECT} order by start, id`)

/** Those that name one of these sessions, or none. */
export const exclusionsOn = (db: Db, sessions: string[]): StoredExclusion[] =>
  db.all(`${SELECT} where session is null or session in (select value from json_each(?))`, list(sessions))

export const hasExclusion = (db: Db, exclusion: Exclusion): boolean =>
  db.value('select 1 from exclusion where id = ?', exclusionId(exclusion)) === 1

/** Adds it, or merges it with itself as another store knows it. Returns whether anything changed. */
export function saveExclusion(db: Db, exclusion: Exclusion, own: boolean): boolean {
  const { changes } = db.run(
    `insert into exclusion values (:id, :kind, :session, :workspaceHash, :from, :to, :own, :source, :copiedFrom)
     on conflict do update set
       end = coalesce(max(end, :to), end, :to), own = max(own, :own)
     where :to > coalesce(end, -1) or :own > own`,
    {
      ...exclusion,
      source: exclusion.source ?? null,
      copiedFrom: exclusion.copiedFrom ?? null,
      id: exclusionId(exclusion),
      own: +own,
    },
  )
  db.run(
    `update exclusion set end = original.end from exclusion as original
     where exclusion.end is null and original.end not null and original.kind = 'pause'
       and original.workspace_hash = exclusion.copied_from and original.start = exclusion.start`,
  )
  return changes > 0
}

/** For a path whose folder now has the hash `to`: its open pauses become copies of that one's, and its other copies go. */
export function handOverPauses(db: Db, hash: string, to: string): void {
  db.run('delete from exclusion where workspace_hash = ? and copied_from not null and end not null', hash)
  db.run(
    'update exclusion set copied_from = ? where workspace_hash = ? and end is null and copied_from is null',
    to,
    hash,
  )
}

export function beginOffTurn(db: Db, session: string, time: number): void {
  db.run(
    `insert or ignore into off_turn select key, :time,
       (select min(time) from entry where session = session.key and ${BEGINS_TURN} and time > :time)
     from session where id = :session`,
    { session, time },
  )
}

export function endOffTurns(db: Db, session: string, time: number): void {
  db.run(
    `update off_turn set end = :time
     where session = (select key from session where id = :session) and start < :time and (end is null or end > :time)`,
    { session, time },
  )
}

export const isInOffTurn = (db: Db, session: string, time: number): boolean =>
  db.value(
    `select 1 from off_turn
     where session = (select key from session where id = :session) and start <= :time and (end is null or end > :time) limit 1`,
    { session, time },
  ) === 1

/** Outweighs a tombstone of something said off the record. Returns whether it is new. */
export const addForgotten = (db: Db, hash: string): boolean =>
  db.run(
    'insert into tombstone (hash) values (?) on conflict do update set session = null where session is not null',
    hash,
  ).changes > 0

export function addOffRecord(db: Db, id: string, session: string): void {
  db.run(
    'insert into tombstone values (?, (select key from session where id = ?), 1) on conflict do nothing',
    hashOf(id),
    session,
  )
}

/** With a session, the id is of something said there off the record; without, it was forgotten. */
export const tombstoneOf = (db: Db, id: string): { session: string | null; certain: number } | undefined =>
  db.get(
    'select (select id from session where key = tombstone.session) as session, certain from tombstone where hash = ?',
    hashOf(id),
  )

export const isForgotten = (db: Db, id: string): boolean => tombstoneOf(db, id)?.session === null

/** Without those of messages that were only kept out here, and which another machine may rightly hold. */
export const forgottenHashes = (db: Db): IterableIterator<{ hash: string }> =>
  db.iterate('select hash from tombstone where session is null')
