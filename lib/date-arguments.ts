// Times as people and models type them: an ISO date or time in the machine's zone, or epoch milliseconds.
import { DateTime } from 'luxon'
import { z } from 'zod'
import { DAY } from '../src/model/ref.ts'
import { endOfDay } from '../src/model/time.ts'

const OPENING_DAY = new RegExp(`^${DAY}`)

const timeArgument = (isEnd: boolean) =>
  z.union([z.string(), z.number()]).transform((value, context) => {
    if (typeof value === 'number' || /^(?:0|\d{9,})$/.test(value)) return Number(value)
    const time = DateTime.fromISO(value.replace(' ', 'T'))
    const [day] = OPENING_DAY.exec(value) ?? []
    if (time.isValid && day) return isEnd && day === value ? endOfDay(value) : time.toMillis()
    context.addIssue('notDate')
    return z.NEVER
  })

/** A date alone includes that day. */
export const endTime = timeArgument(true)

export const range = { from: timeArgument(false).optional(), to: endTime.optional() }
