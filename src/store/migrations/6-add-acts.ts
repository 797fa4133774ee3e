import type { Db } from '../db.ts'

export function addActs(db: Db): void {
  db.exec(`
  -- Its original and its note are named by ref, since it outlives them, and may arrive before them.
  create table act (
    id text primary key,
    mark text not null,
    ref text,
    whole integer not null,
    note text,
    phrase text,
    time integer not null,
    takes_all_until integer not null,
    undone integer not null,
    changed_at integer not null,
    forgotten integer not null default 0,
    listed integer not null default 0
  ) strict, without rowid;
  create index act_by_ref on act (ref);
  create index act_by_note on act (note) where note not null;
  create index act_unlisted on act (ref) where not listed and not undone;
  create index act_phrases on act (phrase) where phrase not null;

  create table reach (
    entry integer not null references entry on delete cascade,
    act text not null references act,
    start integer not null,
    end integer not null,
    original integer not null,
    ticked integer not null,
    value_start integer,
    value_end integer,
    changed_at integer not null
  ) strict;
  create index reach_by_entry on reach (entry, act);
  create index reach_by_act on reach (act);

  -- Where a person has erased a passage or confirmed a secret.
  create table gap (entry integer not null references entry on delete cascade, start integer not null, end integer not null) strict;
  create index gap_by_entry on gap (entry);
  `)
  const now = Date.now()
  const insert = 'insert or ignore into act (id, mark, ref, whole, note, time, takes_all_until, undone, changed_at)'
  for (const [mark, column] of Object.entries({ neverInject: 'never_inject', retracted: 'retracted' })) {
    db.exec(`${insert} select ref || '-${mark}-' || at, '${mark}', ref, 1, null, at, ${now}, 0, at from (
      select ref, coalesce(times ->> '${mark}', 0) as at from mark_times cross join entry on key = mark_times.entry
      where ${column} and ('${mark}' = 'neverInject' or note ->> 'replaces' is null)
    )`)
  }
  db.exec(`
  ${insert} select later.ref, 'retracted', earlier.ref, 1, later.ref, later.stored_at, ${now}, 0, later.stored_at
  from replacement cross join entry as later on later.key = replacement.note cross join entry as earlier on earlier.ref = replaced
  where not earlier.reinstated or later.stored_at > (select times ->> 'reinstated' from mark_times where entry = earlier.key);

  ${insert} select id, iif(id like '%-neverInject-%', 'neverInject', 'retracted'), substr(id, 1, 10), 0, value ->> 'by',
    changed_at, ${now}, value is null, changed_at
  from setting where kind = 'passage';
  insert into reach (entry, act, start, end, original, ticked, changed_at)
  select key, setting.id, value ->> 'start', value ->> 'end', 1, 1, 0
  from setting cross join entry on ref = value ->> 'ref' where kind = 'passage';
  delete from setting where kind = 'passage';
  `)
}
