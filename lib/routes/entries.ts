// Messages and notes: finding, reading, adding, marking and forgetting.
import { z } from 'zod'
import * as inputs from '../../src/inputs.ts'
import { LIMITS } from '../../src/limits.ts'
import { endMoment, range } from '../moments.ts'
import { type Backend, type Router, whole } from './router.ts'

const filter = inputs.filter.extend({ ...range, limit: whole, speechOnly: z.stringbool().optional() })
const selection = z.looseObject(range)

const note = z.preprocess(
  (body: { content?: unknown } | null) => (body?.content === undefined ? body : { text: body.content, ...body }),
  inputs.note.omit({ author: true, session: true, time: true }).extend({ expiresAt: endMoment.optional() }),
)

export function entryRoutes({ get, post }: Router, { memory }: Backend): void {
  get('/recent', filter.extend({ cursor: z.string().optional() }), (options) => memory.recent(options))

  const search = filter.extend({
    q: inputs.query.shape.query,
    cursor: z.coerce.number().int().min(0).max(LIMITS.pageSize).default(0),
    timeZone: z.string().optional(),
    typing: z.stringbool().optional(),
  })
  get('/search', search, async ({ q, cursor, limit = 20, ...options }) => {
    const records = await memory.search(q, { ...options, limit, offset: cursor })
    const hasMore = records.length === limit && cursor + limit < LIMITS.pageSize
    return { records, cursor: hasMore ? String(cursor + limit) : null }
  })

  get('/read', z.object({ ref: inputs.name, offset: whole, length: whole }), ({ ref, ...page }) =>
    memory.read(ref, page),
  )

  get('/sessions', z.object({ workspace: inputs.name.optional(), limit: whole }), async (options) => ({
    sessions: await memory.sessions(options),
  }))

  post('/add', note, (fields) => memory.remember(fields))
  post('/mark', inputs.marks.extend({ ref: inputs.name }), async ({ ref, ...marks }) => ({
    record: await memory.mark(ref, marks),
  }))
  post('/forget/preview', selection, (chosen) => memory.previewForget(chosen))
  post('/forget', selection, (chosen) => memory.forget(chosen))
}
