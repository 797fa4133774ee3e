// Pauses, forgetting and a deleted store, in the real DSH.
import { existsSync, rmSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { blocksIn, createHost, waitFor } from '../support/host.js'
import { filesHolding } from '../support/memory.js'
import { wireText } from '../support/mock-model.js'

let host, web

const texts = async (query) => (await web.api.get('/recent', { limit: 200, ...query })).records.map(({ text }) => text)

async function restart(config) {
  await web?.stop()
  host.configure('web', { config })
  web = await host.web()
}

/** Says something with capture off, so that only backfill can store it. */
async function sayUnseen(cwd, ...exchange) {
  await restart({ autoCapture: false })
  const session = await web.newSession({ cwd })
  await web.say(session, ...exchange)
  return session
}

beforeAll(async () => {
  host = await createHost()
  await host.install('web')
  await restart({})
  await web.say(await web.newSession(), 'Fix the footer on the checkout page.', 'The footer is fixed.')
})
afterAll(() => host?.close())

test('a session that backfill first meets during a pause is stored once the pause is over', async () => {
  const cwd = host.folder('paused')
  const older = await sayUnseen(cwd, 'Our mascot is called Pemberton，小名团子。', 'Pemberton is a fine name.')
  const session = await web.newSession({ cwd })
  await web.command(session, '/memory off workspace')
  await web.say(session, 'The merger target is Xylophagus.', 'Xylophagus it is.')
  // Backfill goes from old to new, so this session shows that it has passed the others.
  await web.say(await web.newSession(), 'Said last.')

  await restart({})
  await expect.poll(texts).toContain('Said last.')
  expect(await texts({ workspace: cwd })).toEqual([])
  await web.command(await web.newSession({ cwd }), '/memory on workspace')
  await restart({})

  await expect.poll(() => texts({ session: older })).toHaveLength(2)
  expect(blocksIn(await web.say(await web.newSession({ cwd }), 'What is our mascot called?')).join()).toContain('团子')
  expect(filesHolding(host.dataDir, 'Xylophag')).toEqual([])
})

test("a forgotten session takes its subagent's answer with it", async () => {
  const cwd = host.folder('delegated')
  const session = await web.newSession({ cwd })
  const delegate = { tool: 'subagent', args: { description: 'x', prompt: 'Find the buyer.', run_in_background: false } }
  await web.say(session, 'Delegate the search.', delegate, 'Our buyer is Zanzibarine.', 'It says Zanzibarine.')
  await expect.poll(() => texts({ session })).toContain('It says Zanzibarine.')

  expect((await web.api.post('/forget/preview', { session })).count).toBe((await texts({ workspace: cwd })).length)
  await web.api.post('/forget', { session })
  expect(filesHolding(host.dataDir, 'anzibarine')).toEqual([])
})

test('what run_code gets from memory is never stored, by capture or by backfill, and its other work is', async () => {
  const cwd = host.folder('code')
  const { record } = await web.api.post('/add', { text: 'The informant is Quetzalcoatlus，代号饕餮。' })
  const session = await web.newSession({ cwd, agentPreset: 'code' })
  const run = async (code) => {
    await web.say(session, 'go on', { tool: 'run_code', args: { code, description: 'Run it' } }, 'Done.')
    return wireText(
      host.model
        .steps(session)
        .at(-1)
        .messages.findLast(({ role }) => role === 'tool'),
    )
  }
  for (const code of [
    `return await tools.memory_band({ action: 'recall', query: 'informant' })`,
    `console.log(await tools['memory' + '_band']({ action: 'read', ref: '${record.ref}' }))`,
  ])
    expect(await run(code)).toContain('Quetzalcoatlus')
  await run(`return 'sum ' + 6 * 7`)

  // A call that computes the tool's name is stored before it is known to use it, but its result is not.
  const onlyTheSum = ['sum 42', '6 * 7', "'memory' + '_band'"].map((part) => expect.stringContaining(part))
  await expect.poll(async () => (await texts({ session }))[1]).toContain('sum 42')
  expect(await texts({ session, source: 'tool' })).toEqual(onlyTheSum)

  await web.api.post('/forget', { id: record.ref })
  await sayUnseen(cwd, 'Said after the programs.')
  await restart({})
  await expect.poll(texts).toContain('Said after the programs.')
  expect(await texts({ session, source: 'tool' })).toEqual(onlyTheSum)
  expect(filesHolding(host.dataDir, 'uetzalcoatl')).toEqual([])
})

/** The second message is sent in a pause while the agent is busy, and the third is answered after one. */
async function talkAroundPauses(session, ...calls) {
  const send = (text) =>
    web.rpc('session.prompt', { sessionId: session, mode: 'queue', content: [{ type: 'text', text }] })
  const ended = async (turns) => (await web.events(session)).filter(({ type }) => type === 'turn/end').length === turns
  const delegate = {
    tool: 'subagent',
    args: { description: 'x', prompt: 'Look up Wolframite.', run_in_background: false },
  }
  async function whileBusy() {
    await web.command(session, '/memory off')
    await send('The target is Wolframite.')
    await web.command(session, '/memory on')
    return 'It is built.'
  }
  host.model.script(whileBusy, delegate, 'Wolframite is a mine.', ...calls, 'Wolframite it is.')
  await send('Build it.')
  await waitFor(() => ended(2), 'both turns')
  await web.command(session, '/memory off')
  await web.say(
    session,
    'Raise the bid for Wolframite.',
    async () => (await web.command(session, '/memory on'), 'Wolframite gets more.'),
  )
  await web.say(session, 'Ship it.', 'It is shipped.')
}

test.each([
  ['capture', {}, [{ tool: 'memory_band', args: { action: 'remember', text: 'Wolframite is the target.' } }]],
  ['backfill', { autoCapture: false }, []],
])('%s keeps out the whole turn of a message that was sent in a pause', async (name, config, calls) => {
  await restart(config)
  const cwd = host.folder(name)
  await talkAroundPauses(await web.newSession({ cwd }), ...calls)
  await web.say(await web.newSession(), `Said after the ${name}.`)
  await restart({})
  await expect.poll(texts).toContain(`Said after the ${name}.`)
  expect(await texts({ workspace: cwd })).toEqual(['It is shipped.', 'Ship it.', 'It is built.', 'Build it.'])
  await web.stop()
  expect(filesHolding(host.dataDir, 'Wolframite')).toEqual([])
})

test('after a damaged store is moved away, backfill brings nothing back that was off the record, forgotten or hidden', async () => {
  await restart({})
  const cwd = host.folder('damaged')
  const session = await web.newSession({ cwd })
  for (const text of ['The courier is Quillon.', 'The diagnosis is lupus.', 'My manager Dana is leaving.'])
    await web.say(session, text)
  const paused = await web.newSession({ cwd })
  await web.command(paused, '/memory off')
  await web.say(paused, 'The offer from Globex came.')
  const idOf = async (q) => (await web.api.get('/search', { q })).records[0].id
  await web.api.post('/forget', { id: await idOf('lupus') })
  await web.api.post('/mark', { ref: await idOf('Dana'), neverInject: true })
  await web.say(await web.newSession(), 'Said before the damage.')
  await web.stop()
  truncateSync(join(host.dataDir, 'memory.db'), 6000)
  await restart({})
  expect((await web.api.get('/health')).cause).toContain('damaged')
  await web.stop()
  rmSync(join(host.dataDir, 'memory.db'))

  await restart({})
  await expect.poll(texts, { timeout: 30_000 }).toContain('Said before the damage.')
  const given = blocksIn(await web.say(await web.newSession({ cwd }), 'continue')).join()
  expect(given).toMatch(/^(?![^]*(?:lupus|Dana|Globex))[^]*Quillon/)
  expect(['lupus', 'Globex'].flatMap((word) => filesHolding(host.dataDir, word))).toEqual([])
  expect((await web.api.get('/sessions/recording', { id: paused })).recording).toBe('session')
})

// Windows lets nobody delete an open database.
test.skipIf(process.platform === 'win32')('what is remembered after the data folder was deleted is kept', async () => {
  await restart({ backfill: false })
  const session = await web.newSession()
  await web.say(session, 'Said before.', 'Heard before.')
  await expect.poll(texts).toContain('Heard before.')
  // The plugin may still be writing there.
  rmSync(host.dataDir, { recursive: true, maxRetries: 5 })

  expect(await web.command(session, '/memory remember The vault is in Basel.')).toMatchObject({ kind: 'success' })
  expect(existsSync(join(host.dataDir, 'memory.db'))).toBe(true)
  await web.say(session, '仓库在宁波。', '好的，仓库在宁波。')
  await expect.poll(texts).toHaveLength(3)

  await restart({ backfill: false })
  expect(await texts()).toEqual(['好的，仓库在宁波。', '仓库在宁波。', 'The vault is in Basel.'])
})
