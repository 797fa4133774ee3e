// Joined folders share their pauses. What one said in another's pause stays off the record once they are separated.
import type { Db } from '../store/db.ts'
import { saveExclusion } from '../store/exclusions.ts'
import { hashesWith } from '../store/folders.ts'
import { getState, setState } from '../store/settings.ts'
import { copyFor, pausesOfFolders, resumeAfterPause, spreadPauses } from './pauses.ts'

/** By pair of folders, when they were last joined. A pair that another store joined has no time. */
const joinTimes = (db: Db): Record<string, number> => getState(db, 'joined since') ?? {}

const pairOf = (one: string, other: string): string => [one, other].sort().join(' ')

/** Call just before the workspaces of these two folders are joined. */
export function noteJoin(db: Db, one: string, other: string, now: number): void {
  const pairs = hashesWith(db, one).flatMap((own) => hashesWith(db, other).map((hash) => [pairOf(own, hash), now]))
  setState(db, 'joined since', { ...joinTimes(db), ...Object.fromEntries(pairs) })
}

/** Call when these folders, which were one workspace, have been separated. */
export function endSharedPauses(db: Db, hashes: string[], now: number): void {
  spreadPauses(db)
  const since = joinTimes(db)
  const pauses = pausesOfFolders(db).filter(({ workspaceHash }) => hashes.includes(workspaceHash!))
  for (const hash of hashes) {
    const fellows = hashesWith(db, hash)
    const own = pauses.filter(({ workspaceHash }) => workspaceHash === hash)
    for (const pause of pauses.filter(({ workspaceHash }) => !fellows.includes(workspaceHash!))) {
      // Its start is its identity, and under the pause's own it would read as a copy that the user has ended.
      const from = Math.max(pause.from + 1, since[pairOf(hash, pause.workspaceHash!)] ?? 0)
      const to = Math.min(pause.to ?? now, now)
      const isCovered = own.some((other) => other.from <= from && (other.to ?? to) >= to)
      if (from < to && !isCovered) saveExclusion(db, copyFor(hash, { ...pause, from, to }), pause.own === 1)
    }
  }
  resumeAfterPause(db)
}
