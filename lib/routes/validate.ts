// A route's input is checked by Hono's validator, which also gives the panel's client its types.
import { zValidator } from '@hono/zod-validator'
import { z } from 'zod'
import type { Memory } from '../../src/api/operations.ts'
import { MemoryError } from '../../src/errors/error.ts'
import { message, ofField } from '../../src/errors/message.ts'
import { describeIssues } from '../../src/errors/validation.ts'
import type { GivenConfig } from '../../src/model/config.ts'
import type { ModelName } from '../../src/model/fact.ts'
import { name, type SessionInput } from '../../src/api/inputs.ts'
import type { Monitor } from '../health.ts'

export interface Backend {
  memory: Memory
  monitor: Monitor
  config: GivenConfig
  /** What the host knows of a session, which the store may not have met yet. */
  sessionNamed?: (id: string) => SessionInput
  /** Whether the host has a session in which nothing has been said yet. */
  isBlank?: (id: string) => boolean
  /** Waits for what the host has captured so far to be stored. False if that takes too long. */
  settled?: () => Promise<boolean>
  /** The host's, if it has one. */
  defaultModel?: () => ModelName | undefined
  models?: () => Promise<ModelName[]>
}

function refuse(result: { success: true } | { success: false; error: z.core.$ZodError }): void {
  if (!result.success) throw new MemoryError('invalid', describeIssues(result.error))
}

export const bodyTooLarge = (limit: number): MemoryError =>
  new MemoryError('too_large', ofField('body', message('tooLarge', { limit })))

export const body = <Schema extends z.ZodType>(schema: Schema) => zValidator('json', schema, refuse)

/** An empty parameter counts as absent. */
export const query = <Schema extends z.ZodObject>(schema: Schema) =>
  zValidator('query', schema, refuse, {
    validationFunction: (_, given) =>
      schema.safeParse(Object.fromEntries(Object.entries(given).filter(([, value]) => value !== ''))) as never,
  })

/** A number in a query. Its range is checked by the operation that takes it. */
export const whole = z.coerce.number<string | number>().int().optional()
export const flag = z.union([z.stringbool(), z.boolean()]).optional()
export const named = z.object({ id: name })

export const ok = <Reply extends object = object>(reply?: Reply | void): { ok: true } & Reply => ({
  ok: true,
  ...(reply as Reply),
})
