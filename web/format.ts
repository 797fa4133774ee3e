import type { ModelName } from '../src/model/fact.ts'

/** Days are this browser's, whose zone may not be the server's. What is no day is passed on, for the server to refuse. */
export const timeAt = (edgeOf: (day: string) => number, day: string): string => new Date(edgeOf(day)).toJSON() ?? day

export const numberOf = (value: number): string => Math.round(value).toLocaleString('en-US')

/** Chinese puts no space between sentences. */
export const sentences = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' ').replaceAll('。 ', '。')

export const modelOf = ({ provider, model }: ModelName): string => `${model} (${provider})`
