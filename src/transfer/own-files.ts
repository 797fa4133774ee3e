import { invalid } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { type Db, identityOf, sideFilesOf } from '../store/db.ts'

/** Writing over the store would lose it, and merely closing a second handle on it would drop SQLite's locks. */
export function refuseOwnFile(db: Db, path: string): void {
  const identity = identityOf(path)
  if (identity && [db.file, ...sideFilesOf(db.file)].some((own) => identityOf(own) === identity)) {
    throw invalid(message('ownFile', { path }))
  }
}
