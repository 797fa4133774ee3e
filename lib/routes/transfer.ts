// Export, import and rebuild. No route takes a path, so none can read or write the user's other files.
import { randomUUID } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { appendFile, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import type { Hono } from 'hono'
import { z } from 'zod'
import { MemoryError } from '../../src/errors.ts'
import * as inputs from '../../src/inputs.ts'
import { LIMITS } from '../../src/limits.ts'
import { backupName } from '../backup-name.ts'
import { NAME } from '../package.ts'
import type { Env } from './guard.ts'
import { type Backend, nothing, type Router } from './router.ts'

/** An upload that stops for this long is deleted. */
const ABANDONED_MS = 60_000

const scratchFolder = (): Promise<string> => mkdtemp(join(tmpdir(), `${NAME}-`))
/** It must not reject, as nothing waits for it; the system clears its temporary folder in the end. */
const remove = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {})

interface Upload {
  folder: string
  bytes: number
  expiry?: NodeJS.Timeout
}

export function transferRoutes(app: Hono<Env>, { post }: Router, { memory }: Backend): void {
  app.get('/export', async (c) => {
    const { format } = inputs.parse(inputs.exportOptions, c.req.query())
    const folder = await scratchFolder()
    try {
      const name = backupName(format)
      const { path } = await memory.exportTo(join(folder, name), { format })
      const file = createReadStream(path).once('close', () => void remove(folder))
      c.env.outgoing.once('close', () => file.destroy())
      if (c.env.outgoing.closed) file.destroy()
      const headers = {
        'content-type': 'application/octet-stream',
        'content-disposition': `attachment; filename="${name}"`,
      }
      return c.body(Readable.toWeb(file) as ReadableStream, 200, headers)
    } catch (error) {
      await remove(folder)
      throw error
    }
  })

  // A file arrives in pieces of base64, so that every write is JSON and within the body limit.
  const uploads = new Map<string, Upload>()
  function take(id: string): Upload {
    const upload = uploads.get(id)
    if (!upload) throw new MemoryError('not_found', 'upload: is unknown or has expired')
    uploads.delete(id)
    clearTimeout(upload.expiry)
    return upload
  }

  post('/upload', z.object({ upload: z.string().optional(), data: z.base64() }), async ({ upload: id, data }) => {
    const upload = id === undefined ? { folder: await scratchFolder(), bytes: 0 } : take(id)
    const next = id ?? randomUUID()
    const piece = Buffer.from(data, 'base64')
    const expiry = setTimeout(() => void remove(take(next).folder), ABANDONED_MS).unref()
    uploads.set(next, { ...upload, bytes: upload.bytes + piece.length, expiry })
    if (upload.bytes + piece.length > LIMITS.importBytes)
      throw new MemoryError('too_large', `data: the file is larger than ${LIMITS.importBytes} bytes`)
    await appendFile(join(upload.folder, 'file'), piece)
    return { upload: next }
  })

  post('/import', z.object({ upload: z.string() }), async ({ upload }) => {
    const { folder } = take(upload)
    const path = join(folder, 'file')
    try {
      return { report: await memory.importFrom(path) }
    } catch (error) {
      throw error instanceof MemoryError ? new MemoryError(error.code, error.message.replace(path, 'this file')) : error
    } finally {
      await remove(folder)
    }
  })

  post('/rebuild', nothing, () => memory.rebuild())
}
