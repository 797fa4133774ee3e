// Sessions and their turns: for the panel, and for the marks and the switch in DSH's own page.
import { Hono } from 'hono'
import { z } from 'zod'
import * as inputs from '../../src/api/inputs.ts'
import { DEFAULT_PAGE_SIZE } from '../../src/model/limits.ts'
import { type Backend, body, named, ok, query, whole } from './validate.ts'

export function sessionRoutes({ memory, sessionNamed = (id) => ({ id }), settled, isBlank }: Backend) {
  const stateOf = async (id: string) => ({
    ...(await memory.sessionState(sessionNamed(id))),
    isBlank: isBlank?.(id) ?? false,
  })
  return new Hono()
    .get(
      '/sessions',
      query(z.object({ workspace: inputs.name.optional(), limit: whole, cursor: whole })),
      async (c) => {
        const { workspace, limit = DEFAULT_PAGE_SIZE, cursor: offset = 0 } = c.req.valid('query')
        const sessions = await memory.sessions({ workspace, limit, offset })
        const next = await memory.sessions({ workspace, limit: 1, offset: offset + limit })
        return c.json(ok({ sessions, cursor: next.length > 0 ? String(offset + limit) : null }))
      },
    )
    .get('/sessions/answers', query(named), async (c) => {
      const isSettled = (await settled?.()) ?? true
      const session = sessionNamed(c.req.valid('query').id)
      const [answers, learned, first, { offers }] = await Promise.all([
        memory.answers(session),
        memory.learned(session),
        memory.firstAnswer(session),
        memory.sessionState(session),
      ])
      return c.json(ok({ isSettled, answers, learned, first, offers }))
    })
    .get('/sessions/recording', query(named), async (c) => c.json(ok(await stateOf(c.req.valid('query').id))))
    .post('/sessions/join', body(inputs.offerAnswer.extend({ session: inputs.name })), async (c) => {
      const { session, ...answer } = c.req.valid('json')
      return c.json(ok({ joined: await memory.answerOffer(sessionNamed(session), answer) }))
    })
    .post('/sessions/record', body(named.extend({ on: z.boolean() })), async (c) => {
      const { id, on } = c.req.valid('json')
      await memory.setRecording({ session: sessionNamed(id), on })
      return c.json(ok(await stateOf(id)))
    })
    .get(
      '/turns',
      query(inputs.receiptsOptions.omit({ before: true }).extend({ limit: whole, cursor: whole })),
      async (c) => {
        const { cursor, ...filter } = c.req.valid('query')
        const turns = await memory.receipts({ ...filter, before: cursor })
        const before = turns.at(-1)?.key
        const hasMore = before !== undefined && (await memory.receipts({ ...filter, before, limit: 1 })).length > 0
        return c.json(ok({ turns, cursor: hasMore ? String(before) : null }))
      },
    )
}
