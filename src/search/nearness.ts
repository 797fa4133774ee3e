// What was said on the asking session's branch, and in its subfolder, comes first. It changes the order, and no threshold.
import { differencesOf, type Origin } from '../model/entry.ts'
import type { Hit } from './score.ts'
import { WEIGHTS } from './weights.ts'

/** 1, but less for another branch, and again for another subfolder. */
export function nearnessOf(entry: Origin, here: Origin | undefined): number {
  const { branch, subfolder } = differencesOf(entry, here)
  return WEIGHTS.elsewhere ** (+branch + +subfolder)
}

export function nearestFirst(hits: Hit[], here: Origin | undefined): Hit[] {
  const scoreOf = ({ entry, why }: Hit): number => why.score * nearnessOf(entry, here)
  return hits.toSorted((a, b) => scoreOf(b) - scoreOf(a))
}
