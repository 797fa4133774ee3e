import { isRef } from '../../model/ref.ts'
import type { Db } from '../db.ts'
import { refOf } from '../ids.ts'

export function makeReplacementsActs(db: Db): void {
  // An imported note may name what it replaces by id.
  for (const name of db.column<string>('select replaced from replacement')) {
    if (!isRef(name) || db.value('select 1 from entry where ref = ? and id = ?', refOf(name), name))
      db.run('update replacement set replaced = ? where replaced = ?', refOf(name), name)
  }
  db.exec(`
  insert or ignore into act (id, mark, ref, whole, note, time, takes_all_until, undone, changed_at)
  select ref, 'retracted', replaced, 1, ref, stored_at, ${Date.now()}, 0, stored_at from replacement cross join entry on key = replacement.note;

  drop table replacement;
  `)
}
