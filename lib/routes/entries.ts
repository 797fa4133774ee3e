// Messages and notes: finding, reading, adding, marking and forgetting.
import { Hono } from 'hono'
import { z } from 'zod'
import * as inputs from '../../src/api/inputs.ts'
import { isStanding } from '../../src/model/entry.ts'
import { DEFAULT_PAGE_SIZE, LIMITS } from '../../src/model/limits.ts'
import { endTime, range } from '../date-arguments.ts'
import { type Backend, body, flag, ok, query, whole } from './validate.ts'

const filter = inputs.filter.extend({ ...range, limit: whole, speechOnly: flag })
const search = filter.extend({
  q: inputs.query,
  cursor: whole.pipe(inputs.searchOptions.shape.offset),
  timeZone: z.string().optional(),
  typing: flag,
})
const selection = z.strictObject({ ...inputs.selection.shape, ...range })

const { text } = inputs.note.shape
const note = inputs.note
  .omit({ author: true, session: true, time: true })
  .extend({ text: text.optional(), content: text.optional(), expiresAt: endTime.optional() })

export const entryRoutes = ({ memory }: Backend) =>
  new Hono()
    .get('/recent', query(filter.extend({ cursor: z.string().optional() })), async (c) =>
      c.json(ok(await memory.recent(c.req.valid('query')))),
    )
    .get('/search', query(search), async (c) => {
      const { q, cursor, limit = DEFAULT_PAGE_SIZE, ...options } = c.req.valid('query')
      // One hit more shows whether there is a next page. A second search might call the embedding model again.
      const isLast = cursor + limit >= LIMITS.pageSize
      const hits = await memory.search(q, { ...options, limit: isLast ? limit : limit + 1, offset: cursor })
      const next = hits.length > limit ? String(cursor + limit) : null
      return c.json(ok({ records: hits.slice(0, limit), cursor: next, isCut: isLast && hits.length === limit }))
    })
    .get(
      '/read',
      query(z.object({ ref: inputs.name, offset: whole, length: whole, find: inputs.query.optional() })),
      async (c) => {
        const { ref, find, ...page } = c.req.valid('query')
        return c.json(ok(await memory.read(ref, { ...page, find: find?.split(' ') })))
      },
    )
    .post('/correct', body(inputs.correction.extend({ expiresAt: endTime.nullish() })), async (c) =>
      c.json(ok(await memory.correct(c.req.valid('json')))),
    )
    .post('/add', body(note), async (c) => {
      const { content = '', ...fields } = c.req.valid('json')
      return c.json(ok(await memory.remember({ ...fields, text: fields.text ?? content })))
    })
    .post('/mark', body(inputs.marks.extend({ ref: inputs.name })), async (c) => {
      const { ref, ...marks } = c.req.valid('json')
      const record = await memory.mark(ref, marks)
      return c.json(ok({ record, overflow: isStanding(record) ? await memory.overflow(record.workspace) : [] }))
    })
    .post('/mark/preview', body(inputs.markPreview), async (c) =>
      c.json(ok(await memory.previewMark(c.req.valid('json')))),
    )
    .post('/phrase', body(inputs.phrase), async (c) => c.json(ok({ id: await memory.hidePhrase(c.req.valid('json')) })))
    .post('/phrase/preview', body(inputs.phrase), async (c) =>
      c.json(ok(await memory.previewPhrase(c.req.valid('json')))),
    )
    .get('/acts', query(inputs.actsOptions.extend({ limit: whole, offset: whole })), async (c) =>
      c.json(ok({ acts: await memory.acts(c.req.valid('query')) })),
    )
    .post('/acts/undo', body(z.object({ id: inputs.name })), async (c) =>
      c.json(ok(await memory.undo(c.req.valid('json').id))),
    )
    .post('/acts/ticks', body(z.object({ id: inputs.name, ticks: inputs.ticks })), async (c) => {
      const { id, ticks } = c.req.valid('json')
      await memory.changeTicks(id, ticks)
      return c.json(ok({}))
    })
    .get('/secrets', async (c) => c.json(ok(await memory.secrets())))
    .post('/secrets/mask', body(z.object({ ids: inputs.ids })), async (c) =>
      c.json(ok(await memory.maskSecrets(c.req.valid('json').ids))),
    )
    .post('/forget/preview', body(selection.extend({ offset: z.int().optional() })), async (c) => {
      const { offset, ...chosen } = c.req.valid('json')
      return c.json(ok(await memory.previewForget(chosen, offset)))
    })
    .post('/forget/start', body(selection), async (c) => c.json(ok(await memory.startForgetting(c.req.valid('json')))))
    .post('/forget', body(selection), async (c) => c.json(ok(await memory.forget(c.req.valid('json')))))
