// The full-text index. It holds which entries have a token, and no text; ranking is done outside SQLite.
import type { Entry } from '../model/entry.ts'
import { keyOf, type Matches, type Posting, TRAITS_RANGE } from '../model/posting.ts'
import type { Period } from '../model/time.ts'
import type { Scope } from '../search/sources.ts'
import { type Db, list } from './db.ts'
import { latestKeys } from './entries.ts'
import { type Filter, whereOf, withNotesForAll } from './filter.ts'
import { folderKey, FOR_ALL, scopeKeys } from './folders.ts'

export const INDEXES = ['speech_index', 'tool_index'] as const
export type Index = (typeof INDEXES)[number]

const indexFor = (source: Entry['source']): Index => (source === 'tool' ? 'tool_index' : 'speech_index')

/** Each row also holds its folder as a token, which no text can produce. */
const scopeToken = (workspace: number): string => `@${workspace}`
const quoted = (token: string): string => `"${token.replaceAll('"', '""')}"`

/** SQL for the posting of the entry whose key is `key`; null until it is indexed. FTS5 lists its rows in `_docsize`. */
export const postingSql = (index: Index, key: string): string =>
  `(select id from ${index}_docsize where id >= ${key} * ${TRAITS_RANGE} and id < (${key} + 1) * ${TRAITS_RANGE})`

/** Of those among the given entries that are indexed speech, in the order given. */
export const postingsOf = (db: Db, keys: number[]): Posting[] =>
  db
    .column<Posting | null>(`select ${postingSql('speech_index', 'value')} from json_each(?)`, list(keys))
    .filter((posting) => posting !== null)

export function addToIndex(db: Db, { key, source, folder }: Entry, traits: number, tokens: string[]): void {
  const row = `${scopeToken(folder === null ? FOR_ALL : folderKey(db, folder)!)} ${tokens.join(' ')}`
  // FTS5 writes out a segment whenever another statement opens a savepoint, so its rows go in together.
  db.last(() =>
    db.run(`insert into ${indexFor(source)} (rowid, tokens) values (?, ?)`, key * TRAITS_RANGE + traits, row),
  )
}

const postingOf = (db: Db, { key, source }: Pick<Entry, 'key' | 'source'>): Posting | null =>
  db.value(`select ${postingSql(indexFor(source), ':key')}`, { key })!

export const isIndexed = (db: Db, entry: Entry): boolean => postingOf(db, entry) !== null

export function removeFromIndex(db: Db, entry: Pick<Entry, 'key' | 'source'>): void {
  const index = indexFor(entry.source)
  const posting = postingOf(db, entry)
  if (posting !== null) db.last(() => db.run(`delete from ${index} where rowid = ?`, posting))
}

/** Pages written by one step of a merge, which takes some tens of milliseconds. */
const MERGE_PAGES = 200

/** One step of rewriting an index as one segment, without its deleted rows. Returns whether there is more to do. */
export function mergeStep(db: Db, index: Index, first: boolean): boolean {
  const changes = (): number => db.value('select total_changes()')!
  const before = changes()
  // A negative count starts a merge of every segment, and a positive one carries it on.
  db.run(`insert into ${index} (${index}, rank) values ('merge', ${first ? -MERGE_PAGES : MERGE_PAGES})`)
  return changes() - before > 1
}

export function saveEventTime(db: Db, key: number, { from, to }: Period): void {
  db.run('insert or replace into event_time values (?, ?, ?)', key, from, to)
}

export function deleteEventTime(db: Db, key: number): void {
  db.run('delete from event_time where entry = ?', key)
}

export const tokensStartingWith = (db: Db, start: string, limit: number): string[] =>
  db.column('select term from speech_tokens where term >= ? and term < ? limit +?', start, `${start}\u{10ffff}`, limit)

/** Of what was said in a period, and then of what is said to have happened in it. */
function keysDuring(db: Db, filter: Filter, period: Period, limit: number): number[] {
  const from = Math.max(period.from, filter.from ?? 0)
  const said = latestKeys(db, { ...filter, from, to: Math.min(period.to, filter.to ?? period.to) }, limit)
  const [inFilter, values] = whereOf(filter)
  const happened = db.column<number>(
    `select key from event_time cross join entry on entry.key = event_time.entry
     where start >= :start and start < :end and end <= :end and ${inFilter} limit +:limit`,
    { ...values, start: period.from, end: period.to, limit },
  )
  return said.concat(happened)
}

/** A workspace's scope takes in the notes for all workspaces. */
export function scopeOf(db: Db, filter: Filter & { toolsOnly?: boolean }): Scope {
  const { workspace, speechOnly, toolsOnly, ...narrowing } = filter
  const own = workspace === undefined ? undefined : scopeKeys(db, workspace)
  const inScope = (key: number): boolean => own?.has(key) ?? true
  const only = filter.source ?? (speechOnly ? 'user' : toolsOnly ? 'tool' : undefined)
  const indexes = only ? [indexFor(only)] : INDEXES
  const tallies = db
    .all<{ workspace: number; source: Entry['source']; entries: number; firstKey: number }>(
      'select workspace, source, entries, first_key as firstKey from tally where entries > 0',
    )
    .filter((tally) => indexes.includes(indexFor(tally.source)))
  const mine = tallies.filter((tally) => inScope(tally.workspace))
  const entries = mine.reduce((sum, tally) => sum + tally.entries, 0)
  const firstKey = Math.min(...mine.map((tally) => tally.firstKey))
  const others = tallies.filter((tally) => !inScope(tally.workspace))
  const anyOf = (some: typeof tallies): string =>
    [...new Set(some.map((tally) => quoted(scopeToken(tally.workspace))))].join(' OR ')
  // Either says the same, and the shorter lists are the quicker to skip through.
  const isMost = entries > others.length * others.reduce((sum, tally) => sum + tally.entries, 0)
  const within = others.length === 0 ? '' : isMost ? ` NOT (${anyOf(others)})` : ` AND (${anyOf(mine)})`

  const [where, params] = whereOf(narrowing)
  // Bounding the keys lets FTS5 skip most of each list, before the exact filter is applied.
  const bounds =
    where === 'true'
      ? undefined
      : db.get<object>(
          `select min(key) * ${TRAITS_RANGE} as low, (max(key) + 1) * ${TRAITS_RANGE} as high from entry where ${where}`,
          params,
        )

  function matchesIn(index: Index, tokens: string[], limit: number): Matches {
    const match = `(${tokens.map(quoted).join(' AND ')})${within}`
    const narrowed = `and rowid >= :low and rowid < :high
      and exists (select 1 from entry where key = ${index}.rowid / ${TRAITS_RANGE} and ${where})`
    const json = db.value<string>(
      `select json_group_array(rowid) from (
         select rowid from ${index} where ${index} match :match ${bounds ? narrowed : ''}
         order by rowid desc limit +:limit
       )`,
      { ...params, ...bounds, match, limit },
    )!
    const postings: Posting[] = JSON.parse(json)
    if (postings.length < limit) return { postings, frequency: postings.length }
    // The unread part is taken to be as dense as the part that was read.
    const newest = keyOf(postings[0]!)
    const oldest = keyOf(postings.at(-1)!)
    return { postings, frequency: Math.min(entries, (limit * (newest - firstKey + 1)) / (newest - oldest + 1)) }
  }

  return {
    entries,
    matches(tokens, limit) {
      const found = entries === 0 ? [] : indexes.map((index) => matchesIn(index, tokens, limit))
      if (found.length === 1) return found[0]!
      return {
        postings: found.flatMap(({ postings }) => postings).sort((a, b) => b - a),
        frequency: found.reduce((sum, { frequency }) => sum + frequency, 0),
      }
    },
    during: (period, limit) => withNotesForAll(filter).flatMap((own) => keysDuring(db, own, period, limit)),
  }
}
