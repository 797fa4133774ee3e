// Search, from a parsed query (stage 1, `query.ts`) to ranked hits. The tool, the panel and recall all rank through
// here; recall then asks `gate.ts` what the message needs.
import { type CandidateOptions, findCandidates } from './candidates.ts'
import { type MatchedQuery, matchQuery } from './matches.ts'
import type { Query } from './query.ts'
import { rerank } from './rerank.ts'
import { type Hit, scoreHit } from './score.ts'
import type { SearchIndex } from './sources.ts'

export interface Ranking {
  /** Best first. */
  hits: Hit[]
  matched: MatchedQuery
}

export function rank(query: Query, index: SearchIndex, options: CandidateOptions): Ranking {
  const matched = matchQuery(query, index)
  const candidates = findCandidates(matched, index, options)
  const scored = index.read([...candidates.keys()]).map((entry) => scoreHit(entry, candidates.get(entry.key)!, matched))
  return {
    matched,
    hits: rerank(
      scored.filter(({ entry, own }) => !entry.withheld || own.some(Boolean)),
      matched,
      index,
    ),
  }
}
