import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createFolderForOwner, OWNER_ONLY, replaceFile } from '../../src/runtime/files.ts'

/** The secret that admits a request, made on first use. It is read each time, so deleting the file revokes it. */
export async function tokenOf(dataDir: string): Promise<string> {
  const file = join(dataDir, 'token')
  const stored = existsSync(file) ? (await readFile(file, 'utf8')).trim() : ''
  if (stored !== '') return stored
  const token = randomBytes(24).toString('base64url')
  createFolderForOwner(dataDir)
  replaceFile(file, token, OWNER_ONLY)
  return token
}
