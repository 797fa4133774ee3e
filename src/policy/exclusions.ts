// What pauses and forgotten ranges say of one moment of one session.
import type { Exclusion } from '../model/act.ts'
import { feedsTitle, type Source } from '../model/entry.ts'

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

/** A message that is stamped within this long of the present has just been said. */
const LIVE_MS = 5 * 60_000

const isPause = ({ kind }: Exclusion): boolean => kind === 'pause'
export const isOpenPause = (exclusion: Exclusion): boolean => isPause(exclusion) && exclusion.to === null
const isRange = ({ kind }: Exclusion): boolean => kind === 'forgotten'

/**
 * Nobody pauses or forgets the future, so a bound that lies ahead shows that the clock has been put back. Which clock
 * was wrong cannot be known, so the bound stands, except that what has just been said comes after it.
 */
function isBefore(time: number, bound: number, now: number): boolean {
  const ahead = Math.min(bound - now - 1, LIVE_MS)
  return time < bound && !(ahead > 0 && now - ahead <= time && time <= now + LIVE_MS)
}

/** Whether it covers a moment, or any since `start`. */
const covers = ({ from, to }: Exclusion, time: number, now: number, start = time): boolean =>
  to === null ? !isBefore(time, from, now) : from <= time && isBefore(start, to, now)

/**
 * The sessions of a lineage to which a message of the first belongs: a subagent's is its parent's too, and so is what
 * a fork has copied from before it began.
 */
export function ownersOf<Session extends Omit<Relative, 'exclusions'>>(lineage: Session[], time: number): Session[] {
  const last = lineage.findIndex(({ subagent, createdAt }) => !subagent && time >= createdAt)
  return last < 0 ? lineage : lineage.slice(0, last + 1)
}

/** A range with no source is of all. */
export const takesSource = (range: { source?: Source | null }, source: Source): boolean =>
  (range.source ?? source) === source

export const takesTitle = ({ source }: { source?: Source | null }): boolean => !source || feedsTitle({ source })

/** A receipt is kept where and when a message from this source would be. */
export const SOURCE_OF_RECEIPTS: Source = 'user'

export function isInForgottenRange({ lineage, general, now }: Restrictions, time: number, source: Source): boolean {
  return [...general, ...ownersOf(lineage, time).flatMap(({ exclusions }) => exclusions)]
    .filter(isRange)
    .some((range) => takesSource(range, source) && covers(range, time, now))
}

/** A session follows its parent until it is switched itself, and one that was born in a pause stays in it till then. */
function isSessionPaused([session, ...ancestors]: Relative[], time: number, now: number): boolean {
  if (!session) return false
  const pauses = session.exclusions.filter(isPause)
  if (pauses.some(({ from }) => !isBefore(time, from, now))) return pauses.some((pause) => covers(pause, time, now))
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
  const { lineage, now } = restrictions
  const start = Math.min(...lineage.map(({ createdAt }) => createdAt))
  return allOf(restrictions).some((exclusion) => covers(exclusion, time, now, start))
}

/** Whether it is a forgetting in that workspace which is not of one source alone. */
export const forgetsWorkspace = ({ kind, source, workspaceHash }: Exclusion, hash: string): boolean =>
  kind === 'forgotten' && !source && workspaceHash === hash

/** The hash of the folder that a pause was made for, whether this is that pause or a copy. */
export const pausedFolderOf = ({ copiedFrom, workspaceHash }: Exclusion): string | null => copiedFrom ?? workspaceHash
