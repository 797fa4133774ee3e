import type { ModelName } from '../src/model/fact.ts'

const pad = (value: number): string => String(value).padStart(2, '0')

export function dayOf(time: number): string {
  const date = new Date(time)
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`
}

export function timeOf(time: number): string {
  const date = new Date(time)
  return `${dayOf(time)} ${pad(date.getHours())}:${pad(date.getMinutes())}`
}

/** Days are this browser's, whose zone may not be the server's. What is no day is passed on, for the server to refuse. */
export function startOfDay(day: string, daysLater = 0): string {
  const date = new Date(`${day}T00:00`)
  return Number.isNaN(date.setDate(date.getDate() + daysLater)) ? day : date.toISOString()
}

export const lastDayOf = (end: number): string => dayOf(end - 1)

export const numberOf = (value: number): string => Math.round(value).toLocaleString('en-US')

export const sizeOf = (bytes: number): string =>
  bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`

/** Chinese puts no space between sentences. */
export const sentences = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' ').replaceAll('。 ', '。')

export const modelOf = ({ provider, model }: ModelName): string => `${model} (${provider})`
