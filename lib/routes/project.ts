// A project's page, and what its user does there.
import { Hono } from 'hono'
import { z } from 'zod'
import * as inputs from '../../src/api/inputs.ts'
import { type Backend, body, named, ok, query } from './validate.ts'

const which = { workspace: inputs.name.optional(), session: inputs.name.optional() }

export function projectRoutes({ memory, sessionNamed = (id) => ({ id }) }: Backend) {
  const placed = <Given extends { session?: string }>(given: Given) => ({
    ...given,
    session: given.session === undefined ? undefined : sessionNamed(given.session),
  })
  return new Hono()
    .get('/project', query(z.object(which)), async (c) =>
      c.json(ok(await memory.project(placed(c.req.valid('query'))))),
    )
    .get('/project/learned', query(z.object({ answer: inputs.name })), async (c) =>
      c.json(ok({ lines: await memory.learnedFrom(c.req.valid('query').answer) })),
    )
    .post('/project/visit', body(z.object({ workspace: inputs.name })), async (c) =>
      c.json(ok(await memory.noteVisit(c.req.valid('json').workspace))),
    )
    .post('/project/keep', body(inputs.keeping), async (c) => c.json(ok(await memory.keep(c.req.valid('json')))))
    .post('/project/wrong', body(named.extend(which)), async (c) => {
      const { id, ...project } = placed(c.req.valid('json'))
      return c.json(ok(await memory.markWrong(id, project)))
    })
    .post('/project/undo', body(named), async (c) => c.json(ok(await memory.undoVerdict(c.req.valid('json').id))))
    .post('/project/guard', body(inputs.guardSwitch), async (c) =>
      c.json(ok(await memory.switchGuard(c.req.valid('json')))),
    )
    .post('/project/guard/trial', body(inputs.guardTrial), async (c) =>
      c.json(ok(await memory.tryGuard(c.req.valid('json')))),
    )
    .post('/project/decide', body(inputs.decision.extend(which)), async (c) =>
      c.json(ok(await memory.decide(placed(c.req.valid('json'))))),
    )
    .post('/project/share/preview', body(inputs.sharing.extend(which)), async (c) =>
      c.json(ok(await memory.previewSharing(placed(c.req.valid('json'))))),
    )
    .post('/project/share', body(inputs.sharing.extend(which)), async (c) =>
      c.json(ok(await memory.share(placed(c.req.valid('json'))))),
    )
}
