// Times and sizes, as the model, the reports and the panel are all given them.
import { machineZone } from '../model/time.ts'

const FIELDS = {
  year: 'numeric',
  month: '2-digit',
  day: '2-digit',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
} as const

/** By zone, since making one takes far longer than using it. */
const formats = new Map<string, Intl.DateTimeFormat>()

/** As in 2026-03-05 00:30, in the machine's zone unless one is given. */
export function formatTime(time: number, timeZone = machineZone()): string {
  if (!formats.has(timeZone)) formats.set(timeZone, new Intl.DateTimeFormat('en', { ...FIELDS, timeZone }))
  const parts = formats.get(timeZone)!.formatToParts(time)
  const { year, month, day, hour, minute } = Object.fromEntries(parts.map(({ type, value }) => [type, value]))
  return `${year}-${month}-${day} ${hour}:${minute}`
}

export const formatDay = (time: number, timeZone?: string): string => formatTime(time, timeZone).slice(0, -6)

/** Of a period that ends at that moment. */
export const formatLastDay = (end: number): string => formatDay(end - 1)

export const formatSize = (bytes: number): string =>
  bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`

/** A job of one step, as a scrub is, has none to show. */
export const hasProgress = ({ total }: { total: number }): boolean => total > 1

/** Chinese puts no space between sentences. */
export const sentences = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' ').replaceAll('。 ', '。')
