import type { Exclusion } from '../../model/act.ts'
import type { Db } from '../db.ts'
import { exclusionId, hashOf } from '../ids.ts'

/**
 * Dropping a column rewrites every row, so these stay in `entry`, unused: `traits`, `happened_from`, `happened_to`,
 * `holds_from` and `holds_until`. Its `marked_at` is read until the entry has a row in `mark_times`.
 */
export function separateDerivedData(db: Db): void {
  db.exec(`
  -- Not a column of entry, since adding one to a strict table reads every row.
  create table mark_times (entry integer primary key references entry on delete cascade, times text not null) strict;

  -- Format 1 also gave tombstones to messages that merely arrived during a pause.
  alter table tombstone add column certain integer not null default 0;
  alter table session add column workspace_hash text;
  alter table session add column deferred integer not null default 0;
  create index session_by_workspace on session (workspace_hash);

  -- What a note replaces, by ref or id. It is a person's act, unlike the guesses in "correction".
  create table replacement (note integer primary key references entry on delete cascade, replaced text not null) strict;
  create index replacement_by_replaced on replacement (replaced);
  insert into replacement
    select key, note ->> 'replaces' from entry indexed by entry_notes where source = 'note' and note ->> 'replaces' is not null;
  delete from correction where value = '' and newer in (select note from replacement);

  -- Derived: when a statement says that something happened.
  create table event_time (
    entry integer primary key references entry on delete cascade,
    start integer not null,
    end integer not null
  ) strict;
  insert into event_time
    select key, happened_from, happened_to from entry
    where key in (select key from entry indexed by entry_by_event where happened_from is not null);
  create index event_time_by_start on event_time (start);
  drop index entry_by_event;

  -- Pauses and forgotten ranges. "own" tells those made here from those that came with an import.
  create table exclusion (
    id text primary key,
    kind text not null,
    session text,
    workspace_hash text,
    start integer not null,
    end integer,
    own integer not null
  ) strict, without rowid;
  create index exclusion_by_session on exclusion (session);

  -- Backfill must offer those messages again, and bring the goals and answers that 1.0.0 passed over.
  update session set deferred = key in (select session from tombstone where session is not null), backfilled = null;
  -- Format 1 could leave an import's forgetting half done.
  insert into state select 'sweep', '"format 1"' where exists (select 1 from tombstone where session is null) or exists (select 1 from erased_range);
  insert into state values ('derivation', '{"version":1,"done":0,"last":0}');
  `)

  const ranges = db.all<Exclusion>(
    `select 'forgotten' as kind, session, workspace_hash as workspaceHash, start as "from", end as "to" from erased_range`,
  )
  const pauses = db
    .all<{ kind: string; id: string; from: number; to: number | null }>(
      `select kind, setting.id, pause.value ->> 'from' as "from", pause.value ->> 'to' as "to"
       from setting, json_each(setting.value) as pause where kind in ('off-session', 'off-workspace')`,
    )
    .map(({ kind, id, from, to }) => ({
      kind: 'pause' as const,
      session: kind === 'off-session' ? id : null,
      workspaceHash: kind === 'off-session' ? null : hashOf(id),
      from,
      to,
    }))
  for (const exclusion of [...ranges, ...pauses]) {
    db.run('insert or ignore into exclusion values (:id, :kind, :session, :workspaceHash, :from, :to, 1)', {
      ...exclusion,
      id: exclusionId(exclusion),
    })
  }
  db.exec(`
  drop table erased_range;
  delete from setting where kind in ('off-session', 'off-workspace');

  -- A 1.0.0 process that is still running must not acknowledge a pause that nothing reads.
  create trigger no_pause_in_settings before insert on setting when new.kind like 'off-%'
  begin select raise(abort, 'The store was upgraded by a newer dsh-memory-band. Upgrade the plugin.'); end;
  `)
}
