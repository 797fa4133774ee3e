// What pauses and forgotten ranges say of one moment of one session.
import type { Exclusion } from '../model.ts'

/** A session, with the exclusions that name it. */
export interface Relative {
  createdAt: number
  subagent: boolean
  exclusions: Exclusion[]
}

/** All that bears on one session, as of `now`. */
export interface Restrictions {
  now: number
  /** The session, and then its ancestors. */
  lineage: Relative[]
  /** Those on its workspace, or on everything. */
  general: Exclusion[]
}

/** A time further ahead than this was stamped before the clock was put back. */
const AHEAD_MS = 60_000
/** A clock that was put back is only noticed when the next message is stored, which may have waited this long. */
const NOTICE_MS = 5 * 60_000

const isPause = ({ kind }: Exclusion): boolean => kind === 'pause'
const isRange = ({ kind }: Exclusion): boolean => kind === 'forgotten'

function covers({ from, to, rewoundAt }: Exclusion, time: number, now: number): boolean {
  const isLivedAgain = rewoundAt !== null && rewoundAt <= time && time <= now + AHEAD_MS
  return from <= time && (to === null || time < to) && !isLivedAgain
}

/** A range takes in the session's subagents, and its messages as a fork has copied them. */
export function isInForgottenRange({ lineage, general, now }: Restrictions, time: number): boolean {
  const last = lineage.findIndex(({ subagent, createdAt }) => !subagent && time >= createdAt)
  const owners = last < 0 ? lineage : lineage.slice(0, last + 1)
  return [...general, ...owners.flatMap(({ exclusions }) => exclusions)]
    .filter(isRange)
    .some((range) => covers(range, time, now))
}

/** A session follows its parent until it is switched itself, and one that was born in a pause stays in it till then. */
function isSessionPaused([session, ...ancestors]: Relative[], time: number, now: number): boolean {
  if (!session) return false
  const pauses = session.exclusions.filter(isPause)
  if (pauses.some(({ from }) => from <= time)) return pauses.some((pause) => covers(pause, time, now))
  return (
    isSessionPaused(ancestors, time, now) ||
    (time >= session.createdAt && isSessionPaused(ancestors, session.createdAt, now))
  )
}

export const wasPaused = ({ lineage, general, now }: Restrictions, time: number): boolean =>
  general.some((pause) => isPause(pause) && covers(pause, time, now)) || isSessionPaused(lineage, time, now)

/** Asks about the end of time, so that no clock can get it wrong. */
export const isPaused = (restrictions: Restrictions): boolean => wasPaused(restrictions, Infinity)

const allOf = ({ lineage, general }: Restrictions): Exclusion[] => [
  ...general,
  ...lineage.flatMap(({ exclusions }) => exclusions),
]

export const precedesEveryPause = (restrictions: Restrictions, time: number): boolean =>
  allOf(restrictions).every((exclusion) => !isPause(exclusion) || time < exclusion.from)

/** Whether any part of the conversation up to `time` is excluded, counting what it inherited. */
export function isPartlyExcluded(restrictions: Restrictions, time: number): boolean {
  const start = Math.min(...restrictions.lineage.map(({ createdAt }) => createdAt))
  return allOf(restrictions).some(({ from, to, rewoundAt }) => from <= time && start < (rewoundAt ?? to ?? Infinity))
}

/**
 * Nobody pauses or forgets the future, so an exclusion that lies ahead shows that the clock has been put back. Gives
 * what to save so that new messages are judged as being later than it; nothing if all is well.
 */
export function afterRewinding(exclusion: Exclusion, now: number): Exclusion[] {
  const { from, to, rewoundAt } = exclusion
  const ahead = (to === null ? from : to - 1) - now
  if (ahead <= 0 || rewoundAt !== null) return []
  const corrected = now - Math.min(ahead, NOTICE_MS)
  if (to !== null) return [{ ...exclusion, rewoundAt: corrected }]
  return [
    { ...exclusion, to: from, rewoundAt: corrected },
    { ...exclusion, from: corrected },
  ]
}
