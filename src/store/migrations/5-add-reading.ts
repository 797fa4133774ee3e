import type { Db } from '../db.ts'

/** A process's first messages may be a little older than its store. */
const OPENING_MS = 10_000

export function addReading(db: Db): void {
  db.exec(`
  drop table rule_candidate;
  update receipt_line set block = 'brief' where block = 'rules';

  -- The facts that one replaces, retires, repeats or conflicts with. They are named by id, since they may arrive later.
  create table fact_target (
    fact integer not null references fact on delete cascade,
    target text not null,
    primary key (fact, target)
  ) strict, without rowid;
  create index fact_target_by_target on fact_target (target);

  drop index fact_rules;
  alter table fact add column tidied integer not null default 0;
  create index fact_untidied on fact (entry) where not tidied and kind in ('rule', 'decision', 'fix', 'fact');

  -- The requests that were made on this machine since reading began, each with the model that answered it.
  create table new_request (entry integer primary key references entry on delete cascade, model text) strict;
  -- The model that last answered in it.
  alter table session add column model text;

  insert into state values ('facts', '0');
  `)
  // The state "facts" changes whenever a fact does, so that every process can tell when its copy is out of date.
  for (const table of ['fact', 'fact_basis', 'fact_target']) {
    for (const change of ['insert', 'update', 'delete']) {
      db.exec(`create trigger ${table}_${change}_is_noted after ${change} on ${table}
        begin update state set value = cast(random() >> 11 as text) where name = 'facts'; end`)
    }
  }
  const since = Math.floor(Date.now() - Math.min(OPENING_MS, 1000 * process.uptime()))
  db.run(`insert into state values ('reading since', ?)`, String(since))
}
