// Whatever happens to the memory, DSH boots and its turns go on.
import { mkdirSync, readFileSync, rmSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { openMemory } from '../../lib/memory.ts'
import { blocksIn, createHost } from '../support/host.js'
import { filesHolding } from '../support/memory.js'

let host, web

const health = () => web.api.get('/health')
const found = async (q) => (await web.api.get('/search', { q })).records?.length
const storeFile = () => join(host.dataDir, 'memory.db')

beforeAll(async () => {
  host = await createHost()
  await host.install('web')
})
afterEach(async () => {
  await web.stop()
  rmSync(host.dataDir, { recursive: true, force: true })
})
afterAll(() => host?.close())

/** Without backfill, so that only capture can have stored a message. */
async function boot(config, cwd) {
  host.configure('web', { config: { backfill: false, ...config } })
  web = await host.web(cwd)
  return web.newSession()
}

test('under a write lock of 10 s the turn runs with its memory, health says why, and the turn is stored afterwards', async () => {
  const session = await boot()
  await web.api.post('/add', { text: 'The mascot is called Pemberton.' })
  const other = new Database(storeFile())
  other.exec('begin immediate')
  const held = sleep(10_000)

  const step = await web.say(session, 'What is the mascot called? Ask Wolfram.')
  expect(blocksIn(step).join()).toContain('Pemberton')
  await expect.poll(health).toMatchObject({ status: 'degraded', cause: expect.stringContaining('locked') })
  await held
  expect(await found('Wolfram')).toBe(0)

  other.exec('commit').close()
  await expect.poll(() => found('Wolfram')).toBe(1)
  await expect.poll(health).toMatchObject({ status: 'ok' })
})

test('a turn is there after the process is killed, from another directory', async () => {
  const session = await boot()
  await web.say(session, 'Survive this, Bartholomew.')
  await expect.poll(() => found('Bartholomew')).toBe(1)
  await web.stop('SIGKILL')
  await boot({}, host.folder('elsewhere'))
  expect(await found('Bartholomew')).toBe(1)
})

test.each([
  ['newer', /newer dsh-memory-band.*Upgrade/, (file) => new Database(file).exec('pragma user_version = 99').close()],
  ['truncated', /damaged.*import a backup/, (file) => truncateSync(file, 6000)],
])(
  'a %s store is left untouched, with one message, and turns arrive once it is moved away',
  async (_, advice, spoil) => {
    await (await openMemory({ dataDir: host.dataDir })).close()
    spoil(storeFile())
    const bytes = readFileSync(storeFile())

    const session = await boot()
    await web.say(session, 'Said to Marmaduke meanwhile.')
    expect((await health()).problems).toMatchObject([
      { kind: expect.any(String), cause: expect.stringMatching(advice) },
    ])
    expect(web.output()).toMatch(advice)
    expect(readFileSync(storeFile()).equals(bytes)).toBe(true)

    rmSync(storeFile())
    await expect.poll(() => found('Marmaduke')).toBe(1)
  },
)

test('with a store that cannot be opened, the tool fails alone', async () => {
  mkdirSync(storeFile(), { recursive: true })
  const session = await boot()
  await web.say(session, 'search', { tool: 'memory_band', args: { action: 'recall', query: 'x' } }, 'Never mind.')
  expect(JSON.stringify(host.model.steps(session).at(-1).messages.at(-1))).toContain('cannot be opened')
})

test('an invalid config pauses the memory and names the key', async () => {
  const session = await boot({ autoCapture: 'no' })
  await web.say(session, 'Not to be kept.')
  expect((await health()).problems).toMatchObject([{ kind: 'config', cause: expect.stringContaining('autoCapture') }])
})

test('a password is masked when the assistant repeats it after a restart', async () => {
  const session = await boot()
  await web.say(session, '数据库密码是Fake9horse!battery，别告诉别人')
  await web.stop()
  await boot()
  await web.say(session, 'connect', 'Connected with Fake9horse!battery just now.')
  await expect.poll(() => found('Connected')).toBeGreaterThan(1)
  expect(filesHolding(host.dataDir, 'Fake9horse')).toEqual([])
})
