// The thread that `scrub.ts` starts.
import { workerData } from 'node:worker_threads'
import Database from 'better-sqlite3'
import { WRITER_PRAGMAS } from './pragmas.ts'
import type { ThreadJob } from './scrub.ts'

const { file, work } = workerData as ThreadJob
const connection = new Database(file, { fileMustExist: true, timeout: 5000 })
try {
  // The copy is as large as the store, so it is not held in memory. SQLite deletes its file.
  connection.exec(`${WRITER_PRAGMAS}; pragma temp_store = file`)
  if (work === 'vacuum') connection.exec('vacuum')
  connection.exec('pragma busy_timeout = 500; pragma wal_checkpoint(truncate)')
} catch (error) {
  // An error of SQLite's own class would reach the other thread without its message.
  throw Object.assign(new Error((error as Error).message), { code: (error as { code?: string }).code })
} finally {
  connection.close()
}
