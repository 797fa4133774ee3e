import type { Source } from '../model/entry.ts'
import { list } from './db.ts'
import { folderKeysSql } from './folders.ts'

export interface Filter {
  /** The normalised path of any of its folders. */
  workspace?: string
  /** Only the notes for all workspaces. */
  forAll?: boolean
  /** One folder, without the others of its workspace. */
  folder?: string
  session?: string
  /** Any of these. */
  sessions?: string[]
  key?: number
  /** Leaves out what was stored after this entry. */
  lastKey?: number
  source?: Source
  from?: number
  to?: number
  /** Leaves out tool calls and results. */
  speechOnly?: boolean
  /** Leaves out the replies that do not close their exchange. */
  withoutCommentary?: boolean
}

/** SQL for whether a reply in `entry` is the last of its exchange. */
export const IS_CLOSING = `(
  select source from entry as later
  where later.session = entry.session and later.source in ('user', 'assistant') and (later.time, later.key) > (entry.time, entry.key)
  order by later.time, later.key limit 1
) is not 'assistant'`

const CONDITIONS: Record<keyof Filter, string> = {
  workspace: `entry.workspace in ${folderKeysSql(':workspace')}`,
  forAll: 'entry.workspace is null',
  folder: 'entry.workspace = (select key from workspace where path = :folder)',
  session: 'entry.session = (select key from session where id = :session)',
  sessions: 'entry.session in (select key from session where id in (select value from json_each(:sessions)))',
  key: 'entry.key = :key',
  lastKey: 'entry.key <= :lastKey',
  source: 'entry.source = :source',
  from: 'entry.time >= :from',
  to: 'entry.time < :to',
  speechOnly: `entry.source != 'tool'`,
  withoutCommentary: `(entry.source != 'assistant' or ${IS_CLOSING})`,
}

/** The filter, and the same for the notes for all workspaces. As one condition, no index would give them in order. */
export const withNotesForAll = (filter: Filter): Filter[] =>
  filter.workspace === undefined ? [filter] : [filter, { ...filter, workspace: undefined, forAll: true }]

/** A `where` clause on `entry`, with its named parameters. */
export function whereOf(filter: Filter): [sql: string, params: Record<string, unknown>] {
  const names = (Object.keys(CONDITIONS) as (keyof Filter)[]).filter((name) => (filter[name] ?? false) !== false)
  // The planner only uses the index of notes for a literal, and a plus keeps it from that of workspaces.
  const isOfNotes = filter.source === 'note'
  const conditions = names.map((name) => (isOfNotes && name === 'workspace' ? '+' : '') + CONDITIONS[name])
  if (isOfNotes) conditions.push(`entry.source = 'note'`)
  const values = { ...filter, sessions: filter.sessions && list(filter.sessions) }
  const params = names.filter((name) => values[name] !== true).map((name) => [name, values[name]])
  return [conditions.join(' and ') || 'true', Object.fromEntries(params)]
}
