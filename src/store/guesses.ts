// Guessed links from an entry to the later ones that seem to change it, and the claims from which they are guessed.
import { type Entry, type Guess, OBJECTION } from '../model/entry.ts'
import { LATER_COUNTS, LATER_FIELDS } from './corrections.ts'
import { type Db, list } from './db.ts'
import { folderKeys, FOR_ALL } from './folders.ts'

/** Claims further away in time than this many of the same handle are not compared. */
const NEAREST_CLAIMS = 12

const FOLDER = `coalesce((select key from workspace where path = :workspace), ${FOR_ALL})`

/** A claim is filed under each of its handles: the strings by which a related claim can find it. */
export function saveClaim(db: Db, { key, folder: workspace, time }: Entry, claim: string, handles: string[]): void {
  db.run(`insert into claim select :key, ${FOLDER}, :time, value, :claim from json_each(:handles)`, {
    key,
    workspace,
    time,
    claim,
    handles: list(handles),
  })
}

export interface ClaimRow {
  key: number
  time: number
  claim: string
}

/** The claims of the same workspace that have one of the handles, from both before and after the entry. */
export function claimsNear(db: Db, { workspace, time }: Entry, handles: string[]): ClaimRow[] {
  const side = (condition: string, order: string): string => `
    select rowid from claim where workspace = folder.value and handle = sought.value and time ${condition} :time
    order by time ${order} limit ${NEAREST_CLAIMS}`
  const found = (near: string): string =>
    `select entry as key, time, claim from json_each(:folders) as folder cross join json_each(:handles) as sought cross join claim on claim.rowid in (${near})`
  return db.all(`${found(side('<=', 'desc'))} union ${found(side('>', 'asc'))}`, {
    folders: list(workspace === null ? [FOR_ALL] : folderKeys(db, workspace)),
    time,
    handles: list(handles),
  })
}

export interface Link {
  older: number
  newer: number
  value: string
}

/** `start` only tells apart the links between one pair of entries. */
export function saveLink(db: Db, link: Link): void {
  db.run(
    `insert into correction
     select :older, :newer, coalesce(max(start) + 1, 0), 0, :value from correction where older = :older and newer = :newer
     having not coalesce(max(value = :value), false)`,
    link,
  )
}

/** Keys of the latest replies that an objection disputes. */
export const disputedBy = (db: Db, objection: number | null, limit: number): number[] =>
  db.column(
    `select older from correction where newer = ? and value = '${OBJECTION}' order by older desc limit +?`,
    objection,
    limit,
  )

/** A link belongs to whichever of its entries was stored later, since that one's derivation found it. */
export function deleteClaimsAndLinks(db: Db, key: number): void {
  db.run('delete from claim where entry = ?', key)
  db.run('delete from correction where (newer = :key and older < :key) or (older = :key and newer < :key)', { key })
}

/** By the key of the entry that they seem to correct, newest first. */
export function guessesOn(db: Db, keys: number[], now: number): Map<number, Guess[]> {
  const rows = db.all<Omit<Guess, 'neverInject'> & Record<'older' | 'neverInject', number>>(
    `select distinct older, correction.value, ${LATER_FIELDS}
     from json_each(:keys) as asked cross join correction on older = asked.value cross join entry as later on later.key = newer
     where ${LATER_COUNTS} order by later.time desc, later.key desc`,
    { keys: list(keys), now },
  )
  const guesses = rows.map((row) => ({ ...row, neverInject: row.neverInject === 1 }))
  return Map.groupBy(guesses, ({ older }) => older)
}
