// What the memory has drawn from the archive for a person to judge: rules and facts, and how reading stands.
import { Hono } from 'hono'
import { z } from 'zod'
import { modelName } from '../../src/config.ts'
import * as inputs from '../../src/inputs.ts'
import { type Backend, body, named, ok, query, whole } from './validate.ts'

export const learningRoutes = ({ memory, defaultModel }: Backend) =>
  new Hono()
    .get('/suggestions', query(z.object({ workspace: inputs.name.optional() })), async (c) =>
      c.json(ok({ suggestions: await memory.suggestions(c.req.valid('query')) })),
    )
    .post('/suggestions/keep', body(inputs.keeping), async (c) =>
      c.json(ok(await memory.keepSuggestion(c.req.valid('json')))),
    )
    .post('/suggestions/dismiss', body(named), async (c) => {
      await memory.dismissSuggestion(c.req.valid('json').id)
      return c.json(ok())
    })
    .get('/facts', query(inputs.factsOptions.extend({ limit: whole })), async (c) =>
      c.json(ok(await memory.facts(c.req.valid('query')))),
    )
    .get('/facts/status', async (c) => {
      const { factModel = defaultModel?.() ?? null } = await memory.config()
      return c.json(ok({ ...(await memory.factStatus()), historyModel: factModel }))
    })
    // The page names the model that it showed, so the user's leave is for that one.
    .post('/facts/history', body(z.object({ model: modelName.nullable() })), async (c) => {
      await memory.readHistory(c.req.valid('json').model)
      return c.json(ok())
    })
    .post('/facts/retry', async (c) => {
      await memory.retryReading()
      return c.json(ok())
    })
    .get('/facts/notice', async (c) => c.json(ok(await memory.readingNotice())))
    .post('/facts/notice/dismiss', async (c) => {
      await memory.dismissReadingNotice()
      return c.json(ok())
    })
    .post('/facts/remove', body(named), async (c) => {
      await memory.removeFact(c.req.valid('json').id)
      return c.json(ok())
    })
