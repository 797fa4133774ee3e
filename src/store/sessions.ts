// Sessions and their compactions.
import type { Period } from '../model/time.ts'
import { type Db, list } from './db.ts'
import { folderKeysSql } from './folders.ts'
import { hashOf, refOf } from './ids.ts'

export interface Session {
  id: string
  /** The path of its own folder. */
  workspace: string | null
  /** It stands for the workspace while that holds nothing, and so has no path in the store. */
  workspaceHash: string | null
  /** A hash of the directory that it was begun in. */
  directory?: string | null
  parent: string | null
  subagent: boolean
  createdAt: number
  title: string | null
  /** A title is made from the conversation, so forgetting any of that erases it for good. */
  titleErased: boolean
}

export type Ancestry = Pick<Session, 'parent' | 'subagent' | 'createdAt'>

/** What is stored of where a session came from stands, but a parent that was not known is filled in. */
export function ancestryOf(known: Ancestry | undefined, given: Ancestry): Ancestry {
  const { parent, subagent, createdAt } = known ?? given
  return { parent: parent ?? given.parent, subagent, createdAt }
}

/** Creates a session, or fills in what was not known of it. */
export function saveSession(db: Db, given: Session): void {
  const session = { ...given, ...ancestryOf(findSession(db, given.id), given) }
  db.run(
    `insert into session (id, workspace, workspace_hash, directory, parent, subagent, created_at, title, title_erased)
     values (:id, (select key from workspace where path = :workspace), :workspaceHash, :directory, :parent, :subagent, :createdAt, :title, :titleErased)
     on conflict (id) do update set
       workspace = coalesce(excluded.workspace, workspace),
       workspace_hash = coalesce(excluded.workspace_hash, workspace_hash),
       directory = coalesce(excluded.directory, directory),
       (parent, subagent, created_at) = (excluded.parent, excluded.subagent, excluded.created_at),
       title = iif(title_erased, null, coalesce(excluded.title, title))`,
    {
      ...session,
      directory: session.directory ?? null,
      subagent: +session.subagent,
      titleErased: +session.titleErased,
    },
  )
}

type SessionRow = Omit<Session, 'subagent' | 'titleErased'> & { subagent: number; titleErased: number }

const selectSessions = (db: Db, rest: string, ...params: unknown[]): Session[] =>
  db
    .all<SessionRow>(
      `select id, path as workspace, workspace_hash as workspaceHash, directory, parent, subagent, created_at as createdAt,
         session.title, title_erased as titleErased
       from session left join workspace on workspace.key = session.workspace ${rest}`,
      ...params,
    )
    .map((row) => ({
      ...row,
      workspaceHash: row.workspaceHash ?? (row.workspace && hashOf(row.workspace)),
      subagent: row.subagent === 1,
      titleErased: row.titleErased === 1,
    }))

/** Its forks and subagents, and theirs. */
export const descendantsOf = (db: Db, id: string): string[] =>
  db.column(
    `with recursive tree (id) as (select :id union select session.id from tree cross join session on session.parent = tree.id)
     select id from tree where id != :id`,
    { id },
  )

export const findSession = (db: Db, id: string): Session | undefined => selectSessions(db, 'where id = ?', id)[0]

/** The hash of the folder in which a session once found a directory. */
export const folderOfDirectory = (db: Db, hash: string): string | undefined =>
  db.value('select workspace_hash from session where directory = ? order by key desc limit 1', hash)

export const allSessions = (db: Db): Session[] => selectSessions(db, 'order by session.key')

/** The user's own sessions that hold messages, the most recently active first. */
export const latestSessions = (db: Db, workspace: string | undefined, limit: number, offset = 0): Session[] =>
  selectSessions(
    db,
    `where last_time is not null and not subagent and (:workspace is null or session.workspace in ${folderKeysSql(':workspace')})
     order by last_time desc limit +:limit offset +:offset`,
    { workspace: workspace ?? null, limit, offset },
  )

/** Ids of the user's own sessions with a message in the period, the most recently active first. */
export const sessionsDuring = (db: Db, workspace: string | undefined, period: Period, limit: number): string[] =>
  db.column(
    `select id from session
     where last_time >= :from and not subagent
       and (:workspace is null or workspace in ${folderKeysSql(':workspace')})
       and exists (select 1 from entry where session = session.key and time >= :from and time < :to)
     order by last_time desc limit +:limit`,
    { ...period, workspace: workspace ?? null, limit },
  )

/** Whether another of the user's sessions has begun in the same workspace since a time. */
export const hasSessionBegun = (db: Db, { id, workspace }: Pick<Session, 'id' | 'workspace'>, since: number): boolean =>
  db.value(
    `select 1 from session where last_time > :since and id != :id and not subagent and workspace in ${folderKeysSql(':workspace')}
       and (select min(time) from entry where session = session.key) > :since limit 1`,
    { id, workspace, since },
  ) === 1

export const sessionOfMessage = (db: Db, id: string): string | undefined =>
  db.value(
    `select id from session where key in (
       select session from entry where ref = ? and id = ? union select session from tombstone where hash = ?
     )`,
    refOf(id),
    id,
    hashOf(id),
  )

/** By session id. */
export const backfilledRevisions = (db: Db): Record<string, string> =>
  JSON.parse(db.value('select json_group_object(id, backfilled) from session where backfilled is not null')!)

export function setBackfilled(db: Db, id: string, revision: string): void {
  db.run('update session set backfilled = ? where id = ?', revision, id)
}

/** Notes that some of a session's messages were turned away only because a pause was open. */
export function setDeferred(db: Db, id: string): void {
  db.run('update session set deferred = 1 where id = ? and not deferred', id)
}

/** Has backfill read those sessions again. */
export function releaseDeferred(db: Db): void {
  db.run('update session set deferred = 0, backfilled = null where deferred')
}

export interface Compaction {
  id: string
  session: string
  time: number
}

export function saveCompaction(db: Db, compaction: Compaction, entryKeys: number[]): void {
  db.run(
    'insert or ignore into compaction (id, session, time) select :id, key, :time from session where id = :session',
    compaction,
  )
  db.run(
    `insert or ignore into compacted select compaction.key, value from compaction, json_each(?) where compaction.id = ?`,
    list(entryKeys),
    compaction.id,
  )
}

/** Of one session, or of all. */
export const listCompactions = (db: Db, session?: string): Compaction[] =>
  db.all(
    `select compaction.id, session.id as session, time from compaction join session on session.key = compaction.session
     where :session is null or session.id = :session order by time`,
    { session: session ?? null },
  )

/** Newest first. */
export const compactedEntries = (db: Db, compaction: string): { key: number; id: string; source: string }[] =>
  db.all(
    `select entry.key, entry.id, source from compacted join entry on entry.key = compacted.entry
     where compaction = (select key from compaction where id = ?) order by entry.time desc, entry.key desc`,
    compaction,
  )
