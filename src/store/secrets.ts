// The entries that may hold a secret, for a person to confirm.
import type { Db } from './db.ts'

export function listSuspect(db: Db, key: number, isSuspect: boolean): void {
  db.run(isSuspect ? 'insert or ignore into suspect values (?)' : 'delete from suspect where entry = ?', key)
}

/** Keys of the entries that may hold a secret, the newest first. */
export const suspectKeys = (db: Db, limit: number): number[] =>
  db.column('select entry from suspect order by entry desc limit +?', limit)

export const countSuspects = (db: Db): number => db.value('select count(*) from suspect')!
