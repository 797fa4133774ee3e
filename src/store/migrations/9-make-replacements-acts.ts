import type { Db } from '../db.ts'
import { isRef, refOf } from '../ids.ts'

export function makeReplacementsActs(db: Db): void {
  const insert = 'insert or ignore into act (id, mark, ref, whole, note, time, takes_all_until, undone, changed_at)'
  const now = Date.now()
  // An imported note may name what it replaces by id.
  for (const name of db.column<string>('select replaced from replacement')) {
    if (!isRef(name) || db.value('select 1 from entry where ref = ? and id = ?', refOf(name), name))
      db.run('update replacement set replaced = ? where replaced = ?', refOf(name), name)
  }
  db.exec(`
  ${insert} select ref, 'retracted', replaced, 1, ref, stored_at, ${now}, 0, stored_at
  from replacement cross join entry on key = replacement.note;

  -- Of the last versions that come from one entry, each later one replaces the earlier.
  with recursive version (first, key) as (
    select replaced, note from replacement
    union select first, replacement.note from version cross join entry using (key) cross join replacement on replaced = ref
  ),
  last as (
    select first, ref, id, time, stored_at, workspace from version cross join entry using (key)
    where not retracted and not exists (
      select 1 from version as next cross join entry as other on other.key = next.key
      where next.first = entry.ref and not other.retracted
    )
  )
  ${insert} select later.ref || '-' || earlier.ref, 'retracted', earlier.ref, 1, later.ref, later.stored_at, ${now}, 0, later.stored_at
  from last as earlier join last as later using (first)
  where (later.time, later.stored_at, later.id) > (earlier.time, earlier.stored_at, earlier.id)
    and coalesce((select main from workspace where key = later.workspace) = (select main from workspace where key = earlier.workspace), true);

  drop table replacement;
  `)
}
