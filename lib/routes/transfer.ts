// Export, import and rebuild. No route takes a path, so none can read or write the user's other files. What passes
// through is held in a file with no name, which cannot outlive the process.
import { tmpdir } from 'node:os'
import { pipeline } from 'node:stream/promises'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { Hono } from 'hono'
import { z } from 'zod'
import { MemoryError } from '../../src/errors/error.ts'
import { chunksOf, openUnnamed, sizeOf, upToBytes, withFile, writeChunks } from '../../src/runtime/files.ts'
import * as inputs from '../../src/api/inputs.ts'
import { LIMITS } from '../../src/model/limits.ts'
import { backupName } from '../backup-name.ts'
import type { Env } from './guard.ts'
import { type Backend, bodyTooLarge, flag, ok, query } from './validate.ts'

const tooLarge = (): MemoryError => bodyTooLarge(LIMITS.importBytes)

export const transferRoutes = ({ memory }: Backend) =>
  new Hono<Env>()
    .get('/export', query(inputs.exportOptions), (c) =>
      withFile(openUnnamed(tmpdir()), async (descriptor) => {
        const { format } = c.req.valid('query')
        await memory.exportInto(descriptor, { format })
        c.env.outgoing.writeHead(200, {
          'content-type': 'application/octet-stream',
          'content-length': sizeOf(descriptor),
          'content-disposition': `attachment; filename="${backupName(format)}"`,
          'cache-control': 'no-store',
          'x-content-type-options': 'nosniff',
        })
        // It fails when the download is cancelled, and nobody is left to tell.
        await pipeline(chunksOf(descriptor), c.env.outgoing).catch(() => {})
        return RESPONSE_ALREADY_SENT
      }),
    )
    .post('/import', query(z.object({ anothers: flag })), async (c) => {
      const report = await withFile(openUnnamed(tmpdir()), async (descriptor) => {
        if (Number(c.req.header('content-length')) > LIMITS.importBytes) throw tooLarge()
        const upload = c.env.incoming.iterator({ destroyOnReturn: false })
        await writeChunks(descriptor, upToBytes(upload, LIMITS.importBytes, tooLarge))
        return memory.importUpload(descriptor, { isOwn: !c.req.valid('query').anothers })
      })
      return c.json(ok({ report }))
    })
    .post('/rebuild', async (c) => c.json(ok(await memory.rebuild())))
