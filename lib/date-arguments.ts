// Times as people and models type them: an ISO date or time in the machine's zone, or epoch milliseconds.
import { DateTime } from 'luxon'
import { z } from 'zod'

const DAY_ALONE = /^\d{4}-\d\d-\d\d$/

const timeArgument = (daysToAdd: number) =>
  z.union([z.string(), z.number()]).transform((value, context) => {
    if (typeof value === 'number' || /^(?:0|\d{9,})$/.test(value)) return Number(value)
    const time = DateTime.fromISO(value.replace(' ', 'T'))
    if (time.isValid && /^\d{4}-\d\d-\d\d/.test(value))
      return time.plus({ day: DAY_ALONE.test(value) ? daysToAdd : 0 }).toMillis()
    context.addIssue('notDate')
    return z.NEVER
  })

/** A date alone includes that day. */
export const endTime = timeArgument(1)

export const range = { from: timeArgument(0).optional(), to: endTime.optional() }
