import { windowsNameOf } from '../../text/paths.ts'
import type { Db } from '../db.ts'
import { hashOf } from '../ids.ts'

export function addAnswersAndFolders(db: Db): void {
  db.exec(`
  -- The id of the message that ended the receipt's turn; null while the turn lasts.
  alter table receipt add column answer text;
  create index receipt_by_session on receipt (session, answer);

  -- For earlier turns, the last reply before the user's next message stands in.
  update receipt set answer = coalesce((
    select id from entry where session = receipt.session and source = 'assistant' and time >= receipt.time
      and time < coalesce((
        select min(time) from entry where session = receipt.session and source = 'user' and time > receipt.time and ref != question_ref
      ), 1e18)
    order by time desc, key desc limit 1
  ), '');

  -- What is known of a folder, without its path. "root" is derived from "joined", and so is "main".
  create table folder (
    hash text primary key,
    spelling text,
    joined text,
    automatic integer not null default 0,
    root text not null,
    first_commit text,
    remote text,
    stamp text
  ) strict, without rowid;
  create index folder_by_root on folder (root);
  alter table workspace add column hash text;
  alter table workspace add column main integer;
  update workspace set main = key;

  -- A hash of the directory that a session was begun in, which may be a worktree or a subfolder.
  alter table session add column directory text;
  create index session_by_directory on session (directory);

  -- Where in its repository a message was said. Not columns of entry, since adding one reads every row.
  create table origin (entry integer primary key references entry on delete cascade, subfolder text, branch text) strict;

  -- A forgotten range may be of one source alone.
  alter table exclusion add column source text;
  `)
  for (const path of db.column<string>('select path from workspace')) {
    const names = { path, hash: hashOf(path), spelling: hashOf(windowsNameOf(path, process.env.WSL_DISTRO_NAME)) }
    db.run('update workspace set hash = :hash where path = :path', names)
    db.run('insert into folder (hash, root, spelling) values (:hash, :hash, :spelling)', names)
  }
  db.exec(`
  create unique index workspace_by_hash on workspace (hash);
  create index workspace_by_main on workspace (main);

  -- An older process that is still running would store a workspace that nothing here can find.
  create trigger no_workspace_without_hash before insert on workspace when new.hash is null
  begin select raise(abort, 'The store was upgraded by a newer dsh-memory-band. Upgrade the plugin.'); end;
  `)
}
