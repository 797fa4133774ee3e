// A fork leaves the rest of its parent behind, often because that went wrong.
import type { Db } from '../store/db.ts'
import { lastTimeAmong } from '../store/entries.ts'
import type { Session } from '../store/sessions.ts'
import { lineageOf } from './restrictions.ts'

/**
 * For each of a fork's ancestors, the time of the last message that it inherited. Once a compaction has taken those
 * out of its context, the time of the fork stands in. A subagent is no fork.
 */
export function forkTimes(db: Db, session: Session, inContext: Set<number>): Map<string | null, number> {
  const lineage = lineageOf(db, session)
  return new Map(
    lineage.slice(1).flatMap(({ id }, at) => {
      const child = lineage[at]!
      return child.subagent ? [] : [[id, lastTimeAmong(db, id, [...inContext]) ?? child.createdAt]]
    }),
  )
}
