// An erasure's scrub, among other connections and short of room.
import * as fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tryScrubLock } from '../../../src/store/scrub-lock.ts'
import { scratchCli } from '../../support/cli.js'
import { filesHolding, scratchDir, scratchMemory } from '../../support/memory.js'

vi.mock('node:fs', async (original) => {
  const real = await original()
  return { ...real, statfsSync: vi.fn(real.statfsSync) }
})

function connect({ dataDir }) {
  const connection = new Database(join(dataDir, 'memory.db'))
  onTestFinished(() => connection.close())
  return connection
}

test('a reader delays the scrub without copies piling up, the command fails, and an idle process finishes it', async () => {
  const memory = await scratchMemory()
  await memory.talk(Array.from({ length: 20 }, (_, at) => `Line ${at} of the log. `.repeat(10_000)))
  const ids = await memory.talk(['The buyer is Zanzibarine.', 'The supplier is Vandelay.'])
  await memory.idle()
  const reader = connect(memory).exec('begin; select count(*) from entry')
  for (const id of ids) {
    const { status, stdout } = scratchCli().run('forget', id, '--yes', '--data-dir', memory.dataDir)
    expect([status, stdout]).toEqual([1, expect.stringContaining('another process has finished reading')])
  }
  const sizeOf = (name) => fs.statSync(join(memory.dataDir, name)).size
  expect(sizeOf('memory.db-wal')).toBeLessThan(sizeOf('memory.db') / 10)
  expect((await memory.condition()).jobs).toMatchObject([{ name: 'scrub' }])

  reader.exec('commit')
  await expect.poll(async () => (await memory.condition()).jobs, { timeout: 30_000 }).toEqual([])
  expect(filesHolding(memory.dataDir, 'Zanzibarine')).toEqual([])
}, 60_000)

test("a write waits for another's scrub past the usual limit, while turns go on and nothing is amiss", async () => {
  const memory = await scratchMemory()
  await memory.talk(['The courier is Quillon.'])
  await memory.idle()
  const release = tryScrubLock(join(memory.dataDir, 'memory.db'))
  const other = connect(memory).exec('begin immediate')
  const writing = memory.remember({ text: 'Written meanwhile.' })
  await sleep(5500)
  expect([(await memory.turn('Who is the courier?')).all, (await memory.condition()).problems]).toEqual([
    expect.stringContaining('Quillon'),
    [],
  ])
  other.exec('commit')
  release()
  expect((await writing).record.text).toBe('Written meanwhile.')
}, 30_000)

test.runIf(process.platform === 'linux').each([
  ["the store's", (memory) => memory.dataDir, scratchDir, 1.3],
  ['the temporary', (_, temporary) => temporary, () => '/dev/shm', 0.5],
])('too little room in %s folder is named, and delays the scrub but not the deletion', async (_, short, make, room) => {
  const memory = await scratchMemory()
  const temporary = make()
  const [id] = await memory.talk(['The buyer is Zanzibarine.'])
  await memory.idle()
  vi.stubEnv('SQLITE_TMPDIR', temporary)
  const { bytes } = await memory.stats()
  fs.statfsSync.mockImplementation((folder) => ({
    bsize: 1,
    bavail: folder === short(memory, temporary) ? room * bytes : 1e12,
  }))
  onTestFinished(() => (vi.unstubAllEnvs(), fs.statfsSync.mockReset()))
  expect([(await memory.forget({ id })).scrubbed, await memory.texts()]).toEqual([false, []])
  expect((await memory.condition()).problems[0].cause).toContain(`free in ${short(memory, temporary)}.`)
})

test("writes that wait for another's scrub land in order, so a message does not overtake a pause", async () => {
  const memory = await scratchMemory()
  await memory.idle()
  const release = tryScrubLock(join(memory.dataDir, 'memory.db'))
  const other = connect(memory).exec('begin immediate')
  const writes = []
  for (let at = 0; at < 8; at++) {
    const session = { id: `s${at}`, workspace: '/work/shop' }
    writes.push(memory.setRecording({ session, on: false }))
    await sleep(30)
    writes.push(memory.record(session, [{ id: `m${at}`, role: 'user', text: 'Private.' }]))
  }
  other.exec('commit')
  release()
  await Promise.all(writes)
  expect(await memory.texts()).toEqual([])
})
