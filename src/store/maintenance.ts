import type { Background } from '../runtime/background.ts'
import type { Db } from './db.ts'

/** What long work on the store needs. */
export interface Maintenance {
  db: Db
  background: Background
}
