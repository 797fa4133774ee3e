// Masking what is already stored.
import type { Entry } from '../model.ts'
import { type Db, list } from './db.ts'

export function listSuspect(db: Db, key: number, isSuspect: boolean): void {
  db.run(isSuspect ? 'insert or ignore into suspect values (?)' : 'delete from suspect where entry = ?', key)
}

/** Keys of the entries that may hold a secret, the newest first. */
export const suspectKeys = (db: Db, limit: number): number[] =>
  db.column('select entry from suspect order by entry desc limit +?', limit)

export const countSuspects = (db: Db): number => db.value('select count(*) from suspect')!

/** Changes an entry's text, and deletes all that may hold the old, but for what `underive` does. */
export function rewriteText(db: Db, { key, source, text: old }: Entry, text: string, secrets: string[]): void {
  db.run('update entry set text = ? where key = ?', text, key)
  db.run(
    `update tally set chars = chars + ? where source = ? and workspace = (select coalesce(workspace, 0) from entry where key = ?)`,
    [text.length - old.length, source, key],
  )
  db.run('delete from receipt_line where entry = ?', key)
  db.run('delete from correction where older = ?', key)
  db.run(
    `delete from fact where key in (select fact from fact_basis where entry = ?)
       and exists (select 1 from json_each(?) where instr(fields, trim(json_quote(value), '"')))`,
    key,
    list(secrets),
  )
  if (db.run('delete from vector where entry = ?', key).changes > 0)
    db.run('insert or ignore into unembedded select key, time from entry where key = ?', key)
}
