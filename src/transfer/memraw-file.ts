// Opens dsh-memraw's raw.db, after checking what lies beside it.
import { createHash } from 'node:crypto'
import { existsSync, readSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { z } from 'zod'
import { invalid, reasonOf } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { parse } from '../errors/validation.ts'
import { LIMITS } from '../model/limits.ts'
import { chunksOf } from '../runtime/files.ts'
import { logBytesOf } from '../store/db.ts'
import { MemrawFile } from '../store/memraw.ts'
import { remark } from './report.ts'
import type { ImportReport } from './results.ts'
import { requireAtMost, type Source } from './source.ts'

/** The two bytes of SQLite's header that are 2 in a database with a write-ahead log, and otherwise 1. */
const JOURNAL_BYTES = { start: 18, end: 20 }

const manifestSchema = z.object({ format: z.literal('dsh-memraw-backup'), dbSha256: z.string() })

/** Whether it has a manifest. Throws if it does not match that. */
async function checkManifest({ descriptor, path }: Source): Promise<boolean> {
  const manifestPath = path && join(dirname(path), 'manifest.json')
  if (!manifestPath || !existsSync(manifestPath)) return false
  const manifest = parse(manifestSchema, JSON.parse(new TextDecoder().decode(await readFile(manifestPath))))
  const hash = createHash('sha256')
  await pipeline(chunksOf(descriptor), hash)
  if (hash.digest('hex') !== manifest.dbSha256) throw invalid(message('badChecksum'))
  return true
}

function lacksLog({ descriptor, path }: Source): boolean {
  const journal = Buffer.alloc(1)
  readSync(descriptor, journal, 0, 1, JOURNAL_BYTES.start)
  return journal[0] === 2 && !(path && logBytesOf(path) > 0)
}

/** SQLite opens bytes in memory only as a database without a log. */
async function bytesOf(descriptor: number): Promise<Buffer> {
  requireAtMost(descriptor, LIMITS.uploadedDatabaseBytes, 'largeUpload')
  return (await buffer(chunksOf(descriptor))).fill(1, JOURNAL_BYTES.start, JOURNAL_BYTES.end)
}

export async function openMemraw(source: Source, report: ImportReport): Promise<MemrawFile> {
  const mayBePartial = !(await checkManifest(source)) && lacksLog(source)
  if (mayBePartial) remark(report, message('missingLog'))
  const database = source.path ?? (await bytesOf(source.descriptor))
  try {
    return new MemrawFile(database)
  } catch (error) {
    throw mayBePartial ? invalid(message('all', { faults: [reasonOf(error), message('missingLog')] }), error) : error
  }
}
