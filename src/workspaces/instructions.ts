// The instruction files that DSH would load for a workspace, as they are on the disk now.
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Db } from '../store/db.ts'
import { type Place, topOf } from './places.ts'

export const SHARED_FILE = 'AGENTS.md'

const PROJECT_FILES = [SHARED_FILE, 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md']
const MOST_BYTES = 256 * 1024

export interface InstructionFile {
  path: string
  text: string
}

function read(path: string): InstructionFile[] {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size <= MOST_BYTES ? [{ path, text: readFileSync(path, 'utf8') }] : []
  } catch {
    // Most are absent, and DSH cannot load one that cannot be read either.
    return []
  }
}

interface Access {
  db: Db
  config: { dshHome?: string }
}

export function instructionFiles({ db, config }: Access, place: Place): InstructionFile[] {
  const folder = topOf(db, place)
  const own = folder === undefined ? [] : PROJECT_FILES.map((name) => join(folder, name))
  return [...own, ...(config.dshHome ? [join(config.dshHome, SHARED_FILE)] : [])].flatMap(read)
}

export const instructionText = (access: Access, place: Place): string =>
  instructionFiles(access, place)
    .map(({ text }) => text)
    .join('\n')
