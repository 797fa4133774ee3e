import type { Db } from '../db.ts'

export function addRulesAndFacts(db: Db): void {
  db.exec(`
  -- Derived: the user's sentences that may state a rule, or take one back.
  create table rule_candidate (
    entry integer not null references entry on delete cascade,
    start integer not null,
    end integer not null,
    workspace integer not null,
    time integer not null,
    odds real,
    subject text not null,
    text text not null,
    primary key (entry, start)
  ) strict;
  create index rule_candidate_by_time on rule_candidate (workspace, time);

  -- What a model drew from an entry. It was paid for, so a rebuild leaves it. A removed one keeps only its id.
  create table fact (
    key integer primary key autoincrement,
    id text not null unique,
    entry integer not null references entry on delete cascade,
    kind text,
    fields text
  ) strict;
  create index fact_by_entry on fact (entry);
  create index fact_rules on fact (key) where kind = 'rule';

  -- A fact may echo other messages that the model read with its source, and goes with any of them.
  create table fact_basis (
    entry integer not null references entry on delete cascade,
    fact integer not null references fact on delete cascade,
    primary key (entry, fact)
  ) strict, without rowid;
  create index fact_basis_by_fact on fact_basis (fact);
  create trigger fact_goes_with_basis after delete on fact_basis begin delete from fact where key = old.fact; end;

  -- The earlier entries that a fact seems to outdate.
  create table fact_link (
    older integer not null references entry on delete cascade,
    fact integer not null references fact on delete cascade,
    value text not null,
    primary key (older, fact)
  ) strict, without rowid;
  create index fact_link_by_fact on fact_link (fact);

  create trigger summary_goes_with_fact after delete on fact
  begin delete from receipt_line where entry = old.entry and why ->> 'signals' like '%"fact"%'; end;

  -- The user's requests, and whether a model has read them with their replies.
  create table extraction (
    entry integer primary key references entry on delete cascade,
    time integer not null,
    done integer not null default 0,
    tries integer not null default 0,
    claimed_until integer not null default 0
  ) strict;
  create index extraction_waiting on extraction (time) where not done;

  -- Entries that were stored under older rules of masking, and may hold a secret.
  create table suspect (entry integer primary key references entry on delete cascade) strict;
  `)
}
