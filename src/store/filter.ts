import type { Source } from '../model/entry.ts'
import { folderKeysSql } from './folders.ts'

export interface Filter {
  /** The normalised path of any of its folders. */
  workspace?: string
  session?: string
  /** Like `session`, with its subagents and theirs. */
  sessionTree?: string
  key?: number
  /** Leaves out what was stored after this entry. */
  lastKey?: number
  source?: Source
  from?: number
  to?: number
  /** Leaves out tool calls and results. */
  speechOnly?: boolean
}

const CONDITIONS: Record<keyof Filter, string> = {
  workspace: `entry.workspace in ${folderKeysSql(':workspace')}`,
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
}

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
