import type { Db } from '../db.ts'

export function createStore(db: Db): void {
  db.exec(`
  create table workspace (
    key integer primary key autoincrement,
    path text not null unique,
    name text not null,
    title text
  ) strict;

  create table session (
    key integer primary key,
    id text not null unique,
    workspace integer references workspace on delete set null,
    parent text,
    subagent integer not null,
    created_at integer not null,
    last_time integer,
    title text,
    title_erased integer not null default 0,
    backfilled text
  ) strict;
  create index session_by_time on session (last_time);
  create index session_by_parent on session (parent);

  -- Messages and notes. The text comes last, so that the other columns can be read without it.
  create table entry (
    key integer primary key autoincrement,
    id text not null,
    ref text not null,
    source text not null,
    session integer references session,
    workspace integer references workspace,
    time integer not null,
    stored_at integer not null,
    tool text,
    truncated integer not null,
    pinned integer not null,
    retracted integer not null,
    never_inject integer not null,
    reinstated integer not null,
    marked_at integer not null,
    traits integer not null,
    happened_from integer,
    happened_to integer,
    holds_from integer,
    holds_until integer,
    note text,
    text text not null
  ) strict;
  create index entry_by_ref on entry (ref);
  create index entry_by_time on entry (time, key, source);
  create index entry_by_session on entry (session, time, key, source, traits);
  create index entry_by_workspace on entry (workspace, time, key, source, traits);
  create index entry_by_event on entry (happened_from) where happened_from is not null;
  create index entry_notes on entry (time) where source = 'note';
  create index entry_standing on entry (time) where pinned or note ->> 'slot' is not null;

  -- Running totals, since counting a large store is slow. Workspace 0 is "all workspaces".
  create table tally (
    workspace integer not null,
    source text not null,
    entries integer not null,
    chars integer not null,
    first_key integer not null,
    primary key (workspace, source)
  ) strict, without rowid;

  -- Tool output dwarfs speech and is never injected, so it has an index of its own.
  create virtual table speech_index using fts5 (
    tokens, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '._-/+#@'"
  );
  create virtual table tool_index using fts5 (
    tokens, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '._-/+#@'"
  );

  -- Small leaves make a token quick to find, and rarer merges make writing cheaper.
  insert into speech_index (speech_index, rank) values ('pgsz', 1000), ('automerge', 8);
  insert into tool_index (tool_index, rank) values ('pgsz', 1000), ('automerge', 8);
  create virtual table speech_tokens using fts5vocab (speech_index, row);

  create table claim (
    entry integer not null references entry on delete cascade,
    workspace integer not null,
    time integer not null,
    handle text not null,
    claim text not null
  ) strict;
  create index claim_by_entry on claim (entry);
  create index claim_by_handle on claim (workspace, handle, time);

  create table correction (
    older integer not null references entry on delete cascade,
    newer integer not null references entry on delete cascade,
    start integer not null,
    end integer not null,
    value text not null,
    primary key (older, newer, start)
  ) strict, without rowid;
  create index correction_by_newer on correction (newer);

  create table compaction (
    key integer primary key,
    id text not null unique,
    session integer not null references session,
    time integer not null
  ) strict;
  create index compaction_by_session on compaction (session);
  create table compacted (
    compaction integer not null references compaction,
    entry integer not null references entry on delete cascade,
    primary key (compaction, entry)
  ) strict, without rowid;
  create index compacted_by_entry on compacted (entry);

  create table receipt (
    key integer primary key autoincrement,
    question_ref text not null unique,
    session integer not null references session,
    time integer not null,
    milliseconds integer not null,
    tokens integer not null,
    silence text
  ) strict;
  create table receipt_line (
    receipt integer not null references receipt on delete cascade,
    position integer not null,
    block text not null,
    entry integer references entry on delete cascade,
    why text,
    text text not null,
    primary key (receipt, position)
  ) strict;
  create index receipt_line_by_entry on receipt_line (entry);
  create table usage (
    quarter_hour integer primary key,
    turns integer not null,
    injections integer not null,
    tokens integer not null
  ) strict;

  -- Hashes of the ids that must never be stored: forgotten, or said off the record.
  create table tombstone (hash text primary key, session integer references session) strict, without rowid;
  -- Forgotten stretches of history, which DSH's logs may hold more of than was ever stored.
  create table erased_range (session text, workspace_hash text, start integer not null, end integer not null) strict;

  -- The user's choices. A null value is a removal, kept so that a merge does not undo it.
  create table setting (
    kind text not null,
    id text not null,
    value text,
    changed_at integer not null,
    primary key (kind, id)
  ) strict, without rowid;

  create table vector (
    key integer primary key autoincrement,
    entry integer not null references entry on delete cascade,
    workspace integer not null,
    start integer not null,
    end integer not null,
    signs blob not null,
    vector blob not null
  ) strict;
  create index vector_by_entry on vector (entry);
  create table unembedded (entry integer primary key references entry on delete cascade, time integer not null) strict;
  create index unembedded_by_time on unembedded (time);

  -- Where unfinished work stands.
  create table state (name text primary key, value text not null) strict, without rowid;
  `)
}
