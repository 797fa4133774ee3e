// Upgrades a copy of a store that an earlier release wrote, while taking turns on it, and kills the upgrade on the way.
// Usage: node test/bench/upgrade.js DATA_DIR [KILLS]
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { openMemory } from '../../dist/memory.js'
import { millisecondsOf, percentile, rounded } from './harness.js'

const [source, kills = '0'] = process.argv.slice(2)
const dataDir = mkdtempSync(join(tmpdir(), 'memory-bench-'))
cpSync(source, dataDir, { recursive: true })

function inspect() {
  const db = new Database(join(dataDir, 'memory.db'))
  const count = (sql) => db.prepare(sql).pluck().get()
  const found = {
    entries: count('select count(*) from entry'),
    chars: count('select sum(length(text)) from entry'),
    indexed: count('select (select count(*) from speech_index) + (select count(*) from tool_index)'),
    workspace: count('select path from workspace'),
    questions: db.prepare(`select substr(text, 1, 200) from entry where source = 'user' limit 200`).pluck().all(),
  }
  db.close()
  return found
}

const { workspace, questions, ...before } = inspect()
for (let life = 0; life < Number(kills); life++) {
  const child = spawn(process.execPath, ['dist/bin.js', '--data-dir', dataDir, 'search', 'anything', '--json'], {
    stdio: 'ignore',
  })
  const exited = once(child, 'exit')
  await sleep(150 + 40 * life)
  child.kill('SIGKILL')
  await exited
}

let memory
const open = await millisecondsOf(async () => (memory = await openMemory({ dataDir })))
const turn = (at) =>
  millisecondsOf(() =>
    memory.prepareTurn({
      session: { id: 'now', workspace },
      question: questions[at % questions.length],
      context: { messageIds: [], shown: '' },
    }),
  )
const during = []
const seconds =
  (await millisecondsOf(async () => {
    do {
      during.push(await turn(during.length))
      await sleep(1000)
    } while ((await memory.condition()).jobs.length > 0)
  })) / 1000
const after = []
while (after.length < questions.length) after.push(await turn(after.length))
await memory.close()

const { entries, chars, indexed } = inspect()
rmSync(dataDir, { recursive: true })
const spread = (times) => [0.5, 0.95, 1].map((share) => rounded(percentile(times, share))).join(' / ')
console.table({
  'open, ms': rounded(open),
  'deriving afresh, s': rounded(seconds),
  'a first turn meanwhile, p50 / p95 / worst ms': spread(during),
  'the same afterwards': spread(after),
  'entries, characters and indexed entries lost': [
    before.entries - entries,
    before.chars - chars,
    entries - indexed,
  ].join(', '),
})
