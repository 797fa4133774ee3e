// The scrub that an erasure owes, and its long work on the files, which has a thread of its own.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, statfsSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { MemoryError } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import type { Db } from './db.ts'
import { getState, setState } from './settings.ts'

export interface OwedScrub {
  /** Tells this erasure from one that comes while it is being scrubbed. */
  id: string
  /** The file has been written afresh, and only the log is left. */
  merged: boolean
}

export const owedScrub = (db: Db): OwedScrub | undefined => getState(db, 'scrub')

/** Call with the deletion, so that a crash cannot skip the scrub. */
export function requestScrub(db: Db): void {
  const id = randomUUID()
  setState(db, 'scrub', { id, merged: false } satisfies OwedScrub)
  setState(db, 'last erasure', id)
}

/** It changes whenever any text is erased. */
export const lastErasure = (db: Db): string | undefined => getState(db, 'last erasure')

/** Where SQLite puts its temporary files. */
function temporaryFolder(): string {
  const { SQLITE_TMPDIR, TMPDIR } = process.env
  const folders = process.platform === 'win32' ? [] : [SQLITE_TMPDIR, TMPDIR, '/var/tmp', '/usr/tmp']
  return folders.find((folder) => folder && existsSync(folder)) ?? tmpdir()
}

/** A vacuum makes one copy in the log and one in the temporary folder. Throws, naming the place that lacks room. */
export function requireRoomToVacuum(db: Db): void {
  const copy = db.value<number>(
    'select (page_count - freelist_count) * page_size from pragma_page_count, pragma_freelist_count, pragma_page_size',
  )!
  for (const folders of Map.groupBy([dirname(db.file), temporaryFolder()], (folder) => statSync(folder).dev).values()) {
    const { bavail, bsize } = statfsSync(folders[0]!)
    const megabytes = Math.ceil((folders.length * copy) / 1e6)
    if (bavail * bsize < folders.length * copy)
      throw new MemoryError('unavailable', message('noRoomToScrub', { folder: folders[0]!, megabytes }))
  }
}

export interface ThreadJob {
  file: string
  work: 'vacuum' | 'checkpoint'
}

function onThread(db: Db, work: ThreadJob['work']): Promise<void> {
  return db.holdingWrites(async () => {
    const entry = createRequire(import.meta.url).resolve('#dist/vacuum.js')
    await once(new Worker(entry, { workerData: { file: db.file, work } satisfies ThreadJob, execArgv: [] }), 'exit')
  })
}

/**
 * Writes the file afresh, without its unused space. When SQLite moves rows between pages it may leave a copy there,
 * which `secure_delete` does not clear.
 */
export const vacuum = (db: Db): Promise<void> => onThread(db, 'vacuum')

/** Moves the log into the main file, and so clears it of old pages. False while another connection still reads them. */
export async function emptyLog(db: Db): Promise<boolean> {
  if (db.hasLongLog) await onThread(db, 'checkpoint')
  return !db.hasLongLog && db.truncateLog()
}
