// One process scrubs a store at a time. The lock is SQLite's, on an empty file, so it ends with its process.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Database from 'better-sqlite3'
import { createForOwner } from '../runtime/files.ts'

const lockBeside = (store: string): string => join(dirname(store), 'scrub.lock')

/** Gives the way to release it, or undefined while another has it. */
export function tryScrubLock(store: string): (() => void) | undefined {
  createForOwner(lockBeside(store))
  const connection = new Database(lockBeside(store), { timeout: 0 })
  try {
    connection.exec('pragma journal_mode = memory; begin exclusive')
    return () => connection.close()
  } catch (error) {
    connection.close()
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined
    throw error
  }
}

export function isBeingScrubbed(store: string): boolean {
  if (!existsSync(lockBeside(store))) return false
  const release = tryScrubLock(store)
  release?.()
  return !release
}
