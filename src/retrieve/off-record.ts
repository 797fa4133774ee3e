/** A stretch of time off the record; `to` is null while it lasts. */
export interface Pause {
  from: number
  to: number | null
}

/** While a pause lasts nothing is taken, however old; afterwards, only what was said during it is kept out. */
export const isPaused = (pauses: Pause[], time: number): boolean =>
  pauses.some(({ from, to }) => to === null || (from <= time && time < to))

export interface Relative {
  createdAt: number
  pauses: Pause[]
}

/**
 * Takes a session and then its ancestors. The nearest that was ever switched decides, and a descendant that was
 * born during its pause stays off the record until it is switched on itself.
 */
export function isOffRecord(lineage: Relative[], time: number): boolean {
  const at = lineage.findIndex(({ pauses }) => pauses.length > 0)
  if (at < 0) return false
  const { pauses } = lineage[at]!
  return isPaused(pauses, time) || (at > 0 && isPaused(pauses, lineage[at - 1]!.createdAt))
}
