// How reading stands, and the user's say in it.
import { type ModelName, nameOfModel } from '../../model/fact.ts'
import { uniqueBy } from '../../model/lists.ts'
import type { Db } from '../../store/db.ts'
import { lastKey } from '../../store/entries.ts'
import { endDeferrals, type UnreadGroup, unreadGroups } from '../../store/extraction.ts'
import { countFacts } from '../../store/facts.ts'
import { getState, setState } from '../../store/settings.ts'
import type { FactStatus } from '../results.ts'
import { QUIET_MS } from './exchanges.ts'
import { BACKLOG_SHARE, isBacklogPutOff, type ReadingAccess } from './reader.ts'
import { spendingOf, startOfTomorrow } from './spending.ts'
import { type HistoryConsent, historyReader, isReadByDefault, modelOr } from './tasks.ts'

/** What reading costs on real coding work, with its answers and tidying. */
const TYPICAL_TOKENS = { session: 4000, exchange: 600 }

const requestsIn = (groups: UnreadGroup[]): number => groups.reduce((sum, { requests }) => sum + requests, 0)

export function factStatus({ db, config, modelFailures }: ReadingAccess, defaultModel?: ModelName): FactStatus {
  const readerOf = historyReader(db, config, defaultModel)
  const { today, total, rejected } = spendingOf(db)
  const consent = getState<HistoryConsent>(db, 'history')
  const unread = unreadGroups(db, 0)
  const mayYetBeAnswered = ({ isNew, to }: UnreadGroup): boolean => isNew && Date.now() - to < QUIET_MS.midTurn
  const { allowed = [], unasked = [] } = Object.groupBy(
    unread.filter((group) => !isReadByDefault(group, config) && !mayYetBeAnswered(group)),
    (group) => (readerOf(group) ? 'allowed' : 'unasked'),
  )
  const tokens = TYPICAL_TOKENS.session * unasked.length + TYPICAL_TOKENS.exchange * requestsIn(unasked)
  return {
    enabled: config.facts !== false,
    facts: countFacts(db),
    waiting: requestsIn(unread),
    rejected,
    tokensToday: today,
    tokensPerDay: config.factTokensPerDay,
    tokensInAll: total,
    retryAt: modelFailures.retryAt ?? null,
    history: {
      reading: requestsIn(allowed),
      resumesAt: allowed.length > 0 && isBacklogPutOff(db, config) ? startOfTomorrow() : null,
      readers: uniqueBy(
        allowed.flatMap((group) => readerOf(group) ?? []),
        nameOfModel,
      ),
      canStop: consent !== undefined,
      unasked: requestsIn(unasked),
      tokens,
      offered: modelOr(config, defaultModel) ?? null,
      days: Math.ceil(tokens / (BACKLOG_SHARE * config.factTokensPerDay)),
    },
  }
}

/** Lets a model read all that is stored by now. Null stops that. */
export const readHistory = (db: Db, model: ModelName | null): Promise<void> =>
  db.write(() =>
    setState(db, 'history', model ? ({ model, lastKey: lastKey(db) } satisfies HistoryConsent) : undefined),
  )

export function retryReading({ db, modelFailures }: ReadingAccess): Promise<void> {
  modelFailures.endRests()
  return db.writeUnsynced(() => endDeferrals(db))
}

/** The model that first read in the background, from then until the user has acknowledged it. */
export function readingNotice(db: Db): { model: ModelName | null; isDismissed: boolean } {
  const model = getState<ModelName | null>(db, 'notice')
  return { model: model ?? null, isDismissed: model === null }
}

export const dismissReadingNotice = (db: Db): Promise<void> => db.write(() => setState(db, 'notice', null))
