import { invalid } from '../errors.ts'
import { message } from '../messages/message.ts'
import { type Db, identityOf } from '../store/db.ts'

/** Writing over the store would lose it, and merely closing a second handle on it would drop SQLite's locks. */
export function refuseOwnFile(db: Db, path: string): void {
  const identity = identityOf(path)
  if (identity && ['', '-wal', '-shm'].some((suffix) => identityOf(db.file + suffix) === identity)) {
    throw invalid(message('ownFile', { path }))
  }
}
