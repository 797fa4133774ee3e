// Backfill, compaction and the /memory command, in the real DSH.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { openMemory } from '../../lib/memory.ts'
import { blocksIn, createHost, waitFor } from '../support/host.js'
import { filesHolding } from '../support/memory.js'
import { wireText } from '../support/mock-model.js'

const LONG_REPLY = 'The work is going well. '.repeat(100)
let host, web, memory, early, compactedEarly, damaged

const texts = async (query) => (await web.api.get('/recent', { limit: 200, ...query })).records.map(({ text }) => text)
const fork = async (sessionId) => (await web.rpc('session.fork', { sessionId })).sessionId

/** Restarts DSH, and waits until backfill has read a session that had changed. */
async function restart(changed) {
  await web.stop()
  const before = (await memory.backfilled())[changed]
  web = await host.web()
  await waitFor(async () => (await memory.backfilled())[changed] !== before, 'backfill to begin')
  await waitFor(async () => (await web.api.get('/health')).jobs.length === 0, 'backfill to end')
}

beforeAll(async () => {
  host = await createHost()
  web = await host.web()
  damaged = await web.newSession()
  await web.say(damaged, 'This log will be damaged.')
  early = await web.newSession()
  await web.say(early, 'Our mascot is called Pemberton.', 'A fine name.')
  await web.say(await fork(early), 'Draw him in the fork.', 'Drawn.')
  compactedEarly = await web.newSession({ cwd: host.folder('before') })
  for (const text of ['Port the parser to Rust.', 'Now the lexer.']) await web.say(compactedEarly, text, LONG_REPLY)
  await web.command(compactedEarly, '/compact')
  await web.stop()

  const log = readdirSync(host.home, { recursive: true }).find((path) => path.includes(damaged) && /\.jsonl/.test(path))
  const bytes = readFileSync(join(host.home, log))
  writeFileSync(join(host.home, log), bytes.fill(0x41, 2000, 2100))

  await host.install('web')
  memory = await openMemory({ dataDir: host.dataDir })
  await restart(compactedEarly)
})
afterAll(async () => {
  await memory?.close()
  await host?.close()
})

test('backfill takes earlier sessions once each, and reports the one that it cannot read', async () => {
  expect(await texts({ workspace: host.workspace })).toEqual([
    'Drawn.',
    'Draw him in the fork.',
    'A fine name.',
    'Our mascot is called Pemberton.',
  ])
  expect((await web.api.get('/health')).problems).toMatchObject([
    { kind: 'backfill', cause: expect.stringContaining(damaged) },
  ])
  const [session] = await memory.sessions({ workspace: host.folder('before') })
  expect(session.title).toBeTruthy()
  expect(session.compactions[0].asked[0].text).toBe('Port the parser to Rust.')
})

test('backfill adds nothing to what capture took', async () => {
  await web.say(early, 'He wears a scarf.', 'Noted, a scarf.')
  await expect.poll(() => texts({ session: early })).toHaveLength(4)
  const { records } = await memory.condition()
  await restart(early)
  expect((await memory.condition()).records).toBe(records)
})

test("after a compaction the user's words come back once, also across a restart, with standing notes and reminders", async () => {
  const cwd = host.folder('compaction')
  const session = await web.newSession({ cwd })
  await web.command(session, '/memory remember --slot rules Run the tests before saying done.')
  await web.say(
    session,
    'Rewrite the importer, and never touch the vendor folder.',
    { tool: 'glob', args: { pattern: '*' } },
    LONG_REPLY,
  )
  await web.say(session, 'Then run rm -rf build', LONG_REPLY)
  await web.say(session, 'go on', LONG_REPLY)
  expect((await web.command(session, '/compact')).kind).toBe('success')
  await expect.poll(async () => (await memory.sessions({ workspace: cwd }))[0].compactions).toHaveLength(1)
  await restart(session)

  await web.say(session, 'Again: rm -rf build')
  const step = await web.say(
    session,
    'And rm -rf dist',
    { tool: 'memory_band', args: { action: 'sessions', workspace: 'this' } },
    'ok',
  )
  expect(blocksIn(step, 'refill')).toEqual([expect.stringContaining('never touch the vendor folder')])
  expect(blocksIn(step, 'standing')).toEqual([expect.stringContaining('Run the tests')])
  expect(blocksIn(step, 'reminder')).toHaveLength(1)
  expect(wireText(host.model.steps(session).at(-1).messages.at(-1))).toMatch(
    /Compacted: [^]*asked \[\w+\]: Rewrite[^]*outcome[^]*glob ×1/,
  )
})

test("the first turn says that a workspace has no earlier work, under DSH's title for it", async () => {
  const cwd = host.folder('orientation')
  const { workspace } = await web.rpc('workspace.create', { path: cwd })
  await web.rpc('workspace.rename', { workspaceId: workspace.workspaceId, title: 'Lighthouse' })
  const band = async () => blocksIn(await web.say(await web.newSession({ cwd }), 'hello there'), 'band').join()
  expect(await band()).toContain('No earlier work is remembered')
  await expect.poll(async () => (await memory.workspaces()).map(({ label }) => label)).toContain('Lighthouse')
  expect(await band()).toContain('“Lighthouse”')
})

test('/memory shows the panel and status, and searches, remembers and forgets', async () => {
  const session = await web.newSession()
  const run = async (line) => (await web.command(session, `/memory ${line}`)).text
  expect(await run('')).toMatch(new RegExp(`${web.url}/dsh-memory-band/[^]*Records: \\d+`))
  const [, ref] = /\[(\w+)\]/.exec(await run('remember The vault is called Zanzibarite.'))
  expect(await run('search vault')).toContain('Zanzibarite')
  expect(await run(`forget ${ref}`)).toMatch(/^(?![^]*Zanzibarite)[^]*--yes/)
  await web.api.post('/mark', { ref, neverInject: true })
  expect(await run('search vault')).toBe('Nothing matches.')
  await web.api.post('/mark', { ref, neverInject: false })
  expect(await run('search vault')).toContain('Zanzibarite')
  expect(await run(`forget ${ref} --yes`)).toContain("DSH's own session log")
  expect(await run('search vault')).toBe('Nothing matches.')
  expect(await web.command(session, '/memory dance')).toMatchObject({ kind: 'error' })
})

test('off the record lasts through restart and backfill, and covers forks and subagents', async () => {
  const cwd = host.folder('private')
  const [session, other] = [await web.newSession({ cwd }), await web.newSession({ cwd })]
  await web.say(session, 'Said on the record.', 'Heard.')
  await expect.poll(() => texts({ workspace: cwd })).toHaveLength(2)
  await web.command(session, '/memory off')
  const delegate = {
    tool: 'subagent',
    args: { description: 'x', prompt: 'Study Xylophagus.', run_in_background: false },
  }
  await web.say(session, 'The merger target is Xylophagus.', delegate, 'Xylophagus studied.', 'Xylophagus it is.')
  const child = await fork(session)
  await web.say(child, 'More on Xylophagus.')
  await web.say(other, 'Another session speaks.', 'Heard too.')
  await restart(session)

  await web.say(session, 'Still about Xylophagus.')
  await web.command(session, '/memory on')
  await web.say(session, 'Back on the record.', 'Welcome.')
  await web.say(child, 'The fork still says Xylophagus.')
  await restart(session)

  expect(await texts({ workspace: cwd, source: 'user' })).toEqual([
    'Back on the record.',
    'Another session speaks.',
    'Said on the record.',
  ])
  expect(filesHolding(host.dataDir, 'Xylophag')).toEqual([])
})

test('what is forgotten stays so through an old backup, a restart and backfill', async () => {
  const session = await web.newSession({ cwd: host.folder('forgetting') })
  await web.say(session, 'The informant is Quetzalcoatlus.')
  await expect.poll(() => memory.search('Quetzalcoatlus')).toHaveLength(1)
  const { path } = await memory.exportTo(join(host.root, 'old.backup.gz'))
  await web.api.post('/forget', { id: (await memory.search('Quetzalcoatlus'))[0].ref })
  await memory.importFrom(path)
  await restart(session)

  expect(await texts({ session })).toEqual(['ok'])
  expect(filesHolding(host.dataDir, 'Quetzalcoatl')).toEqual([])
})
