// What reading has cost, and how much of what came back was rubbish.
import { endOfDay } from '../../model/time.ts'
import type { Db } from '../../store/db.ts'
import { getState, setState } from '../../store/settings.ts'
import { formatDay } from '../../wording/format.ts'

export interface Spending {
  today: number
  total: number
  rejected: number
}

const localDay = (): string => formatDay(Date.now())

export const startOfTomorrow = (): number => endOfDay(localDay())

export function spendingOf(db: Db): Spending {
  const { day, today = 0, total = 0, rejected = 0 } = getState<Spending & { day: string }>(db, 'spending') ?? {}
  return { today: day === localDay() ? today : 0, total, rejected }
}

/** `tokens` is negative where a call cost less than was counted for it beforehand. */
export function spend(db: Db, tokens: number, rejected = 0): void {
  const before = spendingOf(db)
  setState(db, 'spending', {
    day: localDay(),
    today: Math.max(0, before.today + tokens),
    total: before.total + tokens,
    rejected: before.rejected + rejected,
  })
}
