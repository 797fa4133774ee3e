import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import type { Db } from './db.ts'

/**
 * Writes the file afresh, without its unused space. When SQLite moves rows between pages it may leave a copy there,
 * which `secure_delete` does not clear. A vacuum cannot be taken in steps, so it gets a thread of its own.
 */
export const vacuum = (db: Db): Promise<void> =>
  db.holdingWrites(async () => {
    const entry = createRequire(import.meta.url).resolve('#dist/vacuum.js')
    await once(new Worker(entry, { workerData: db.file, execArgv: [] }), 'exit')
  })
