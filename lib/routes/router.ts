import type { Hono } from 'hono'
import { z } from 'zod'
import type { Config } from '../../src/config.ts'
import { MemoryError } from '../../src/errors.ts'
import { parse } from '../../src/inputs.ts'
import type { Memory } from '../../src/operations.ts'
import type { Monitor } from '../health.ts'
import type { Reads, Writes } from './contract.ts'
import type { Env } from './guard.ts'

export interface Backend {
  memory: Memory
  monitor: Monitor
  config: Config
}

type Declare<Replies> = <Path extends keyof Replies & string, Schema extends z.ZodType>(
  path: Path,
  schema: Schema,
  handle: (input: z.output<Schema>) => Promise<Replies[Path] | (object extends Replies[Path] ? void : never)>,
) => void

/** Declares routes by their input and their reply; an empty query parameter counts as absent. */
export interface Router {
  get: Declare<Reads>
  post: Declare<Writes>
}

export const nothing = z.object({})
/** A number in a query. Its range is checked by the operation that takes it. */
export const whole = z.coerce.number().int().optional()

export function routerOn(app: Hono<Env>): Router {
  return {
    get(path, schema, handle) {
      app.get(path, async (c) => {
        const query = Object.fromEntries(Object.entries(c.req.query()).filter(([, value]) => value !== ''))
        return c.json({ ok: true, ...(await handle(parse(schema, query))) })
      })
    },
    post(path, schema, handle) {
      app.post(path, async (c) => {
        const body = await c.req.json().catch((error: unknown) => {
          throw error instanceof SyntaxError ? new MemoryError('invalid', 'body: is not valid JSON') : error
        })
        return c.json({ ok: true, ...(await handle(parse(schema, body))) })
      })
    },
  }
}
