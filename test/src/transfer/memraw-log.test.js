// dsh-memraw keeps its latest messages in raw.db-wal, which people leave behind when they copy raw.db.
import { hash } from 'node:crypto'
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { usedMemory } from '../../support/history.js'
import { scratchDir } from '../../support/memory.js'

/** Copies files from a running dsh-memraw that has ten messages, the last six of them since its checkpoint. */
function copyOf(files, journal = 'wal') {
  const [live, copy] = [scratchDir(), scratchDir()]
  const db = new Database(join(live, 'raw.db'))
  db.exec(`
    pragma journal_mode = ${journal};
    create table session_meta (session_id, cwd, title, parent_session, origin, first_time);
    create table raw_event (session_id, seq, time, type, role, text, text_truncated, payload);
    create table digest (id, session_id, text, keywords, importance, generator, created_at, archived);
    create table hot (slot, text, ord, updated_at);
    create table policy (id, kind, "trigger", text, enabled);
    create table synonym (group_id, term);
    insert into session_meta values ('s', '/work/shop', null, null, null, 1000);`)
  const insert = db.prepare(`insert into raw_event values ('s', ?, ?, 'assistant/message', 'assistant', ?, 0, null)`)
  for (let seq = 1; seq <= 10; seq++) {
    insert.run(seq, seq * 1000, `第 ${seq} 步 is done.`)
    if (seq === 4) db.pragma('wal_checkpoint(truncate)')
  }
  for (const name of files) copyFileSync(join(live, name), join(copy, name))
  db.close()
  return copy
}

function withManifest(folder) {
  const dbSha256 = hash('sha256', readFileSync(join(folder, 'raw.db')))
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ format: 'dsh-memraw-backup', dbSha256 }))
  return folder
}

test.each([
  ['a raw.db without its log', 1, 4, () => join(copyOf(['raw.db']), 'raw.db')],
  ['a folder without the log', 1, 4, () => copyOf(['raw.db'])],
  ['a folder with only the index of the log', 1, 4, () => copyOf(['raw.db', 'raw.db-shm'])],
  ['a raw.db with its log', 0, 10, () => copyOf(['raw.db', 'raw.db-wal'])],
  ['a raw.db that keeps no log', 0, 10, () => copyOf(['raw.db'], 'delete')],
  ['a backup folder', 0, 4, () => withManifest(copyOf(['raw.db']))],
])('%s gives %i warnings of a missing log', async (_, warnings, messages, prepare) => {
  const { taken, advice } = await (await usedMemory()).importFrom(prepare())
  expect(taken.messages).toBe(messages)
  expect(advice.filter((line) => line.includes('-wal'))).toHaveLength(warnings)
})
