import { existsSync } from 'node:fs'
import { open, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { hasCode, MemoryError, messageOf } from '../../errors.ts'
import * as inputs from '../../inputs.ts'
import { LIMITS } from '../../limits.ts'
import { getState, setState } from '../../store/settings.ts'
import type { ImportReport } from '../../views.ts'
import type { Core } from '../core.ts'
import { standing } from '../turn/standing.ts'
import { adviceOnConfig, cardRows } from './card.ts'
import { readRows } from './lines.ts'
import { importMemraw } from './memraw.ts'
import { mergeRows } from './merge.ts'
import { refuseOwnFile } from './own-files.ts'
import { emptyReport } from './report.ts'

const CARD = 'memory-card.json'
const HEAD_BYTES = 4096

/** A folder stands for the file in it that can be imported. */
async function fileAt(path: string): Promise<string> {
  if (!existsSync(path)) throw new MemoryError('not_found', 'there is no such file')
  if (!(await stat(path)).isDirectory()) return path
  const file = ['raw.db', CARD].map((name) => join(path, name)).find((candidate) => existsSync(candidate))
  if (!file) throw new Error(`the folder holds neither raw.db nor ${CARD}`)
  return file
}

async function kindOf(path: string): Promise<ImportReport['kind']> {
  const stats = await stat(path)
  if (!stats.isFile()) throw new Error('it is not a regular file')
  if (stats.size > LIMITS.importBytes)
    throw new MemoryError('too_large', `it is larger than ${LIMITS.importBytes} bytes`)
  const file = await open(path)
  const { buffer } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close())
  const head = buffer.toString('latin1')
  if (head.startsWith('SQLite format 3')) return 'memraw'
  if (head.startsWith('\x1f\x8b')) return 'backup'
  return /"records"\s*:/.test(head) || (/\.json$/i.test(path) && !/"type"\s*:/.test(head)) ? 'memory-card' : 'jsonl'
}

async function importFile(core: Core, path: string): Promise<ImportReport> {
  refuseOwnFile(core, path)
  const kind = await kindOf(path)
  if (kind === 'memraw') return importMemraw(core, path)
  const report = emptyReport(kind)
  if (kind === 'memory-card') {
    const rows = await cardRows(path, report)
    await mergeRows(core, rows, rows.length, report)
    return { ...report, advice: await adviceOnConfig(path, core.config) }
  }
  let total = 0
  for await (const _ of readRows(path, kind === 'backup')) total++
  await mergeRows(core, readRows(path, kind === 'backup'), total, report)
  return report
}

function causeOf(error: unknown): string {
  const { code = '' } = error as NodeJS.ErrnoException
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8 text; save it as UTF-8 and try again'
  if (code.startsWith('Z_')) return `it is damaged or cut short (${messageOf(error)})`
  return messageOf(error).replace('maximum buffer reached', 'a line is too long')
}

export async function importFrom(core: Core, source: string): Promise<ImportReport> {
  const path = resolve(inputs.parse(inputs.name, source))
  try {
    const report = await importFile(core, await fileAt(path))
    const { overflow } = standing(core)
    if (overflow.length > 0)
      report.advice.push(`These standing or pinned notes do not fit their budget: ${overflow.join(', ')}.`)
    core.background.clear('card')
    return report
  } catch (error) {
    if (hasCode(error, 'busy', 'unavailable')) throw error
    const code = error instanceof MemoryError ? error.code : 'invalid'
    throw new MemoryError(code, `Cannot import ${path}: ${causeOf(error)}`, { cause: error })
  }
}

/** Takes in, once, the card that dsh-memory-band 0.2 left in the data folder. The file stays as it is. */
export async function importWaitingCard(core: Core): Promise<void> {
  const path = join(core.config.dataDir, CARD)
  if (!existsSync(path) || getState(core.db, 'card')) return
  const report = await importFrom(core, path)
  await core.db.write(() => setState(core.db, 'card', report))
}
