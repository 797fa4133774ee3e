import type { Source } from '../model/entry.ts'
import { folderKeysSql } from './folders.ts'

export interface Filter {
  /** The normalised path of any of its folders. */
  workspace?: string
  /** Only the notes for all workspaces. */
  forAll?: boolean
  /** One folder, without the others of its workspace. */
  folder?: string
  session?: string
  /** Like `session`, with its subagents and theirs. Never a fork: only a guess could tell its copies from its own words. */
  sessionTree?: string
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
  sessionTree: `entry.session in (
    with recursive tree (id) as (
      select :sessionTree union select session.id from tree cross join session on session.parent = tree.id where subagent
    ) select key from session where id in tree
  )`,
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
  const params = names.filter((name) => filter[name] !== true).map((name) => [name, filter[name]])
  return [conditions.join(' and ') || 'true', Object.fromEntries(params)]
}
