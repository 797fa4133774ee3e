// What a model drew from the archive.
import { type Fact, FACT_KINDS, type FactFields } from '../model/fact.ts'
import { type Db, list } from './db.ts'
import { BEGINS_TURN } from './exchanges.ts'
import { folderKeysSql, mainPathSql } from './folders.ts'

export interface NewFact extends Pick<Fact, 'id' | 'source' | 'basis' | 'targets'> {
  /** Null for one that a person removed. */
  fields: FactFields | null
  /** The entries that it seems to outdate, each with the token of the old value. */
  outdates?: { older: number; value: string }[]
  tidied?: boolean
}

type Row = Omit<Fact, 'fields' | 'basis' | 'targets' | 'tidied'> &
  Record<'fields' | 'basis' | 'targets', string> & { tidied: number }

/** The index `fact_untidied` has this condition too, so a new kind needs a migration. */
const IS_STATEMENT = `kind in (${FACT_KINDS.map((kind) => `'${kind}'`).join()})`
const TARGETS = '(select json_group_array(target) from fact_target where fact = fact.key)'

const SELECT = `
  select fact.key, fact.id, fact.entry as source, ref, time, fields, tidied, ${TARGETS} as targets,
    (select id from session where key = entry.session) as session, ${mainPathSql('entry.workspace')} as workspace,
    (select json_group_array(entry) from fact_basis where fact = fact.key) as basis
  from fact cross join entry on entry.key = fact.entry
  where fields is not null`

const select = (db: Db, rest: string, ...params: unknown[]): Fact[] =>
  db.all<Row>(`${SELECT} ${rest}`, ...params).map((row) => ({
    ...row,
    fields: JSON.parse(row.fields),
    basis: JSON.parse(row.basis),
    targets: JSON.parse(row.targets),
    tidied: row.tidied === 1,
  }))

export function addTargets(db: Db, key: number, targets: string[]): void {
  db.run('insert or ignore into fact_target select ?, value from json_each(?)', key, list(targets))
}

/** Adds it, or merges it with itself as it is stored, alike in any order. False if it was there, or has been removed. */
export function saveFact(
  db: Db,
  { id, source, fields, basis, targets, outdates = [], tidied = false }: NewFact,
): boolean {
  const isNew = db.value('select 1 from fact where id = ?', id) === undefined
  const key = db.value<number>(
    `insert into fact (id, entry, kind, fields, tidied) values (?, ?, ?, ?, ?)
     on conflict do update set
       kind = iif(excluded.fields < fields, excluded.kind, kind),
       fields = min(fields, excluded.fields),
       tidied = max(tidied, excluded.tidied)
     where fields is not null and excluded.fields is not null and entry = excluded.entry
     returning key`,
    [id, source, fields?.kind ?? null, fields && JSON.stringify(fields), +tidied],
  )
  if (key === undefined) return false
  db.run('insert or ignore into fact_basis select value, ? from json_each(?)', key, list(basis))
  addTargets(db, key, targets)
  for (const { older, value } of outdates) db.run('insert or ignore into fact_link values (?, ?, ?)', older, key, value)
  return isNew
}

/** Keeps its id, so that no backup brings it back. Gives its source's key, unless there is no such fact. */
export function blankFact(db: Db, id: string): number | undefined {
  const source = db.value<number>('select entry from fact where id = ? and fields is not null', id)
  if (source === undefined) return undefined
  db.run('delete from fact where id = ?', id)
  saveRemovedFact(db, id, source)
  return source
}

export const findFact = (db: Db, id: string): Fact | undefined => select(db, 'and fact.id = ?', id)[0]

/** Those of a workspace that have this id among their targets. */
export const factsNaming = (db: Db, workspace: string, id: string): Fact[] =>
  select(
    db,
    `and fact.key in (select fact from fact_target where target = ?) and +workspace in ${folderKeysSql('?')}`,
    id,
    workspace,
  )

/** Of these sources. */
export const factsFrom = (db: Db, keys: number[]): Fact[] =>
  select(db, 'and fact.entry in (select value from json_each(?)) order by fact.key', list(keys))

/** Of one workspace, or of all. Newest first, and those of one message in the same order on every machine. */
export const factsOf = (db: Db, workspace?: string): Fact[] =>
  select(db, `and (:workspace is null or workspace in ${folderKeysSql(':workspace')}) order by time desc, fact.id`, {
    workspace: workspace ?? null,
  })

export const factsRestingOn = (db: Db, keys: number[]): Fact[] =>
  select(
    db,
    'and fact.key in (select fact from fact_basis where fact_basis.entry in (select value from json_each(?))) order by fact.key',
    list(keys),
  )

export function deleteFacts(db: Db, facts: Fact[]): void {
  db.run('delete from fact where key in (select value from json_each(?))', list(facts.map(({ key }) => key)))
}

/** Keys of the sources whose facts rest on any of these entries. */
export const sourcesRestingOn = (db: Db, keys: number[]): number[] =>
  db.column(
    `select distinct fact.entry from fact_basis cross join fact on fact.key = fact_basis.fact
     where fact_basis.entry in (select value from json_each(?))`,
    list(keys),
  )

/** Ids of the facts that rest on any of these entries, and that another names or that repeat one. */
export const targetsRestingOn = (db: Db, keys: number[]): string[] =>
  db.column(
    `select distinct id from fact_basis cross join fact on fact.key = fact_basis.fact
     where fact_basis.entry in (select value from json_each(?))
       and (kind = 'repeat' or exists (select 1 from fact_target where target = id))`,
    list(keys),
  )

/** Without hand-overs and the like. */
export const countFacts = (db: Db): number => db.value(`select count(*) from fact where ${IS_STATEMENT}`)!

/** How many facts no tidying has seen, for each workspace that has some. */
export const countUntidied = (db: Db): { workspace: string; facts: number }[] =>
  db.all(
    `select ${mainPathSql('entry.workspace')} as workspace, count(*) as facts
     from fact indexed by fact_untidied cross join entry on entry.key = fact.entry
     where not tidied and ${IS_STATEMENT} group by 1`,
  )

export function markTidied(db: Db, ids: string[]): void {
  db.run('update fact set tidied = 1 where not tidied and id in (select value from json_each(?))', list(ids))
}

/** With entries named by their ids, as a backup has them. */
export function* exportedFacts(db: Db): Generator<object> {
  const rows = db.iterate<{ json: string }>(
    `select json_object(
       'id', fact.id, 'source', entry.id, 'fields', json(fields), 'targets', json(${TARGETS}),
       'tidied', json(iif(tidied, 'true', 'false')),
       'basis', json((select json_group_array(id) from fact_basis join entry on key = fact_basis.entry where fact = fact.key)),
       'outdates', json((
         select json_group_array(json_object('older', id, 'value', value)) from fact_link join entry on key = older
         where fact = fact.key
       ))
     ) as json from fact cross join entry on entry.key = fact.entry order by fact.key`,
  )
  for (const { json } of rows) yield JSON.parse(json)
}

/** The ids of the facts that each turn of these sessions has taught, by the answer that its receipt names. */
export function learnedByAnswer(db: Db, sessions: string[]): { answer: string; facts: string[] }[] {
  const rows = db.all<{ answer: string; facts: string }>(
    `select answer, json_group_array(fact) as facts from (
       select fact.id as fact, (
         select answer from receipt where question_ref = (
           select ref from entry where session = said.session and ${BEGINS_TURN} and time <= said.time order by time desc limit 1
         )
       ) as answer
       from session cross join entry as said on said.session = session.key cross join fact on fact.entry = said.key
       where session.id in (select value from json_each(?)) and said.source != 'tool' and ${IS_STATEMENT}
     ) where answer != '' group by answer`,
    list(sessions),
  )
  return rows.map(({ answer, facts }) => ({ answer, facts: JSON.parse(facts) }))
}

/** Ids of the facts that named an old value which one of these entries has, each with the value's token. */
export const factsOutdating = (db: Db, keys: number[]): { id: string; value: string }[] =>
  db.all(
    `select fact.id, fact_link.value from json_each(?) as asked cross join fact_link on older = asked.value
     cross join fact on fact.key = fact_link.fact`,
    list(keys),
  )

/** A row with no fields, which keeps the fact from coming back. */
export const saveRemovedFact = (db: Db, id: string, source: number): boolean =>
  saveFact(db, { id, source, fields: null, basis: [], targets: [] })
