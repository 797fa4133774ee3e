import { join } from 'node:path'
import { MemoryError } from '../errors/error.ts'
import { createFolderForOwner, createForOwner } from '../runtime/files.ts'
import { message } from '../errors/message.ts'
import { Db, explain } from './db.ts'
import { type Migration, MIGRATIONS } from './migrations.ts'

/** "DSMB" */
const APPLICATION_ID = 0x44534d42

export const storeFile = (dataDir: string): string => join(dataDir, 'memory.db')

/** Opens the store, creating or upgrading it. A damaged, newer or foreign file is refused and left as it is. */
export async function openStore(dataDir: string, migrations = MIGRATIONS): Promise<Db> {
  const file = storeFile(dataDir)
  let db: Db | undefined
  try {
    createFolderForOwner(dataDir)
    // SQLite gives its side files the main file's mode.
    createForOwner(file)
    db = new Db(file)
    await prepare(db, migrations)
    db.identifySideFiles()
    return db
  } catch (error) {
    db?.close()
    throw explain(error, file)
  }
}

async function prepare(db: Db, migrations: Migration[]): Promise<void> {
  const version = await db.whenUnlocked(() => checkedVersion(db, migrations.length))
  // A write touches many pages and changes little of each, so small ones are cheaper.
  await db.whenUnlocked(() =>
    db.exec(`
      pragma page_size = 2048;
      pragma journal_mode = wal;
      pragma synchronous = normal;
      pragma journal_size_limit = 20000000`),
  )
  if (version === migrations.length) return
  await db.writeUnsynced(() => {
    // Read again under the lock: another process may have migrated meanwhile.
    for (const migrate of migrations.slice(checkedVersion(db, migrations.length))) migrate(db)
    db.exec(`pragma application_id = ${APPLICATION_ID}; pragma user_version = ${migrations.length}`)
  })
}

function checkedVersion(db: Db, latest: number): number {
  const { version, application, tables } = db.get<{ version: number; application: number; tables: number }>(
    `select user_version as version, application_id as application, (select count(*) from sqlite_schema) as tables
     from pragma_user_version, pragma_application_id`,
  )!
  if (application !== APPLICATION_ID && tables > 0) {
    throw new MemoryError('unavailable', message('foreignStore', { file: db.file }))
  }
  if (version > latest) {
    throw new MemoryError('unavailable', message('newerStore', { file: db.file, version }))
  }
  return version
}

/** A connection that sees the store as it is now, whatever is written later. */
export function openSnapshot(db: Db): Db {
  const snapshot = new Db(db.file, { readonly: true, timeout: 1000 })
  snapshot.exec('begin; select count(*) from state')
  return snapshot
}
