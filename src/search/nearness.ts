// What was said on the asking session's branch, and in its subfolder, comes first. It changes the order, and no threshold.
import type { Origin } from '../model/entry.ts'
import type { Hit } from './score.ts'
import { WEIGHTS } from './weights.ts'

/** 1, but less for another branch, and again for another subfolder. */
export function nearnessOf(entry: Origin, here: Origin | undefined): number {
  if (!here || (entry.branch ?? entry.subfolder) === null) return 1
  const isOnOtherBranch = here.branch !== null && entry.branch !== null && entry.branch !== here.branch
  return (isOnOtherBranch ? WEIGHTS.elsewhere : 1) * (entry.subfolder === here.subfolder ? 1 : WEIGHTS.elsewhere)
}

export function nearestFirst(hits: Hit[], here: Origin | undefined): Hit[] {
  const scoreOf = ({ entry, why }: Hit): number => why.score * nearnessOf(entry, here)
  return hits.toSorted((a, b) => scoreOf(b) - scoreOf(a))
}
