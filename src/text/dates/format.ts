import { DateTime } from 'luxon'

/** As in 2026-03-05 00:30, in the machine's zone unless one is given. */
export const formatTime = (time: number, timeZone?: string): string =>
  DateTime.fromMillis(time, { zone: timeZone }).toISO()!.slice(0, 16).replace('T', ' ')

export const formatDay = (time: number, timeZone?: string): string => formatTime(time, timeZone).slice(0, 10)
