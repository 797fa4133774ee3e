// A host that exits in mid-call has paid for nothing, and each of the short runs after it would do the same.
import { message } from '../../errors/message.ts'
import type { Problems } from '../../errors/problems.ts'
import { DAY_MS, HOUR_MS } from '../../model/time.ts'
import type { Db } from '../../store/db.ts'
import { getState, setState } from '../../store/settings.ts'

const LEAST_RUNNING_MS = 30_000
const REPORTED_AFTER = 3

/** How many calls in a row an exit has ended, and when the last was. */
interface CutOffs {
  count: number
  time: number
}

const cutOffsOf = (db: Db): CutOffs => getState(db, 'cut off') ?? { count: 0, time: 0 }

/** Call at the end of every call. */
export function noteCutOff(db: Db, wasCutOff: boolean): void {
  setState(db, 'cut off', wasCutOff ? { count: cutOffsOf(db).count + 1, time: Date.now() } : undefined)
}

/** After an exit, a process that has just started makes no call for an hour, and twice as long after each further one. */
export function isTooShortARun(db: Db, runningMs: number): boolean {
  const { count, time } = cutOffsOf(db)
  return runningMs < LEAST_RUNNING_MS && Math.abs(Date.now() - time) < Math.min(DAY_MS, HOUR_MS * 2 ** (count - 1))
}

export function reportCutOffs(db: Db, problems: Problems, isWorkWaiting: boolean): void {
  if (isWorkWaiting && cutOffsOf(db).count >= REPORTED_AFTER) problems.report('facts', message('cutOff'), 'cut off')
  else problems.clear('cut off')
}
