import { once } from 'node:events'
import { statfsSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import { type Db, explain } from './db.ts'

/**
 * Writes the file afresh, without its unused space. When SQLite moves rows between pages it may leave a copy there,
 * which `secure_delete` does not clear. A vacuum cannot be taken in steps, so it gets a thread of its own.
 */
export async function vacuum(db: Db): Promise<void> {
  // It would otherwise hold up every write until the log had filled the disk, at each retry.
  const { bavail, bsize } = statfsSync(db.file)
  if (bavail * bsize < statSync(db.file).size) throw explain({ code: 'ENOSPC' }, db.file)
  await db.holdingWrites(async () => {
    const entry = createRequire(import.meta.url).resolve('#dist/vacuum.js')
    await once(new Worker(entry, { workerData: db.file, execArgv: [] }), 'exit')
  })
}
