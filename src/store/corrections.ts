// A correction is an act that names a note. Here is how those link entries, and which notes stand for each.
import { type Correction, type Entry, OBJECTION } from '../model/entry.ts'
import { type Db, list } from './db.ts'
import { entriesByKey } from './entries.ts'
import { mainPathSql } from './folders.ts'

const LONGEST_CHAIN = 50

// Each step leads from a ref that has been `found` to others. Acts outlive entries, so the way leads past erased ones.
const TO_CORRECTION =
  'select link.note from found cross join act as link using (ref) where link.note not null and not link.undone'
const TO_ORIGINAL = 'select link.ref from found cross join act as link on link.note = found.ref where not link.undone'
const TO_LATER_VERSION = `${TO_CORRECTION} and link.whole`
const TO_EARLIER_VERSION = `${TO_ORIGINAL} and link.whole`
const alongGuess = (from: string, to: string): string => `
  select other.ref from found cross join entry as own using (ref) cross join correction on ${from} = own.key and value != '${OBJECTION}'
    cross join entry as other on other.key = ${to}`

/** The ref `start`, and the nearest that these steps lead to from it. */
const walk = (start: string, steps: string[], limit = -1): string =>
  `with recursive found (ref) as (select ${start} union ${steps.join(' union ')} limit ${limit}) select ref from found`

function linkedBy(db: Db, ref: string, steps: string[], limit?: number): Entry[] {
  const keys = db.column<number>(
    `select key from (${walk(':ref', steps, limit)}) cross join entry using (ref) where ref != :ref order by time desc, key desc`,
    { ref },
  )
  return entriesByKey(db, keys)
}

/** The entries that a note has replaced, directly or not. This list and those below have the newest first. */
export const earlierVersionsOf = (db: Db, { ref, note }: Entry): Entry[] =>
  note?.replaces ? linkedBy(db, ref, [TO_EARLIER_VERSION]) : []

const TO_VERSION = [TO_EARLIER_VERSION, TO_LATER_VERSION]

/** All that it has replaced or that has replaced it, and theirs in turn. */
export const versionsOf = (db: Db, { ref }: Entry): Entry[] => linkedBy(db, ref, TO_VERSION)

/** The notes that correct any part of an entry, which may be erased, and those that correct them. */
export const notesAfter = (db: Db, ref: string): Entry[] => linkedBy(db, ref, [TO_CORRECTION])

/** The nearest of all that a note may be keeping out: what it corrects, directly or not, and its rivals. */
export const keptOutBy = (db: Db, { ref }: Entry): Entry[] =>
  linkedBy(db, ref, [TO_ORIGINAL, TO_LATER_VERSION], LONGEST_CHAIN)

/** What is linked to an entry by corrections, guessed ones too. */
export const chainOf = (db: Db, { ref }: Entry): Entry[] =>
  linkedBy(
    db,
    ref,
    [TO_CORRECTION, TO_ORIGINAL, alongGuess('older', 'newer'), alongGuess('newer', 'older')],
    LONGEST_CHAIN,
  )

/** Whether the entry `later` still says anything against an earlier one. */
export const LATER_COUNTS = `not has_lapsed(later.retracted, later.note ->> 'expiresAt', :now)`

/** What is for all workspaces can be corrected in any. */
const HOLDS_THERE = `original.workspace is null or holds_in(${mainPathSql('later.workspace')}, ${mainPathSql('original.workspace')})`

/** Whether `act` is on a passage, and was made by format 4 or earlier. */
export const IS_OLD_PASSAGE = '(act.takes_all_until > 0 and not act.whole)'

/** "Still true" takes back the notes that it meets. This is for one that comes later, from another store or an earlier format, in which it left passages alone. */
const IS_STILL_TRUE = `not ${IS_OLD_PASSAGE} and is_answered(
  original.reinstated, coalesce((select times ->> 'reinstated' from mark_times where entry = original.key), original.marked_at), act.time
)`

/** Whether the note `later` holds against the entry `original`. */
const APPLIES = `(${HOLDS_THERE}) and not (${IS_STILL_TRUE})`

/** `LATER_COUNTS`, but for the keys in `:erased`. */
const LATER_STAYS = `${LATER_COUNTS} and later.key not in (select value from json_each(:erased))`

const pastLapsed = (counts: string): string =>
  `${TO_LATER_VERSION} and not exists (select 1 from entry as later where later.ref = found.ref and ${counts})`

/**
 * Keys of the notes that stand for the correction `act`: its own, or once that has lapsed or gone, the next version.
 * None does in another workspace, or after a person's "Still true". The act is in force while there is one.
 */
export const standingNotes = (counts = LATER_COUNTS): string => `
  select later.key from (${walk('act.note', [pastLapsed(counts)])}) cross join entry as later using (ref)
  where later.ref != act.ref and ${counts}
    and not exists (select 1 from entry as original where original.ref = act.ref and not (${APPLIES}))`

const STAYING_NOTES = standingNotes(LATER_STAYS)

/** What a caller is told of the entry `later`. */
export const LATER_FIELDS = `later.key, later.ref, later.time, later.never_inject as neverInject, ${mainPathSql('later.workspace')} as workspace`

type Row = Omit<Correction, 'whole' | 'neverInject'> & Record<'whole' | 'neverInject', number>

const correctionOf = (row: Row): Correction => ({ ...row, whole: row.whole === 1, neverInject: row.neverInject === 1 })

/** Those in force, by the ref of the entry that they correct, newest first. The notes `erased` are taken to be gone. */
export function correctionsOf(db: Db, refs: string[], now: number, erased: number[] = []): Map<string, Correction[]> {
  const rows = db.all<Row & { original: string }>(
    `select act.ref as original, act.id as act, whole, ${LATER_FIELDS}
     from json_each(:refs) as asked cross join act on act.ref = asked.value and act.note not null and not undone
       cross join entry as later on later.key in (${STAYING_NOTES})
     order by later.time desc, later.key desc`,
    { refs: list([...new Set(refs)]), now, erased: list(erased) },
  )
  const byRef = Map.groupBy(rows, ({ original }) => original)
  return new Map(Array.from(byRef, ([ref, own]) => [ref, own.map(correctionOf)]))
}

/** Where two notes have replaced one entry, as on two machines, the later replaces the earlier too. Newest first. */
export const rivalsOf = (db: Db, { key, ref }: Entry, now: number, erased: number[] = []): Correction[] =>
  db
    .all<Row>(
      // A note counts as no older than what it replaces, whatever a wrong clock says.
      `with earlier as (select ref, time from (${walk(':ref', [TO_EARLIER_VERSION])}) cross join entry using (ref))
       select act.id as act, whole, ${LATER_FIELDS}
       from entry as original cross join (${walk(':ref', TO_VERSION)}) as version
         cross join act on act.note = version.ref and whole cross join entry as later on later.ref = version.ref
       where original.key = :key and (later.time, later.stored_at, later.id) > (original.time, original.stored_at, original.id)
         and later.ref not in (select ref from earlier) and later.time >= (select max(time) from earlier) and ${LATER_STAYS} and ${APPLIES}
       order by later.time desc, later.key desc`,
      { key, ref, now, erased: list(erased) },
    )
    .map(correctionOf)
