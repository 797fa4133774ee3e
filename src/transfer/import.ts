import { existsSync, openSync, readSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { newContext } from '../blocks/context.ts'
import { standingOf } from '../blocks/standing.ts'
import { hasCode, MemoryError, messageOf } from '../errors.ts'
import { LIMITS } from '../limits.ts'
import { getState, setState } from '../store/settings.ts'
import type { ImportReport } from '../views.ts'
import { backupImporter, jsonLinesImporter } from './backup.ts'
import { cardImporter } from './card.ts'
import { sizeOf, withFile } from '../files.ts'
import { memrawImporter } from './memraw.ts'
import { refuseOwnFile } from './own-files.ts'
import { emptyReport } from './report.ts'
import type { ImportAccess, Importer, Source } from './source.ts'

/** The first that accepts a file takes it. */
const IMPORTERS: Importer[] = [memrawImporter, backupImporter, cardImporter, jsonLinesImporter]

const CARD = 'memory-card.json'
const HEAD_BYTES = 4096

/** A folder stands for the file in it that can be imported. */
function fileAt(path: string): string {
  if (!existsSync(path)) throw new MemoryError('not_found', 'there is no such file')
  const file = statSync(path).isDirectory() ? ['raw.db', CARD].map((name) => join(path, name)).find(existsSync) : path
  if (!file) throw new Error(`the folder holds neither raw.db nor ${CARD}`)
  if (!statSync(file).isFile()) throw new Error('it is not a regular file')
  return file
}

async function importSource(access: ImportAccess, source: Source): Promise<ImportReport> {
  if (sizeOf(source.descriptor) > LIMITS.importBytes)
    throw new MemoryError('too_large', `it is larger than ${LIMITS.importBytes} bytes`)
  const bytes = Buffer.alloc(HEAD_BYTES)
  const head = bytes.toString('latin1', 0, readSync(source.descriptor, bytes, 0, HEAD_BYTES, 0))
  if (/^(?:\xef\xbb\xbf)?\s*\[/.test(head))
    throw new Error('it is a JSON array; write one row on each line, with no brackets or commas between')
  const importer = IMPORTERS.find((candidate) => candidate.accepts(head, source.path ?? ''))!
  const report = emptyReport(importer.kind)
  await importer.run(access, source, report)

  const { overflow } = standingOf(newContext(access, { now: Date.now(), timeZone: 'UTC' }))
  if (overflow.length > 0)
    report.advice.push(`These standing or pinned notes do not fit their budget: ${overflow.join(', ')}.`)
  access.background.problems.clear('card')
  return report
}

function causeOf(error: unknown): string {
  const { code = '' } = error as NodeJS.ErrnoException
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8 text; save it as UTF-8 and try again'
  if (code.startsWith('Z_')) return `it is damaged or cut short (${messageOf(error)})`
  return messageOf(error).replace('maximum buffer reached', 'a line is too long')
}

async function explained(name: string, work: () => Promise<ImportReport>): Promise<ImportReport> {
  try {
    return await work()
  } catch (error) {
    if (hasCode(error, 'busy', 'unavailable')) throw error
    const code = error instanceof MemoryError ? error.code : 'invalid'
    throw new MemoryError(code, `Cannot import ${name}: ${causeOf(error)}`, { cause: error })
  }
}

export const importUpload = (access: ImportAccess, descriptor: number): Promise<ImportReport> =>
  explained('this file', () => importSource(access, { descriptor }))

export const importPath = (access: ImportAccess, given: string): Promise<ImportReport> =>
  explained(resolve(given), () => {
    const path = fileAt(resolve(given))
    refuseOwnFile(access.db, path)
    return withFile(openSync(path, 'r'), (descriptor) => importSource(access, { descriptor, path }))
  })

/** Takes in, once, the card that dsh-memory-band 0.2 left in the data folder. The file stays as it is. */
export async function importWaitingCard(access: ImportAccess): Promise<void> {
  const { db, config } = access
  const path = join(config.dataDir, CARD)
  if (!existsSync(path) || getState(db, 'card')) return
  const report = await importPath(access, path)
  await db.write(() => setState(db, 'card', report))
}
