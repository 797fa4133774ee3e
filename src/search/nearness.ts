// What was said on the asking session's branch, and in its subfolder, comes first. It changes the order, and no threshold.
import type { Origin } from '../model/entry.ts'
import type { Hit } from './score.ts'
import { WEIGHTS } from './weights.ts'

/** From 0 to 2: by how many of the two an entry is known to be from elsewhere. */
export function distanceOf(entry: Origin, here: Origin | undefined): number {
  if (!here || (entry.branch ?? entry.subfolder) === null) return 0
  return (
    +(here.branch !== null && entry.branch !== null && entry.branch !== here.branch) +
    +(entry.subfolder !== here.subfolder)
  )
}

export function nearestFirst(hits: Hit[], here: Origin | undefined): Hit[] {
  const scoreOf = ({ entry, why }: Hit): number => why.score * WEIGHTS.elsewhere ** distanceOf(entry, here)
  return hits.toSorted((a, b) => scoreOf(b) - scoreOf(a))
}
