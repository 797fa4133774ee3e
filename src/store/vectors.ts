// Passages' vectors, and the queue of entries that still lack theirs.
import type { Span } from '../model/entry.ts'
import { type Db, list } from './db.ts'
import { FOR_ALL } from './folders.ts'

export interface Passage extends Span {
  signs: Int32Array
  vector: Int8Array
}

const IS_EMBEDDED = `source != 'tool'`

const bytesOf = (array: Int32Array | Int8Array): Buffer => Buffer.from(array.buffer, array.byteOffset, array.byteLength)

export function clearVectors(db: Db): void {
  db.exec('delete from vector; delete from unembedded')
}

export function enqueue(db: Db, afterKey: number, lastKey: number): void {
  db.run(
    `insert or ignore into unembedded select key, time from entry where key > ? and key <= ? and ${IS_EMBEDDED}`,
    afterKey,
    lastKey,
  )
}

export const queueLength = (db: Db): number => db.value('select count(*) from unembedded')!

export const newestQueued = (db: Db, limit: number): number[] =>
  db.column('select entry from unembedded order by time desc limit +?', limit)

/** Replaces an entry's vectors. Does nothing if it was forgotten, or embedded by another process, while its vectors were being made. */
export function saveVectors(db: Db, entry: number, passages: Passage[]): void {
  if (db.run('delete from unembedded where entry = ?', entry).changes === 0) return
  db.run('delete from vector where entry = ?', entry)
  for (const { start, end, signs, vector } of passages) {
    db.run(
      `insert into vector (entry, workspace, start, end, signs, vector)
       select key, coalesce(workspace, ${FOR_ALL}), ?, ?, ?, ? from entry where key = ?`,
      start,
      end,
      bytesOf(signs),
      bytesOf(vector),
      entry,
    )
  }
}

export const signsAfter = (
  db: Db,
  key: number,
  limit: number,
): { key: number; workspace: number; signs: Int32Array }[] =>
  db
    .all<{ key: number; workspace: number; signs: Buffer }>(
      'select key, workspace, signs from vector where key > ? order by key limit +?',
      key,
      limit,
    )
    .map((row) => ({ ...row, signs: new Int32Array(Uint8Array.from(row.signs).buffer) }))

export interface StoredVector extends Span {
  /** The entry's key. */
  key: number
  vector: Int8Array
}

/** By their own keys, or by their entries'. */
export const vectorsBy = (db: Db, column: 'key' | 'entry', keys: number[]): StoredVector[] =>
  db
    .all<Omit<StoredVector, 'vector'> & { vector: Buffer }>(
      `select entry as key, start, end, vector from vector where vector.${column} in (select value from json_each(?))`,
      list(keys),
    )
    .map((row) => ({ ...row, vector: new Int8Array(row.vector.buffer, row.vector.byteOffset, row.vector.length) }))

/** Queues again the entries that were passed over, as they are during a pause. */
export function enqueueMissing(db: Db, lastKey: number): void {
  db.run(
    `insert or ignore into unembedded select key, time from entry indexed by entry_by_time
     where key <= ? and ${IS_EMBEDDED} and not exists (select 1 from vector where vector.entry = entry.key)`,
    lastKey,
  )
}
