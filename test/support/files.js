import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchDir } from './memory.js'

export const backUp = async (memory, format) => (await memory.exportTo(join(scratchDir(), 'out'), { format })).path

export function scratchFile(name, text) {
  const path = join(scratchDir(), name)
  writeFileSync(path, text)
  return path
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')
