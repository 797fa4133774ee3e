// Links from an entry to the later ones that change it, and the claims from which such links are guessed.
import type { Correction, Entry } from '../model/entry.ts'
import { type Db, list } from './db.ts'
import { findEntry } from './entries.ts'
import { folderKeys, mainPathSql } from './folders.ts'

/** Claims further away in time than this many of the same handle are not compared. */
const NEAREST_CLAIMS = 12

const MOST_VERSIONS = 200

/** 0 stands for all workspaces. */
const FOLDER = 'coalesce((select key from workspace where path = :workspace), 0)'

/** A claim is filed under each of its handles: the strings by which a related claim can find it. */
export function saveClaim(db: Db, { key, folder: workspace, time }: Entry, claim: string, handles: string[]): void {
  db.run(`insert into claim select :key, ${FOLDER}, :time, value, :claim from json_each(:handles)`, {
    key,
    workspace,
    time,
    claim,
    handles: list(handles),
  })
}

export interface ClaimRow {
  key: number
  time: number
  claim: string
}

/** The claims of the same workspace that have one of the handles, from both before and after the entry. */
export function claimsNear(db: Db, { workspace, time }: Entry, handles: string[]): ClaimRow[] {
  const side = (condition: string, order: string): string => `
    select rowid from claim where workspace = folder.value and handle = sought.value and time ${condition} :time
    order by time ${order} limit ${NEAREST_CLAIMS}`
  const found = (near: string): string =>
    `select entry as key, time, claim from json_each(:folders) as folder cross join json_each(:handles) as sought cross join claim on claim.rowid in (${near})`
  return db.all(`${found(side('<=', 'desc'))} union ${found(side('>', 'asc'))}`, {
    folders: list(workspace === null ? [0] : folderKeys(db, workspace)),
    time,
    handles: list(handles),
  })
}

export interface Link {
  older: number
  newer: number
  value: string
}

/** `start` only tells apart the links between one pair of entries. */
export function saveLink(db: Db, link: Link): void {
  db.run(
    `insert into correction
     select :older, :newer, coalesce(max(start) + 1, 0), 0, :value from correction where older = :older and newer = :newer
     having not coalesce(max(value = :value), false)`,
    link,
  )
}

/** Keys of the latest replies that an objection disputes. */
export const disputedBy = (db: Db, objection: number | null, limit: number): number[] =>
  db.column(
    `select older from correction where newer = ? and value = '' order by older desc limit +?`,
    objection,
    limit,
  )

/** A link belongs to whichever of its entries was stored later, since that one's derivation found it. */
export function deleteClaimsAndLinks(db: Db, key: number): void {
  db.run('delete from claim where entry = ?', key)
  db.run('delete from correction where (newer = :key and older < :key) or (older = :key and newer < :key)', { key })
}

/** Keys of an entry's other versions: all that it is linked to by notes' `replaces`, directly or not. */
export const versionsOf = (db: Db, key: number): number[] =>
  db.column(
    `with recursive version (name) as (
       select ref from entry where key = :key
       union select replaced from version cross join entry on name = ref cross join replacement on replacement.note = entry.key
       union select ref from version cross join replacement on replaced = name cross join entry on entry.key = replacement.note
       limit ${MOST_VERSIONS}
     ) select key from version cross join entry on ref = name where key != :key`,
    { key },
  )

type Row = Omit<Correction, 'deliberate' | 'retracted' | 'neverInject'> &
  Record<'older' | 'deliberate' | 'retracted' | 'neverInject', number>

/** By the key of the entry that they correct, newest first, whether they are in force or not. */
export function correctionsOf(db: Db, entries: Entry[]): Map<number, Correction[]> {
  const rows = db.all<Row>(
    `with asked as (select value ->> 0 as older, value ->> 1 as ref, value ->> 2 as id, value -> 3 as versions from json_each(?)),
     link as (
       select older, newer, value, 0 as deliberate from asked cross join correction using (older)
       union all
       select older, note, '', 1 from asked cross join replacement on replaced in (ref, id) where note != older
       union
       -- Of two notes that replace one entry, the later replaces the earlier too.
       select older, later.key, '', 1 from asked cross join json_each(versions) as version
         cross join entry as later on later.key = version.value cross join entry as own on own.key = older
       where later.source = 'note' and later.note ->> 'replaces' is not null and own.note ->> 'replaces' is not later.ref
         and (later.time, later.stored_at, later.id) > (own.time, own.stored_at, own.id)
     )
     select older, deliberate, value, key, ref, time, stored_at as storedAt, retracted, never_inject as neverInject,
       note ->> 'expiresAt' as expiresAt, ${mainPathSql('entry.workspace')} as workspace
     from link cross join entry on key = newer order by time desc, key desc`,
    JSON.stringify(entries.map(({ key, ref, id, note }) => [key, ref, id, note?.replaces ? versionsOf(db, key) : []])),
  )
  const corrections = rows.map((row) => ({
    ...row,
    deliberate: row.deliberate === 1,
    retracted: row.retracted === 1,
    neverInject: row.neverInject === 1,
  }))
  return Map.groupBy(corrections, ({ older }) => older)
}

/** Keys of the entries linked to this one, through any number of corrections, nearest first. */
export const chainOf = (db: Db, key: number, limit: number): number[] =>
  db.column(
    `with recursive chain (key) as (
       select ?
       union select newer from chain cross join correction on older = chain.key and value != ''
       union select older from chain cross join correction on newer = chain.key and value != ''
       union select replacement.note from chain cross join entry using (key) cross join replacement on replaced in (ref, id)
       union select other.key from chain cross join entry using (key) cross join act on act.ref = entry.ref and not whole and not undone
         cross join entry as other on other.ref = act.note
       union select entry.key from chain cross join replacement on replacement.note = chain.key cross join entry on ref = replaced
       limit +?
     ) select key from chain`,
    key,
    limit,
  )

/** The note that a note replaces, the one that that replaces, and so on. */
export function earlierVersionsOf(db: Db, note: Entry): Entry[] {
  const versions = new Map([[note.key, note]])
  for (const version of versions.values()) {
    const earlier = version.note?.replaces ? findEntry(db, version.note.replaces) : undefined
    if (earlier?.note && !versions.has(earlier.key)) versions.set(earlier.key, earlier)
  }
  return [...versions.values()].slice(1)
}
