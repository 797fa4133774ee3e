import { join } from 'node:path'
import Database from 'better-sqlite3'
import { scratchMemory, WORKSPACE } from './memory.js'

/** A closed store with these texts as `m0`, `m1` and so on, unmasked and indexed. Gives its folder. */
export async function storedUnderOlderRules(texts, prepare, workspace = WORKSPACE) {
  const memory = await scratchMemory()
  await memory.idle()
  await memory.record(
    { id: 'old', workspace },
    texts.map((_, at) => ({ id: `m${at}`, role: 'user', text: 'blank', time: 1e12 + at })),
  )
  const db = new Database(join(memory.dataDir, 'memory.db'))
  for (const [at, text] of texts.entries()) db.prepare('update entry set text = ? where id = ?').run(text, `m${at}`)
  await memory.rebuild()
  await prepare?.(memory)
  await memory.close()
  db.exec(`delete from state where name = 'secrets'`).close()
  return memory.dataDir
}
