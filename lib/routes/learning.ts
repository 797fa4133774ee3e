// The facts that a model has drawn from the archive, and how reading stands.
import { Hono } from 'hono'
import { z } from 'zod'
import { modelName } from '../../src/model/config.ts'
import * as inputs from '../../src/api/inputs.ts'
import { type Backend, body, named, ok, query, whole } from './validate.ts'

export const learningRoutes = ({ memory, defaultModel, models }: Backend) =>
  new Hono()
    .get('/facts/models', async (c) => c.json(ok({ models: (await models?.()) ?? [] })))
    .get('/facts', query(inputs.factsOptions.extend({ limit: whole })), async (c) =>
      c.json(ok(await memory.facts(c.req.valid('query')))),
    )
    .get('/facts/status', async (c) => c.json(ok(await memory.factStatus(defaultModel?.()))))
    // The page names the model that it showed, so the user's leave is for that one.
    .post('/facts/history', body(z.object({ model: modelName.nullable() })), async (c) =>
      c.json(ok(await memory.readHistory(c.req.valid('json').model))),
    )
    .post('/facts/retry', async (c) => c.json(ok(await memory.retryReading())))
    .get('/facts/notice', async (c) => c.json(ok(await memory.readingNotice())))
    .post('/facts/notice/dismiss', async (c) => c.json(ok(await memory.dismissReadingNotice())))
    .post('/facts/remove', body(named), async (c) => c.json(ok(await memory.removeFact(c.req.valid('json').id))))
