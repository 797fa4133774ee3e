import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { openMemory } from '../../dist/memory.js'

export const WORKSPACE = '/bench'

/** Runs `use(memory, dataDir)` on an empty store. */
export async function withMemory(config, use, open = openMemory) {
  const dataDir = mkdtempSync(join(tmpdir(), 'memory-bench-'))
  const memory = await open({ ...config, dataDir })
  try {
    return await use(memory, dataDir)
  } finally {
    await memory.close()
    rmSync(dataDir, { recursive: true })
  }
}

/** The baseline: FTS5 with Han characters in pairs, every word of the question ORed, and BM25. */
export function openPlainFts5({ dataDir }) {
  const db = new Database(join(dataDir, 'plain.db'))
  db.exec(
    `pragma journal_mode = wal; create virtual table message using fts5 (words, id unindexed, text unindexed, tokenize = porter)`,
  )
  const wordsOf = (text) =>
    text.replace(/\p{Script=Han}(?=(\p{Script=Han})?)/gu, ' $&$1 ').match(/[\p{L}\p{N}]+/gu) ?? []
  const insert = db.prepare('insert into message values (?, ?, ?)')
  const select = db.prepare('select id, text from message where message match ? order by rank limit 50')
  return {
    record: db.transaction((_, messages) =>
      messages.forEach(({ id, text }) => insert.run(wordsOf(text).join(' '), id, text)),
    ),
    recall: (question) => select.all(Array.from(new Set(wordsOf(question)), (word) => `"${word}"`).join(' OR ')),
    idle() {},
    close: () => db.close(),
  }
}

export async function millisecondsOf(work) {
  const started = performance.now()
  await work()
  return performance.now() - started
}

export async function timesOf(inputs, work) {
  const times = []
  for (const input of inputs) times.push(await millisecondsOf(() => work(input)))
  return times
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length
export const rounded = (value) => Number(value.toPrecision(3))
export const bytesIn = (folder) => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)
