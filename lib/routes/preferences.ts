import { Hono } from 'hono'
import { z } from 'zod'
import { configOf, settingsSchema } from '../../src/model/config.ts'
import * as inputs from '../../src/api/inputs.ts'
import { type Backend, body, named, ok, query } from './validate.ts'

export const preferenceRoutes = ({ memory, config: given }: Backend) =>
  new Hono()
    .get('/config', async (c) => {
      const fixed = settingsSchema.keyof().options.filter((key) => given[key] !== undefined)
      // A store that cannot be read is often put right by a look at the config.
      const config = await memory.config().catch(() => undefined)
      return c.json(ok({ config: config ?? configOf(given), isInForce: config !== undefined, fixed }))
    })
    .post('/settings', body(settingsSchema), async (c) => c.json(ok(await memory.changeSettings(c.req.valid('json')))))
    .post('/settings/test', body(settingsSchema.pick({ embeddings: true })), async (c) =>
      c.json(ok(await memory.testEndpoint(c.req.valid('json').embeddings ?? undefined))),
    )
    .get('/workspaces', async (c) => c.json(ok({ workspaces: await memory.workspaces() })))
    .post('/workspaces/label', body(inputs.label), async (c) =>
      c.json(ok(await memory.labelWorkspace(c.req.valid('json')))),
    )
    .post('/workspaces/recording', body(z.object({ workspace: inputs.name, on: z.boolean() })), async (c) =>
      c.json(ok(await memory.setRecording(c.req.valid('json')))),
    )
    .post('/workspaces/move/preview', body(inputs.move), async (c) =>
      c.json(ok(await memory.previewMove(c.req.valid('json')))),
    )
    .post('/workspaces/move', body(inputs.move), async (c) =>
      c.json(ok(await memory.moveWorkspace(c.req.valid('json')))),
    )
    .post('/workspaces/separate', body(z.object({ path: inputs.name })), async (c) =>
      c.json(ok(await memory.separateFolder(c.req.valid('json').path))),
    )
    .post('/workspaces/confirm', body(z.object({ path: inputs.name })), async (c) =>
      c.json(ok(await memory.confirmJoin(c.req.valid('json').path))),
    )
    .post('/workspaces/clones/stop', body(z.object({ workspace: inputs.name })), async (c) =>
      c.json(ok(await memory.stopTakingClones(c.req.valid('json').workspace))),
    )
    .get('/rules', query(z.object({ language: inputs.language.optional() })), async (c) =>
      c.json(ok({ rules: await memory.rules(c.req.valid('query').language) })),
    )
    .post('/rules/add', body(inputs.rule), async (c) => c.json(ok({ rule: await memory.addRule(c.req.valid('json')) })))
    .post('/rules/switch', body(named.extend({ enabled: z.boolean() })), async (c) => {
      const { id, enabled } = c.req.valid('json')
      await memory.switchRule(id, enabled)
      return c.json(ok())
    })
    .post('/rules/remove', body(named), async (c) => c.json(ok(await memory.removeRule(c.req.valid('json').id))))
    .get('/synonyms', async (c) => c.json(ok({ synonyms: await memory.synonyms() })))
    .post('/synonyms/add', body(inputs.synonyms), async (c) =>
      c.json(ok({ group: await memory.addSynonyms(c.req.valid('json')) })),
    )
    .post('/synonyms/remove', body(named), async (c) => c.json(ok(await memory.removeSynonyms(c.req.valid('json').id))))
