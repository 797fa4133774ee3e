import { statSync } from 'node:fs'
import { MemoryError } from '../../errors.ts'
import type { Core } from '../core.ts'

function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false })
  return stats && `${stats.dev} ${stats.ino}`
}

/** Writing over the store would lose it, and merely closing a second handle on it would drop SQLite's locks. */
export function refuseOwnFile({ db }: Core, path: string): void {
  const identity = identityOf(path)
  if (identity && ['', '-wal', '-shm'].some((suffix) => identityOf(db.file + suffix) === identity)) {
    throw new MemoryError('invalid', `${path} is the open store itself`)
  }
}
