// What the memory has drawn from the archive for a person to judge: suggested rules, and facts.
import { Hono } from 'hono'
import { z } from 'zod'
import * as inputs from '../../src/inputs.ts'
import { type Backend, body, named, ok, query, whole } from './validate.ts'

export const learningRoutes = ({ memory }: Backend) =>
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
    .get('/facts/status', async (c) => c.json(ok(await memory.factStatus())))
    .post('/facts/remove', body(named), async (c) => {
      await memory.removeFact(c.req.valid('json').id)
      return c.json(ok())
    })
