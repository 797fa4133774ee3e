// Runs the pipeline on the store.
import { keyOf } from '../model/posting.ts'
import { findableByKey, type Viewer, visibleByKey } from '../policy/visibility.ts'
import type { CandidateOptions } from '../search/candidates.ts'
import { rank, type Ranking } from '../search/pipeline.ts'
import type { Query } from '../search/query.ts'
import type { History, QueryVector, SearchIndex } from '../search/sources.ts'
import { WEIGHTS } from '../search/weights.ts'
import type { Db } from '../store/db.ts'
import { timeOf } from '../store/entries.ts'
import { exchangeAround, lastRequests } from '../store/exchanges.ts'
import type { Filter } from '../store/filter.ts'
import { neighbourPostings } from '../store/neighbours.ts'
import { latestSessions } from '../store/sessions.ts'
import { scopeOf } from '../store/word-index.ts'

export interface StoreSearch extends Omit<CandidateOptions, 'vectors'> {
  viewer: Viewer
  filter: Filter
  vector?: QueryVector
}

export function searchStore(db: Db, query: Query, { viewer, filter, vector, ...options }: StoreSearch): Ranking {
  const reach = { count: WEIGHTS.neighbour.length, milliseconds: WEIGHTS.neighbourMinutes * 60_000 }
  return db.read(() => {
    const index: SearchIndex = {
      ...scopeOf(db, filter),
      threadOf(posting) {
        const { before, after } = neighbourPostings(db, keyOf(posting), reach)
        return [...before.reverse(), posting, ...after]
      },
      read: (keys) => findableByKey(db, viewer, keys),
    }
    return rank(query, index, { ...options, vectors: vector?.(filter.workspace) })
  })
}

/** `session` is the one that asks, and `excluded` the keys of what it has already. */
export function historyOf(db: Db, viewer: Viewer, session: string | undefined, excluded: Set<number>): History {
  const { ages, pauseMinutes } = WEIGHTS.exchanges
  return {
    sessions: latestSessions(db, viewer.workspace, ages)
      .map(({ id }) => id)
      .filter((id) => id !== session),
    exchangeOf: (key) => exchangeAround(db, key),
    following: ({ request, closing, next }) =>
      next !== null && timeOf(db, next) - timeOf(db, closing ?? request!) < pauseMinutes * 60_000
        ? exchangeAround(db, next)
        : undefined,
    lastExchanges: (id, count) => lastRequests(db, id, count).map((key) => exchangeAround(db, key)!),
    read: (keys) =>
      visibleByKey(
        db,
        viewer,
        keys.filter((key) => !excluded.has(key)),
      ),
  }
}
