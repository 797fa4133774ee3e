// Export, import and rebuild. No route takes a path, so none can read or write the user's other files. What passes
// through is held in a file with no name, which cannot outlive the process.
import { createReadStream } from 'node:fs'
import { tmpdir } from 'node:os'
import { finished, Readable } from 'node:stream'
import { Hono } from 'hono'
import { z } from 'zod'
import { MemoryError } from '../../src/errors/error.ts'
import { openUnnamed, sizeOf, upToBytes, withFile, writeChunks } from '../../src/runtime/files.ts'
import * as inputs from '../../src/api/inputs.ts'
import { LIMITS } from '../../src/model/limits.ts'
import { backupName } from '../backup-name.ts'
import type { Env } from './guard.ts'
import { type Backend, bodyTooLarge, flag, ok, query } from './validate.ts'

const tooLarge = (): MemoryError => bodyTooLarge(LIMITS.importBytes)

export const transferRoutes = ({ memory }: Backend) =>
  new Hono<Env>()
    .get('/export', query(inputs.exportOptions), async (c) => {
      const { format } = c.req.valid('query')
      const descriptor = openUnnamed(tmpdir())
      const file = createReadStream('', { fd: descriptor, start: 0 })
      let bytes: number
      try {
        await memory.exportInto(descriptor, { format })
        bytes = sizeOf(descriptor)
      } finally {
        // This closes the descriptor, however the download ends and even if it never begins.
        finished(c.env.outgoing, () => file.destroy())
      }
      return c.body(Readable.toWeb(file) as ReadableStream, 200, {
        'content-type': 'application/octet-stream',
        'content-length': String(bytes),
        'content-disposition': `attachment; filename="${backupName(format)}"`,
      })
    })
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
