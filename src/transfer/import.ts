import { existsSync, openSync, readSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { overflowIn } from '../blocks/overflow.ts'
import { invalid, isOutOfReach, MemoryError, messageOf, reasonOf } from '../errors/error.ts'
import { type Message, message } from '../errors/message.ts'
import { LIMITS } from '../model/limits.ts'
import { withFile } from '../runtime/files.ts'
import { meansDamage } from '../store/db.ts'
import { getState, setState } from '../store/settings.ts'
import { backupImporter, jsonLinesImporter } from './backup.ts'
import { cardImporter } from './card.ts'
import { memrawImporter } from './memraw.ts'
import { refuseOwnFile } from './own-files.ts'
import { emptyReport, remark } from './report.ts'
import type { ImportReport } from './results.ts'
import { firstCharacterOf, type ImportAccess, type Importer, requireAtMost, type Source } from './source.ts'

/** The first that accepts a file takes it. */
const IMPORTERS: Importer[] = [memrawImporter, backupImporter, cardImporter, jsonLinesImporter]

type Options = Pick<ImportAccess, 'isOwn'>

const CARD = 'memory-card.json'
const HEAD_BYTES = 4096

/** A folder stands for the file in it that can be imported. */
function fileAt(path: string): string {
  if (!existsSync(path)) throw new MemoryError('not_found', message('noFile'))
  const file = statSync(path).isDirectory() ? ['raw.db', CARD].map((name) => join(path, name)).find(existsSync) : path
  if (!file) throw invalid(message('emptyFolder'))
  if (!statSync(file).isFile()) throw invalid(message('notFile'))
  return file
}

async function importSource(access: ImportAccess, source: Source): Promise<ImportReport> {
  requireAtMost(source.descriptor, LIMITS.importBytes)
  const bytes = Buffer.alloc(HEAD_BYTES)
  const head = bytes.toString('latin1', 0, readSync(source.descriptor, bytes, 0, HEAD_BYTES, 0))
  if (firstCharacterOf(head) === '[') throw invalid(message('jsonArray'))
  const importer = IMPORTERS.find((candidate) => candidate.accepts(head, source.path ?? ''))
  if (!importer) throw invalid(message('unknownKind'))
  const report = emptyReport(importer.kind)
  await importer.run(access, source, report)

  const overflow = overflowIn(access)
  if (overflow.length > 0) remark(report, message('overflow', { refs: overflow.join(', ') }))
  access.background.problems.clear('card')
  return report
}

function faultOf(error: unknown): Message {
  const { code = '' } = error as NodeJS.ErrnoException
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return message('notUtf8')
  if (code.startsWith('Z_') || meansDamage(code)) return message('badArchive', { detail: messageOf(error) })
  return messageOf(error) === 'maximum buffer reached' ? message('longLine') : reasonOf(error)
}

async function explained(path: string | undefined, work: () => Promise<ImportReport>): Promise<ImportReport> {
  try {
    return await work()
  } catch (error) {
    if (isOutOfReach(error)) throw error
    const code = error instanceof MemoryError ? error.code : 'invalid'
    const fault = faultOf(error)
    const reason = path ? message('cannotImport', { path, fault }) : message('cannotImportUpload', { fault })
    throw new MemoryError(code, reason, { cause: error })
  }
}

export const importUpload = (access: ImportAccess, descriptor: number, options: Options): Promise<ImportReport> =>
  explained(undefined, () => importSource({ ...access, ...options }, { descriptor }))

export const importPath = (access: ImportAccess, given: string, options?: Options): Promise<ImportReport> =>
  explained(resolve(given), () => {
    const path = fileAt(resolve(given))
    refuseOwnFile(access.db, path)
    return withFile(openSync(path, 'r'), (descriptor) => importSource({ ...access, ...options }, { descriptor, path }))
  })

/** Takes in, once, the card that dsh-memory-band 0.2 left in the data folder. The file stays as it is. */
export async function importWaitingCard(access: ImportAccess): Promise<void> {
  const { db, config } = access
  const path = join(config.dataDir, CARD)
  if (!existsSync(path) || getState(db, 'card')) return
  const report = await importPath(access, path)
  await db.write(() => setState(db, 'card', report))
}
