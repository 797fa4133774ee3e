// How the memory is doing, and what it gives the model.
import { z } from 'zod'
import * as inputs from '../../src/inputs.ts'
import { VERSION } from '../package.ts'
import { type Backend, nothing, type Router, whole } from './router.ts'

const place = z.object({ workspace: inputs.name.optional(), timeZone: z.string().optional() })

export function statusRoutes({ get }: Router, { memory, monitor, config }: Backend): void {
  get('/health', nothing, () => monitor.health())
  get('/config', nothing, async () => ({ config }))
  get('/stats', place, async ({ timeZone }) => ({
    ...(await memory.stats({ timeZone })),
    version: VERSION,
    autoCapture: config.autoCapture,
  }))

  const preview = place.extend({
    q: inputs.query.shape.query.optional(),
    max: z.coerce.number().pipe(inputs.blockOptions.shape.chars.unwrap()).optional(),
    tokens: whole,
  })
  get('/block', preview, async ({ q, max, ...rest }) => {
    const options = { ...rest, chars: max }
    const { text, ...block } = await (q === undefined ? memory.band(options) : memory.recall(q, options))
    return { ...block, block: text, chars: text.length }
  })
  get('/standing', place, (options) => memory.standing(options))

  get('/turns', inputs.receiptsOptions.extend({ limit: whole, before: whole }), async (options) => ({
    turns: await memory.receipts(options),
  }))
}
