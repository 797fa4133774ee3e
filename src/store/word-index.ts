// The full-text index. It holds which entries have a token, and no text; ranking is done outside SQLite.
import type { Entry, Period } from '../model.ts'
import { keyOf, type Matches, type Posting, TRAITS_RANGE } from '../posting.ts'
import type { Db } from './db.ts'
import { latestPostings, POSTING } from './entries.ts'
import { type Filter, whereOf } from './filter.ts'
import { workspaceKey } from './sessions.ts'

export const INDEXES = ['speech_index', 'tool_index'] as const
export type Index = (typeof INDEXES)[number]

export const indexFor = (source: Entry['source']): Index => (source === 'tool' ? 'tool_index' : 'speech_index')

/** Each row also holds its workspace as a token, which no text can produce. */
const scopeToken = (workspace: number): string => `@${workspace}`
const quoted = (token: string): string => `"${token.replaceAll('"', '""')}"`

export function indexEntry(db: Db, { key, source }: Entry, tokens: string[]): void {
  const sql = `select ${POSTING} as posting, coalesce(workspace, 0) as workspace from entry where key = ?`
  const { posting, workspace } = db.get<{ posting: Posting; workspace: number }>(sql, key)!
  const row = `${scopeToken(workspace)} ${tokens.join(' ')}`
  // FTS5 writes out a segment whenever another statement opens a savepoint, so its rows go in together.
  db.last(() => db.run(`insert into ${indexFor(source)} (rowid, tokens) values (?, ?)`, posting, row))
}

export function clearIndexes(db: Db): void {
  for (const index of INDEXES) db.run(`insert into ${index} (${index}) values ('delete-all')`)
}

export const tokensStartingWith = (db: Db, start: string, limit: number): string[] =>
  db.column('select term from speech_tokens where term >= ? and term < ? limit +?', start, `${start}\u{10ffff}`, limit)

/** The part of the store that one question searches. */
export interface Scope {
  entries: number
  /** At most `limit` entries from each index that have all of `tokens`. */
  matches(tokens: string[], limit: number): Matches
  /** Entries said in a period, or that say they happened in it. */
  during(period: Period, limit: number): Posting[]
}

/** A workspace's scope takes in the notes for all workspaces. */
export function scopeOf(db: Db, filter: Filter): Scope {
  const { workspace, speechOnly, forModel: _, ...narrowing } = filter
  const own = workspace === undefined ? undefined : (workspaceKey(db, workspace) ?? -1)
  const inScope = (key: number | null): boolean => own === undefined || key === own || !key
  const indexes = INDEXES.filter((index) =>
    filter.source ? index === indexFor(filter.source) : !speechOnly || index === 'speech_index',
  )
  const tallies = db
    .all<{ workspace: number; source: Entry['source']; entries: number; firstKey: number }>(
      'select workspace, source, entries, first_key as firstKey from tally where entries > 0',
    )
    .filter((tally) => indexes.includes(indexFor(tally.source)))
  const mine = tallies.filter((tally) => inScope(tally.workspace))
  const entries = mine.reduce((sum, tally) => sum + tally.entries, 0)
  const firstKey = Math.min(...mine.map((tally) => tally.firstKey))
  const scopeTokens = [...new Set(mine.map((tally) => quoted(scopeToken(tally.workspace))))]
  const within = mine.length < tallies.length ? ` AND (${scopeTokens.join(' OR ')})` : ''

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
    const match = tokens.map(quoted).join(' AND ') + within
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
    const [newest, oldest] = [keyOf(postings[0]!), keyOf(postings.at(-1)!)]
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
    during(period, limit) {
      const from = Math.max(period.from, filter.from ?? 0)
      const said = latestPostings(db, { ...filter, from, to: Math.min(period.to, filter.to ?? period.to) }, limit)
      const [inFilter, values] = whereOf(filter)
      const happened = db.column<Posting>(
        `select ${POSTING} from entry indexed by entry_by_event
         where happened_from >= :start and happened_from < :end and happened_to <= :end and ${inFilter} limit +:limit`,
        { ...values, start: period.from, end: period.to, limit },
      )
      return said.concat(happened)
    },
  }
}
