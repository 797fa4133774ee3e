// Taking part of a text out of what is already stored.
import { type Entry, type NoteFields, OBJECTION, type Span } from '../model/entry.ts'
import { addTo } from '../model/lists.ts'
import { type Db, list } from './db.ts'
import { changeTally } from './totals.ts'
import { enqueue } from './vectors.ts'

/** By entry, where a person has erased a passage or confirmed a secret. */
export function gapsIn(db: Db, keys: number[]): Map<number, Span[]> {
  const rows = db.all<Span & { entry: number }>(
    'select entry, start, end from gap where entry in (select value from json_each(?)) order by start',
    list(keys),
  )
  const gaps = new Map<number, Span[]>()
  for (const { entry, ...span } of rows) addTo(gaps, entry, span)
  return gaps
}

export function setGaps(db: Db, key: number, gaps: Span[]): void {
  db.run('delete from gap where entry = ?', key)
  for (const { start, end } of gaps) db.run('insert into gap values (?, ?, ?)', key, start, end)
}

export function setNoteFields(db: Db, key: number, note: NoteFields): void {
  db.run('update entry set note = ? where key = ?', JSON.stringify(note), key)
}

/** Changes an entry's text, and deletes all that may hold the old, but for facts and what `underive` does. */
export function rewriteText(db: Db, { key, verbatim: old }: Entry, { text, note }: Pick<Entry, 'text' | 'note'>): void {
  db.run('update entry set text = ?, note = ? where key = ?', text, note && JSON.stringify(note), key)
  changeTally(db, key, { entries: 0, chars: text.length - old.length })
  db.run('delete from receipt_line where entry = ?', key)
  db.run(`delete from correction where older = ? and value != '${OBJECTION}'`, key)
  db.run('delete from fact_link where older = ?', key)
  if (db.run('delete from vector where entry = ?', key).changes > 0) enqueue(db, key - 1, key)
}
