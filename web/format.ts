import type { SessionView } from '../src/api/results.ts'
import type { ModelName } from '../src/model/fact.ts'
import type { Words } from './locales/en.ts'

/** Days are this browser's, whose zone may not be the server's. What is no day is passed on, for the server to refuse. */
export const timeAt = (edgeOf: (day: string) => number, day: string): string => new Date(edgeOf(day)).toJSON() ?? day

export const numberOf = (value: number): string => Math.round(value).toLocaleString('en-US')

export const modelOf = ({ provider, model }: ModelName): string => `${model} (${provider})`

export const nameOfSession = ({ title, digest }: Pick<SessionView, 'title' | 'digest'>, words: Words): string =>
  title ?? digest.asked[0]?.text ?? words.sessions.untitled
