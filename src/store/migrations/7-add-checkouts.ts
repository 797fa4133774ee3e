import type { Db } from '../db.ts'

export function addCheckouts(db: Db): void {
  db.exec(`
  alter table folder add column git_stamp text;
  update folder set git_stamp = stamp, stamp = null where remote not null;
  alter table folder add column volume text;
  alter table folder add column checkout text;
  alter table folder add column inherited integer not null default 1;
  alter table folder add column answered integer not null default 0;
  alter table folder add column clones_of text;
  update folder set answered = 1;

  -- Of a pause that holds here only because it holds for another folder: that folder's hash.
  alter table exclusion add column copied_from text;

  alter table act add column alone integer not null default 0;

  -- From a message of the user's that was off the record, until the next that began a turn.
  create table off_turn (
    session integer not null references session,
    start integer not null,
    end integer,
    primary key (session, start)
  ) strict, without rowid;

  -- From the mirror of a store that was lost: what had been done to entries that may yet be stored again.
  create table awaited (ref text primary key, state text not null) strict, without rowid;

  -- Derived: the entries that have a hidden phrase.
  create table phrase_holder (entry integer primary key references entry on delete cascade) strict;

  -- Counts the changes to what the mirror has.
  create table choices (revision integer not null) strict;
  insert into choices values (1);
  `)
  const watched = [
    ['insert', 'exclusion'],
    ['update', 'exclusion'],
    ['insert', 'tombstone when new.session is null'],
    ['update', 'tombstone'],
    ['insert', 'folder'],
    ['update', 'folder'],
    ['insert', 'act'],
    ['update of undone, phrase', 'act'],
    ['insert', 'reach'],
    ['update', 'reach'],
    ['delete', 'reach'],
    ['insert', 'gap'],
    ['insert', 'phrase_holder'],
  ]
  for (const [at, [change, table]] of watched.entries())
    db.exec(
      `create trigger choice_${at} after ${change} on ${table} begin update choices set revision = revision + 1; end`,
    )
}
