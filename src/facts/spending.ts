// What extraction has cost, in estimated tokens, and how much of what came back was rubbish.
import { DateTime } from 'luxon'
import type { Background } from '../background.ts'
import type { Config } from '../config.ts'
import type { Db } from '../store/db.ts'
import { getState, setState } from '../store/settings.ts'

export interface FactAccess {
  db: Db
  config: Config
  background: Background
}

export interface Spending {
  today: number
  total: number
  rejected: number
}

const localDay = (): string => DateTime.now().toISODate()

export function spendingOf(db: Db): Spending {
  const { day, today = 0, total = 0, rejected = 0 } = getState<Spending & { day: string }>(db, 'spending') ?? {}
  return { today: day === localDay() ? today : 0, total, rejected }
}

export function spend(db: Db, { tokens, rejected = 0 }: { tokens: number; rejected?: number }): void {
  const before = spendingOf(db)
  setState(db, 'spending', {
    day: localDay(),
    today: before.today + tokens,
    total: before.total + tokens,
    rejected: before.rejected + rejected,
  })
}
