// Runs the pipeline on the store.
import { findableByKey, type Viewer } from '../policy/visibility.ts'
import { keyOf } from '../posting.ts'
import type { Db } from '../store/db.ts'
import type { Filter } from '../store/filter.ts'
import { neighbourPostings } from '../store/neighbours.ts'
import { scopeOf } from '../store/word-index.ts'
import type { CandidateOptions } from './candidates.ts'
import { rank, type Ranking } from './pipeline.ts'
import type { Query } from './query.ts'
import type { QueryVector, SearchIndex } from './sources.ts'
import { WEIGHTS } from './weights.ts'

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
