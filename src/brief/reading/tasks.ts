// What waits for a model, in order, and which model may be sent it.
import type { z } from 'zod'
import type { Config } from '../../model/config.ts'
import type { ModelName } from '../../model/fact.ts'
import type { Db } from '../../store/db.ts'
import { modelOfWorkspace, type UnreadGroup, unreadGroups } from '../../store/extraction.ts'
import { countUntidied } from '../../store/facts.ts'
import { getState } from '../../store/settings.ts'
import type * as inputs from '../inputs.ts'

/** A workspace is tidied once it has this many facts that no tidying has seen. */
const TIDY_AFTER = 20

/** Undefined for `extractFacts`, whose caller has asked for everything and brings the model. */
export type Host = z.output<typeof inputs.background> | undefined

/** The user's leave to read what was stored when they gave it. */
export interface HistoryConsent {
  model: ModelName
  lastKey: number
}

export interface Task {
  workspace: string
  /** The requests to read. Without them, the task is to tidy. */
  unread?: UnreadGroup
  model?: ModelName
  /** It is older history or tidying, which must leave tokens for the day's new work. */
  isBacklog: boolean
}

/** The configured model comes before any other. */
export const modelOr = ({ factModel }: Config, other?: ModelName): ModelName | undefined => factModel ?? other

const modelFor = ({ model }: UnreadGroup, config: Config): ModelName | undefined => modelOr(config, model)

/** Whether it is read with no click, since its model is known. */
export const isReadByDefault = (group: UnreadGroup, config: Config): boolean =>
  group.isNew && modelFor(group, config) !== undefined

const modelForAll = (config: Config, defaultModel?: ModelName): ModelName | undefined =>
  config.facts === true ? modelOr(config, defaultModel) : undefined

/** Gives the model that may be sent a part of the older history, if any may. */
export function historyReader(
  db: Db,
  config: Config,
  defaultModel?: ModelName,
): (group: UnreadGroup) => ModelName | undefined {
  const consent = config.facts ? getState<HistoryConsent>(db, 'history') : undefined
  return ({ hasConsent }) => (hasConsent ? consent?.model : modelForAll(config, defaultModel))
}

/** The workspace last worked in comes first. Each stays in order. */
function byWorkspace(groups: UnreadGroup[]): UnreadGroup[] {
  const lastOf = (own: UnreadGroup[]): number => own.reduce((last, { to }) => Math.max(last, to), 0)
  return [...Map.groupBy(groups, ({ workspace }) => workspace).values()].sort((a, b) => lastOf(b) - lastOf(a)).flat()
}

/** New work, then tidying, then the backlog. For a host, only what has a model. */
export function tasksOf(db: Db, config: Config, host: Host): Task[] {
  if (host && !config.facts) return []
  const consent = getState<HistoryConsent>(db, 'history')
  const forAllHistory = modelForAll(config, host?.defaultModel)
  const since = !host || forAllHistory || consent ? 0 : getState<number>(db, 'reading since')!
  const { fresh = [], older = [] } = Object.groupBy(unreadGroups(db, since), (group) =>
    (host ? isReadByDefault(group, config) : group.isNew) ? 'fresh' : 'older',
  )

  const reading = fresh.map((unread) => ({
    workspace: unread.workspace,
    unread,
    model: modelFor(unread, config),
    isBacklog: false,
  }))
  const tidying = countUntidied(db)
    .filter(({ facts }) => facts >= TIDY_AFTER)
    .map(({ workspace }) => ({
      workspace,
      model: modelOr(config, modelOfWorkspace(db, workspace) ?? forAllHistory ?? consent?.model),
      isBacklog: true,
    }))
  const readerOf = historyReader(db, config, host?.defaultModel)
  const backlog = byWorkspace(older).map((unread) => ({
    workspace: unread.workspace,
    unread,
    model: readerOf(unread),
    isBacklog: true,
  }))
  const tasks: Task[] = [...reading, ...tidying, ...backlog]
  return host ? tasks.filter(({ model }) => model) : tasks.map((task) => ({ ...task, model: undefined }))
}
