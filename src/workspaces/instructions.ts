// The instruction files that DSH would load for a workspace, as they are on the disk now.
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { SHARED_FILE } from '../model/product.ts'
import type { Db } from '../store/db.ts'
import { hashOf } from '../store/ids.ts'
import { fingerprint } from '../text/fold.ts'
import { linesOfInstructions } from '../text/instructions.ts'
import { type Place, topOf } from './places.ts'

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

/** A contradiction names a line by its `id`, which lasts for as long as the line stays as it is. */
export const instructionLines = (files: InstructionFile[]): { id: string; path: string; text: string }[] =>
  files.flatMap(({ path, text: written }) =>
    linesOfInstructions(written).map((text) => ({ id: hashOf(fingerprint(text)), path, text })),
  )
