import { DateTime } from 'luxon'
import { problemOf } from '../errors/problems.ts'
import { ALL_TIME, type Clock } from '../model/time.ts'
import type { Db } from '../store/db.ts'
import { countEntries } from '../store/entries.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { owedScrub } from '../store/scrub.ts'
import { getState } from '../store/settings.ts'
import { revisionOf, storeTotals, totalEntries, totalsBySource, usageDuring } from '../store/totals.ts'
import type { ImportReport } from '../transfer/results.ts'
import type { Condition, Stats } from './results.ts'

const CHARTED_DAYS = 30

export function condition({ db, background }: Maintenance): Condition {
  const { trouble } = db
  const { problems, jobs, resolved } = background.condition
  return {
    records: totalEntries(db),
    revision: revisionOf(db),
    problems: trouble ? [problemOf('store', trouble.reason), ...problems] : problems,
    resolved,
    jobs: owedScrub(db) ? [...jobs, { name: 'scrub', done: 0, total: 1 }] : jobs,
  }
}

export function stats(db: Db, dataDir: string, { now, timeZone }: Clock): Stats {
  const today = DateTime.fromMillis(now, { zone: timeZone }).startOf('day')
  const totals = totalsBySource(db)
  const { newest, ...sizes } = storeTotals(db)
  const { turns, injections, tokens } = usageDuring(db, ALL_TIME)
  return {
    ...sizes,
    dataDir,
    records: totalEntries(db),
    chars: totals.reduce((sum, { chars }) => sum + chars, 0),
    bySource: Object.fromEntries(totals.map(({ source, entries }) => [source, entries])),
    newestAt: newest === null ? null : new Date(newest).toISOString(),
    turns,
    injections,
    estimatedInjectedTokens: tokens,
    days: Array.from({ length: CHARTED_DAYS }, (_, at) => {
      const day = today.minus({ day: CHARTED_DAYS - 1 - at })
      const period = { from: day.toMillis(), to: day.plus({ day: 1 }).toMillis() }
      return {
        day: day.toISODate()!,
        messages: countEntries(db, period) - countEntries(db, { ...period, source: 'note' }),
        tokens: usageDuring(db, period).tokens,
      }
    }),
    cardImport: getState<ImportReport>(db, 'card') ?? null,
  }
}
