// What a person has marked, each act with the list of the sentences that it reaches.
import { type Act, isWholeMark, type Reach, type Reached, reachOver } from '../model/act.ts'
import type { Entry, Span } from '../model/entry.ts'
import { nowOrAfter } from '../model/time.ts'
import { IS_OLD_PASSAGE, standingNotes } from './corrections.ts'
import { type Db, list } from './db.ts'

type Flag = 'whole' | 'undone' | 'forgotten' | 'alone'
type Row = Omit<Act, Flag> & Record<Flag, number>

const SELECT = `select id, mark, ref, whole, note, phrase, time, takes_all_until as takesAllUntil, undone, forgotten, alone, changed_at as changedAt from act`

/** A passage that format 4 marked stays so without its note. */
const OUTLASTS_NOTE = `${IS_OLD_PASSAGE} and not exists (select 1 from entry where ref = act.note)`

const IN_FORCE = `not act.undone and coalesce(act.ref, act.phrase) not null
  and (act.note is null or exists (${standingNotes()}) or ${OUTLASTS_NOTE})`

const HAS_ORIGINAL = 'exists (select 1 from entry where ref = act.ref)'

const select = (db: Db, rest: string, ...params: unknown[]): Act[] =>
  db.all<Row>(`${SELECT} ${rest}`, ...params).map((row) => ({
    ...row,
    whole: row.whole === 1,
    undone: row.undone === 1,
    forgotten: row.forgotten === 1,
    alone: row.alone === 1,
  }))

/** The fields that an act does not get from what it marks. One from an earlier format takes every proposal so far. */
export const newAct = (time: number, isInherited = false): Omit<Act, 'id' | 'mark' | 'ref'> => ({
  whole: false,
  note: null,
  phrase: null,
  time,
  takesAllUntil: isInherited ? Date.now() : 0,
  undone: false,
  forgotten: false,
  alone: false,
  changedAt: time,
})

/** The act that a mark on a whole entry is. Every store gives it the same id. */
export const newWholeMark = (ref: string, mark: Act['mark'], time: number, isInherited = false): Act => ({
  ...newAct(time, isInherited),
  id: `${ref}-${mark}-${time}`,
  mark,
  ref,
  whole: true,
})

export const findAct = (db: Db, id: string): Act | undefined => select(db, 'where id = ?', id)[0]

export const allActs = (db: Db): Act[] => select(db, 'order by id')

/** Those whose original is this entry, and that have not been undone, in force or not. */
export const actsOn = (db: Db, ref: string): Act[] => select(db, 'where ref = ? and not undone order by time', ref)

export const correctionsBy = (db: Db, noteRef: string): Act[] => select(db, 'where note = ?', noteRef)

/** Newest first. With a ref, those that it is the original or the note of. */
export const actsInForce = (db: Db, limit: number, ref?: string): Act[] =>
  select(db, `where ${ref ? '(ref = :ref or note = :ref) and' : ''} ${IN_FORCE} order by time desc, id limit +:limit`, {
    now: Date.now(),
    limit,
    ...(ref && { ref }),
  })

export const phraseActs = (db: Db): Act[] => select(db, 'indexed by act_phrases where phrase not null')

/** Those that no search for repeats has been made for yet. */
export const unlistedActs = (db: Db): Act[] =>
  select(db, `indexed by act_unlisted where not listed and not undone and ${HAS_ORIGINAL}`)

export function markListed(db: Db, id: string): void {
  db.run('update act set listed = 1 where id = ?', id)
}

/** Of each act that new entries are compared with, a name that changes with the text of its original. */
export const followedActs = (db: Db): { id: string; version: string }[] =>
  db.all(
    `select act.id, act.id || ' ' || octet_length(text) as version from act cross join entry using (ref) where not undone`,
  )

/** Of the acts that have lists; null if there are none. */
export const lastActTime = (db: Db): number | null =>
  db.value('select max(time) from act where not undone and ref not null') ?? null

export function setNoteOfAct(db: Db, id: string, noteRef: string): void {
  db.run('update act set note = ? where id = ?', noteRef, id)
}

/** Of two states of an act the later wins, and a tie keeps it in force. */
export function saveAct(db: Db, act: Act): boolean {
  const { changes } = db.run(
    `insert into act (id, mark, ref, whole, note, phrase, time, takes_all_until, undone, changed_at)
     values (:id, :mark, :ref, :whole, :note, iif(:undone, null, :phrase), :time, :takesAllUntil, :undone, :changedAt)
     on conflict do update set undone = excluded.undone, changed_at = excluded.changed_at, listed = 0
     where (excluded.changed_at, not excluded.undone) > (changed_at, not undone)`,
    { ...act, whole: +act.whole, undone: +act.undone },
  )
  db.run(
    'update act set forgotten = max(forgotten, ?), alone = max(alone, ?), phrase = iif(undone, null, coalesce(phrase, ?)) where id = ?',
    [+act.forgotten, +act.alone, act.phrase, act.id],
  )
  return changes > 0
}

export function endAct(db: Db, act: Act): void {
  saveAct(db, { ...act, undone: true, changedAt: nowOrAfter(act.changedAt) })
}

export function erasePhrase(db: Db, id: string): void {
  db.run('update act set phrase = null where id = ?', id)
}

type ReachRow = Span &
  Pick<Reach, 'entry' | 'act' | 'changedAt'> &
  Record<'original' | 'ticked', number> &
  Record<'valueStart' | 'valueEnd', number | null>

const REACH = `reach.entry, reach.act, start, end, original, ticked, value_start as valueStart, value_end as valueEnd, reach.changed_at as changedAt`

const reachOf = ({ valueStart, valueEnd, original, ticked, ...row }: ReachRow): Reach => ({
  ...row,
  original: original === 1,
  ticked: ticked === 1,
  value: valueStart === null ? null : { start: valueStart, end: valueEnd! },
})

/** By entry, of all acts. */
export const reachIn = (db: Db, keys: number[]): Map<number, Reach[]> =>
  Map.groupBy(
    db
      .all<ReachRow>(`select ${REACH} from reach where entry in (select value from json_each(?))`, list(keys))
      .map(reachOf),
    ({ entry }) => entry,
  )

/** The same, of those in force, and in the order of the text. */
export function reachInForce(db: Db, keys: number[], now: number): Map<number, Reached[]> {
  const all = [...reachIn(db, keys).values()].flat().sort((a, b) => a.start - b.start)
  if (all.length === 0) return new Map()
  const ids = list([...new Set(all.map(({ act }) => act))])
  const acts = select(db, `where id in (select value from json_each(:ids)) and ${IN_FORCE}`, { ids, now })
  const marks = new Map(acts.map(({ id, mark }) => [id, mark]))
  const reached = all.flatMap((reach) => (marks.has(reach.act) ? { ...reach, mark: marks.get(reach.act)! } : []))
  return Map.groupBy(reached, ({ entry }) => entry)
}

export const listOf = (db: Db, act: string): Reach[] =>
  db.all<ReachRow>(`select ${REACH} from reach where act = ? order by original desc, entry, start`, act).map(reachOf)

/** Of the entry that it marks whole, and of those that it withholds a sentence of. A phrase has no list. */
export const keysReachedBy = (db: Db, act: string): number[] =>
  db.column(
    'select entry from reach where act = :act and ticked union select key from act cross join entry using (ref) where act.id = :act and whole',
    { act },
  )

/**
 * Adds a sentence to a list, or merges it with itself, which has the same start or end. The later tick wins, and of two made by the
 * finder, which have no time, the first.
 */
export function saveReach(db: Db, { value, ...reach }: Reach): void {
  const row = {
    ...reach,
    original: +reach.original,
    ticked: +reach.ticked,
    from: value?.start ?? null,
    to: value?.end ?? null,
  }
  const { changes } = db.run(
    `update reach set ticked = iif(:changedAt > changed_at, :ticked, ticked), changed_at = max(changed_at, :changedAt),
       start = iif(:ticked, min(start, :start), start), end = iif(:ticked, max(end, :end), end),
       value_start = coalesce(value_start, :from), value_end = coalesce(value_end, :to)
     where entry = :entry and act = :act and original = :original and (start = :start or end = :end)`,
    row,
  )
  if (changes === 0)
    db.run('insert into reach values (:entry, :act, :start, :end, :original, :ticked, :from, :to, :changedAt)', row)
}

/** Puts the marked passage itself on its act's list. */
export function saveOriginal(db: Db, act: string, entry: number, span: Span): void {
  saveReach(db, { ...reachOver(act, entry, span), original: true })
}

export function deleteReach(db: Db, key: number): void {
  db.run('delete from reach where entry = ?', key)
}

/** An act on these spans of an entry. */
export function savePassageAct(
  db: Db,
  { key, ref }: Pick<Entry, 'key' | 'ref'>,
  spans: Span[],
  fields: Pick<Act, 'id' | 'mark'> & Partial<Pick<Act, 'note' | 'alone'>>,
): Act {
  const act = { ...newAct(Date.now()), ...fields, ref }
  saveAct(db, act)
  for (const span of spans) saveOriginal(db, act.id, key, span)
  return act
}

export const wholeMarksOn = (db: Db, ref: string, mark: Act['mark']): Act[] =>
  actsOn(db, ref).filter((act) => isWholeMark(act) && act.mark === mark)
