// What a model drew from the archive.
import type { Fact, FactFields } from '../model.ts'
import { type Db, list } from './db.ts'
import { folderKeysSql } from './folders.ts'

export interface NewFact extends Omit<Fact, 'fields'> {
  /** Null for one that a person removed. */
  fields: FactFields | null
  /** The entries that it seems to outdate, each with the token of the old value. */
  outdates: { older: number; value: string }[]
}

type Row = Omit<Fact, 'fields' | 'basis'> & { fields: string; basis: string }

const SELECT = `
  select fact.id, fact.entry as source, fields,
    (select json_group_array(entry) from fact_basis where fact = fact.key) as basis
  from fact`

const select = (db: Db, rest: string, ...params: unknown[]): Fact[] =>
  db
    .all<Row>(`${SELECT} ${rest}`, ...params)
    .map((row) => ({ ...row, fields: JSON.parse(row.fields), basis: JSON.parse(row.basis) }))

/** False if it is there already, or was removed. */
export function insertFact(db: Db, { id, source, fields, basis, outdates }: NewFact): boolean {
  const key = db.value<number>(
    'insert or ignore into fact (id, entry, kind, fields) values (?, ?, ?, ?) returning key',
    [id, source, fields?.kind ?? null, fields && JSON.stringify(fields)],
  )
  if (key === undefined) return false
  for (const entry of basis) db.run('insert or ignore into fact_basis values (?, ?)', entry, key)
  for (const { older, value } of outdates) db.run('insert or ignore into fact_link values (?, ?, ?)', older, key, value)
  return true
}

/** Keeps its id, so that no backup brings it back. Gives its source's key, unless there is no such fact. */
export function blankFact(db: Db, id: string): number | undefined {
  const source = db.value<number>('select entry from fact where id = ? and fields is not null', id)
  if (source === undefined) return undefined
  db.run('delete from fact where id = ?', id)
  insertFact(db, { id, source, fields: null, basis: [], outdates: [] })
  return source
}

/** Of these sources. */
export const factsFrom = (db: Db, keys: number[]): Fact[] =>
  select(db, 'where fact.entry in (select value from json_each(?)) and fields is not null order by key', list(keys))

/** Keys of the sources whose facts rest on any of these entries. */
export const sourcesRestingOn = (db: Db, keys: number[]): number[] =>
  db.column(
    `select distinct fact.entry from fact_basis cross join fact on fact.key = fact_basis.fact
     where fact_basis.entry in (select value from json_each(?))`,
    list(keys),
  )

const IN_WORKSPACE = `(:workspace is null or workspace in ${folderKeysSql(':workspace')})`

export const factRules = (db: Db, workspace: string, limit: number): Fact[] =>
  select(
    db,
    `indexed by fact_rules cross join entry on entry.key = fact.entry
     where kind = 'rule' and ${IN_WORKSPACE} order by time desc limit +:limit`,
    { workspace, limit },
  )

export interface FactFilter {
  workspace?: string
  entity?: string
  limit: number
}

/** Newest first. */
export const latestFacts = (db: Db, { workspace, entity, limit }: FactFilter): Fact[] =>
  select(
    db,
    `cross join entry on entry.key = fact.entry where fields is not null and ${IN_WORKSPACE}
       and (:entity is null or exists (select 1 from json_each(fields, '$.entities') where lower(value) = lower(:entity)))
     order by time desc, fact.key limit +:limit`,
    { workspace: workspace ?? null, entity: entity ?? null, limit },
  )

/** The commonest first. */
export const listEntities = (db: Db, { workspace, limit }: FactFilter): { name: string; facts: number }[] =>
  db.all(
    `select value as name, count(*) as facts
     from fact cross join entry on entry.key = fact.entry cross join json_each(fields, '$.entities')
     where ${IN_WORKSPACE} group by lower(value) order by facts desc, name limit +:limit`,
    { workspace: workspace ?? null, limit },
  )

export const countFacts = (db: Db): number => db.value('select count(*) from fact where fields is not null')!

/** With entries named by their ids, as a backup has them. */
export function* exportedFacts(db: Db): Generator<object> {
  const rows = db.iterate<{ json: string }>(
    `select json_object(
       'id', fact.id, 'source', entry.id, 'fields', json(fields),
       'basis', json((select json_group_array(id) from fact_basis join entry on key = fact_basis.entry where fact = fact.key)),
       'outdates', json((
         select json_group_array(json_object('older', id, 'value', value)) from fact_link join entry on key = older
         where fact = fact.key
       ))
     ) as json from fact cross join entry on entry.key = fact.entry order by fact.key`,
  )
  for (const { json } of rows) yield JSON.parse(json)
}
