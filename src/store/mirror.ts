// What the mirror needs of the store, and what a new store keeps from it.
import type { Span } from '../model/entry.ts'
import type { Db } from './db.ts'

/** What a person has done to an entry. */
export interface EntryState {
  /** A hash of its text, as that is left. */
  text: string
  /** A passage or a secret has been taken out. */
  isGapped: boolean
  /** When all of it was hidden; or else the passages that are. */
  hidden: number | Span[]
}

/** Rises with each change to what is mirrored. */
export const choicesRevision = (db: Db): number => db.value('select revision from choices')!

/** Those that have gaps, or that a Hide may reach. */
export const keysWithChoices = (db: Db): number[] =>
  db.column(
    `select entry from gap union select entry from phrase_holder
     union select entry from act cross join reach on reach.act = act.id where mark = 'neverInject' and not undone
     union select key from act cross join entry using (ref) where mark = 'neverInject' and not undone`,
  )

export function addPhraseHolder(db: Db, key: number): void {
  db.run('insert or ignore into phrase_holder select key from entry where key = ?', key)
}

export function awaitEntry(db: Db, ref: string, state: EntryState): void {
  db.run('insert or ignore into awaited values (?, ?)', ref, JSON.stringify(state))
}

export function awaitedState(db: Db, ref: string): EntryState | undefined {
  const json = db.value<string>('select state from awaited where ref = ?', ref)
  return json === undefined ? undefined : JSON.parse(json)
}

export const allAwaited = (db: Db): Record<string, EntryState> =>
  JSON.parse(db.value('select json_group_object(ref, json(state)) from awaited')!)

export function deleteAwaited(db: Db, ref: string): void {
  db.run('delete from awaited where ref = ?', ref)
}
