import type { Source } from '../model.ts'

export interface Filter {
  /** A normalised path. */
  workspace?: string
  session?: string
  key?: number
  source?: Source
  from?: number
  to?: number
  /** Leaves out tool calls and results. */
  speechOnly?: boolean
  /** Leaves out what is marked never-inject. */
  forModel?: boolean
}

const CONDITIONS: Record<keyof Filter, string> = {
  workspace: 'entry.workspace = (select key from workspace where path = :workspace)',
  session: 'entry.session = (select key from session where id = :session)',
  key: 'entry.key = :key',
  source: 'entry.source = :source',
  from: 'entry.time >= :from',
  to: 'entry.time < :to',
  speechOnly: `entry.source != 'tool'`,
  forModel: 'not entry.never_inject',
}

/** A `where` clause on `entry`, with its named parameters. */
export function whereOf(filter: Filter): [sql: string, params: Record<string, unknown>] {
  const names = (Object.keys(CONDITIONS) as (keyof Filter)[]).filter((name) => (filter[name] ?? false) !== false)
  const conditions = names.map((name) => CONDITIONS[name])
  // The planner only uses the index of notes for a literal.
  if (filter.source === 'note') conditions.push(`entry.source = 'note'`)
  const params = names.filter((name) => filter[name] !== true).map((name) => [name, filter[name]])
  return [conditions.join(' and ') || 'true', Object.fromEntries(params)]
}
