import type { Correction, Entry, Statement } from '../model.ts'
import type { Claim, StoredClaim } from '../text/claims.ts'
import { type Db, list } from './db.ts'

/** Claims further away in time than this many of the same handle are not compared. */
const NEAREST_CLAIMS = 20

const WORKSPACE = 'coalesce((select key from workspace where path = :workspace), 0)'

/** A claim is filed under each of its handles: the strings by which a related claim can find it. */
export function saveClaim(db: Db, entry: Entry, claim: Claim, handles: string[]): void {
  db.run(`insert into claim select :key, ${WORKSPACE}, :time, value, :claim from json_each(:handles)`, {
    key: entry.key,
    workspace: entry.workspace,
    time: entry.time,
    claim: JSON.stringify({ ...claim, session: entry.session }),
    handles: list(handles),
  })
}

/** The claims of the same workspace that share a handle, from both before and after the entry. */
export function claimsNear(db: Db, { workspace, time }: Entry, handles: string[]): StoredClaim[] {
  const side = (condition: string, order: string): string => `
    select * from (
      select entry as key, time, claim
      from claim where workspace = ${WORKSPACE} and handle = :handle and time ${condition} :time
      order by time ${order} limit ${NEAREST_CLAIMS}
    )`
  const rows = handles.flatMap((handle) =>
    db.all<{ key: number; time: number; claim: string }>(`${side('<=', 'desc')} union all ${side('>', 'asc')}`, {
      workspace,
      time,
      handle,
    }),
  )
  const distinct = new Map(rows.map((row) => [`${row.key} ${row.claim}`, row]))
  return Array.from(distinct.values(), ({ claim, ...row }) => ({ ...(JSON.parse(claim) as StoredClaim), ...row }))
}

export function saveCorrection(db: Db, { older, newer, span, value }: Omit<Correction, 'newerTime'>): void {
  db.run('insert or ignore into correction values (?, ?, ?, ?, ?)', older, newer, span.start, span.end, value)
}

export function clearCorrections(db: Db): void {
  db.exec('delete from claim; delete from correction')
}

/** Adds to each entry the corrections in force on it, newest first. A retracted or expired one has no force. */
export function withCorrections(db: Db, entries: Entry[]): Statement[] {
  const rows = db.all<Omit<Correction, 'span'> & Correction['span']>(
    `select older, newer, entry.time as newerTime, start, end, value
     from correction join entry on entry.key = newer
     where older in (select value from json_each(?)) and not entry.retracted
       and coalesce(entry.note ->> 'expiresAt' > unixepoch('subsec') * 1000, true)
     order by entry.time desc, newer desc`,
    list(entries.filter((entry) => !entry.reinstated).map((entry) => entry.key)),
  )
  const corrections = rows.map(({ start, end, ...row }) => ({ ...row, span: { start, end } }))
  const byOlder = Map.groupBy(corrections, (correction) => correction.older)
  return entries.map((entry) => ({ ...entry, corrections: byOlder.get(entry.key) ?? [] }))
}

/** Keys of all the entries linked to this one, through any number of corrections. */
export const chainOf = (db: Db, key: number, limit: number): number[] =>
  db.column(
    `with recursive chain (key) as (
       select ?
       union select newer from correction, chain where older = chain.key
       union select older from correction, chain where newer = chain.key
       limit +?
     ) select key from chain`,
    key,
    limit,
  )
