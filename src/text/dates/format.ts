import { DateTime } from 'luxon'

/** As in 2026-03-05 00:30, in the machine's zone unless one is given. */
export const formatTime = (time: number, timeZone?: string): string =>
  DateTime.fromMillis(time, { zone: timeZone, locale: 'en-US' }).toFormat('yyyy-MM-dd HH:mm')

export const formatDay = (time: number, timeZone?: string): string =>
  DateTime.fromMillis(time, { zone: timeZone }).toISODate()!
