// How the memory is doing, and what it gives the model.
import { Hono } from 'hono'
import { z } from 'zod'
import * as inputs from '../../src/api/inputs.ts'
import { VERSION } from '../package.ts'
import { blockFor } from '../reports/block.ts'
import { type Backend, body, ok, query, whole } from './validate.ts'

const place = z.object({ workspace: inputs.name.optional(), timeZone: z.string().optional() })
const preview = place.extend({
  q: inputs.query.optional(),
  max: whole.pipe(inputs.blockOptions.shape.chars),
  tokens: whole,
})

export const statusRoutes = ({ memory, monitor, config }: Backend) =>
  new Hono()
    .get('/health', async (c) => c.json(ok({ ...(await monitor.health()), autoCapture: config.autoCapture })))
    .get('/stats', query(place.pick({ timeZone: true })), async (c) =>
      c.json(ok({ ...(await memory.stats(c.req.valid('query'))), version: VERSION, autoCapture: config.autoCapture })),
    )
    .get('/block', query(preview), async (c) => {
      const { q, max, ...rest } = c.req.valid('query')
      return c.json(ok(await blockFor(memory, q, { ...rest, chars: max })))
    })
    .post('/try', body(inputs.trial.omit({ now: true })), async (c) =>
      c.json(ok(await memory.tryTurn(c.req.valid('json')))),
    )
