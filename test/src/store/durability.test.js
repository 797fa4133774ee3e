import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { MIGRATIONS } from '../../../src/store/migrations.ts'
import { openStore, storeFile } from '../../../src/store/open.ts'
import { seededRandom } from '../../support/corpus.js'
import { scratchDir, scratchMemory } from '../../support/memory.js'

const has = (command) => !spawnSync(command, ['--version']).error

function startWriter(args, prefix = []) {
  const [command, ...rest] = [...prefix, process.execPath, 'test/support/writer.js', ...args]
  const child = spawn(command, rest, { stdio: ['pipe', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  const next = async () => (await lines.next()).value
  const record = async (id) => {
    child.stdin.write(`${id}\n`)
    return JSON.parse(await next())
  }
  return { child, lines, next, record }
}

test('four processes that start together on an empty folder all open it', async () => {
  for (let round = 0; round < 3; round++) {
    const dataDir = join(scratchDir(), 'new')
    const writers = Array.from({ length: 4 }, () => startWriter([dataDir]))
    expect(await Promise.all(writers.map(({ next }) => next()))).toEqual(Array(4).fill('ready'))
  }
})

test(
  'four processes, killed at random 100 times, lose nothing that they acknowledged',
  { timeout: 600_000 },
  async () => {
    const dataDir = scratchDir()
    const random = seededRandom(3)
    const acknowledged = []
    async function writeAndDie(lane) {
      for (let life = 0; life < 25; life++) {
        const { child, lines, next } = startWriter([dataDir, `w${lane}x${life}`])
        acknowledged.push(await next())
        void sleep(random() * 150).then(() => child.kill('SIGKILL'))
        for await (const id of lines) acknowledged.push(id)
      }
    }
    await Promise.all([0, 1, 2, 3].map(writeAndDie))

    await (await scratchMemory({ dataDir })).idle()
    const db = new Database(storeFile(dataDir))
    const stored = new Set(db.prepare('select id from entry').pluck().all())
    expect(acknowledged.filter((id) => !stored.has(id))).toEqual([])
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
    expect(db.prepare(`select count(*) from speech_index('pad')`).pluck().get()).toBe(stored.size)
    db.close()
  },
)

test.runIf(has('prlimit'))('a full disk is reported, and writing goes on once there is room', async () => {
  const { child, next, record } = startWriter([scratchDir()])
  await next()
  execFileSync('prlimit', ['--pid', String(child.pid), '--fsize=1000:'])
  expect(await record('a')).toMatchObject({
    outcome: 'unavailable',
    problems: [{ cause: expect.stringContaining('full') }],
  })
  execFileSync('prlimit', ['--pid', String(child.pid), '--fsize=unlimited:'])
  expect(await record('a')).toEqual({ outcome: 'stored', problems: [] })
})

// Root ignores a file's mode unless it gives up that power.
const isRoot = process.getuid?.() === 0
test.runIf(!isRoot || has('setpriv'))(
  'a read-only store is reported, and writing goes on once it is writable',
  async () => {
    const first = await scratchMemory()
    await first.close()
    const files = ['', '-wal', '-shm'].map((suffix) => storeFile(first.dataDir) + suffix)
    chmodSync(files[0], 0o400)
    const { next, record } = startWriter([first.dataDir], isRoot ? ['setpriv', '--bounding-set=-dac_override'] : [])
    await next()
    expect(await record('a')).toMatchObject({
      outcome: 'unavailable',
      problems: [{ cause: expect.stringContaining('read-only') }],
    })
    for (const file of files) chmodSync(file, 0o600)
    await expect.poll(() => record('a')).toEqual({ outcome: 'stored', problems: [] })
  },
)

test.each(MIGRATIONS.map((_, at) => at))('a store of format %i opens', async (version) => {
  const dataDir = scratchDir()
  ;(await openStore(dataDir, MIGRATIONS.slice(0, version))).close()
  const memory = await scratchMemory({ dataDir })
  await memory.talk(['hello'])
  expect(await memory.texts()).toEqual(['hello'])
})

test('a migration that is killed midway leaves the store as it was', async () => {
  const first = await scratchMemory()
  await first.talk(['kept'])
  await first.close()
  const endless = `
    pragma cache_size = 1;
    delete from entry;
    create table filler as with recursive n (i) as (select 1 union all select i + 1 from n) select i from n where i < 50000 or i < 0`
  const script = `
    import { openStore } from './src/store/open.ts'
    import { MIGRATIONS } from './src/store/migrations.ts'
    await openStore(process.argv[1], [...MIGRATIONS, (db) => db.exec(process.argv[2])])`
  const child = spawn(process.execPath, [
    '--experimental-strip-types',
    '--input-type=module',
    '--eval',
    script,
    first.dataDir,
    endless,
  ])
  onTestFinished(() => void child.kill('SIGKILL'))
  await expect.poll(() => statSync(`${storeFile(first.dataDir)}-wal`).size).toBeGreaterThan(100_000)
  child.kill('SIGKILL')
  await once(child, 'exit')
  expect(await (await scratchMemory({ dataDir: first.dataDir })).texts()).toEqual(['kept'])
})

test("another program's database is refused and left untouched", async () => {
  const dataDir = scratchDir()
  new Database(storeFile(dataDir)).exec('create table theirs (x)').close()
  const bytes = readFileSync(storeFile(dataDir))
  await expect(openStore(dataDir)).rejects.toThrow("another program's")
  expect(readFileSync(storeFile(dataDir)).equals(bytes)).toBe(true)
})
