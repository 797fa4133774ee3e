// The user's choices, and the state of unfinished work. Both are small JSON values.
import { MemoryError } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { nowOrAfter } from '../model/time.ts'
import type { Db } from './db.ts'

export type SettingKind =
  'rule' | 'rule-switch' | 'synonyms' | 'label' | 'dismissal' | 'proposal' | 'declined' | 'guard' | 'config'

export interface Setting<Value = unknown> {
  kind: SettingKind
  id: string
  /** Null once removed. */
  value: Value | null
  changedAt: number
}

function getSetting<Value>(db: Db, kind: SettingKind, id: string): Value | undefined {
  const json = db.value<string | null>('select value from setting where kind = ? and id = ?', kind, id)
  return json ? JSON.parse(json) : undefined
}

export function settingsOf<Value>(db: Db, kind: SettingKind): Map<string, Value> {
  const rows = db.all<{ id: string; value: string }>(
    'select id, value from setting where kind = ? and value is not null order by changed_at, id',
    kind,
  )
  return new Map(rows.map(({ id, value }) => [id, JSON.parse(value)]))
}

export const allSettings = (db: Db): Setting[] =>
  db
    .all<Setting<string>>('select kind, id, value, changed_at as changedAt from setting')
    .map((row) => ({ ...row, value: row.value === null ? null : JSON.parse(row.value) }))

export function setSetting(db: Db, kind: SettingKind, id: string, value: unknown): void {
  const former = db.column<number>('select changed_at from setting where kind = ? and id = ?', kind, id)
  mergeSetting(db, { kind, id, value, changedAt: nowOrAfter(...former) })
}

/** Throws `not_found` if there is none. */
export function removeSetting(db: Db, kind: SettingKind, id: string): void {
  if (!getSetting(db, kind, id)) throw new MemoryError('not_found', ofField('id', message('notYourOwn', { id })))
  setSetting(db, kind, id, null)
}

/** The later change wins, and a tie falls the same way on every machine. Returns whether anything changed. */
export function mergeSetting(db: Db, setting: Setting): boolean {
  const { changes } = db.run(
    `insert into setting values (:kind, :id, :value, :changedAt)
     on conflict do update set value = excluded.value, changed_at = excluded.changed_at
     where (excluded.changed_at, coalesce(excluded.value, '')) > (changed_at, coalesce(value, ''))`,
    { ...setting, value: setting.value === null ? null : JSON.stringify(setting.value) },
  )
  return changes > 0
}

export type StateName =
  | 'scrub'
  | 'last erasure'
  | 'sweep'
  | 'derived'
  | 'derivation'
  | 'merged'
  | 'card'
  | 'space'
  | 'queued'
  | 'secrets'
  | 'facts'
  | 'spending'
  | 'reading since'
  | 'history'
  | 'call'
  | 'cut off'
  | 'notice'
  | 'visits'
  | 'assistant marks'
  | `files ${string}`
  | 'joined since'
  | 'mirrored'
  | 'phrase holders'

export function getState<Value>(db: Db, name: StateName): Value | undefined {
  const json = db.value<string>('select value from state where name = ?', name)
  return json === undefined ? undefined : JSON.parse(json)
}

export function setState(db: Db, name: StateName, value: unknown): void {
  if (value === undefined) db.run('delete from state where name = ?', name)
  else db.run('insert or replace into state values (?, ?)', name, JSON.stringify(value))
}
