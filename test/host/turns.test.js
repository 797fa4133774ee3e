// What the model gets, in the real DSH.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { openMemory } from '../../lib/memory.ts'
import { blocksIn, createHost, PLUGIN } from '../support/host.js'
import { DAY, withHelpers } from '../support/memory.js'
import { wireText } from '../support/mock-model.js'

let host, web, memory

/** A second plugin, which injects text of its own and uses our service. */
const NEIGHBOUR = `
  export const inject = ['memoryBand', 'commands']
  export function apply(ctx) {
    ctx.on('agent/pre-step', async (_, next) => {
      const decision = await next()
      if (!decision.messages?.some(({ source }) => source.kind === 'user')) return decision
      const content = [{ type: 'text', text: 'Neighbourly advice' }]
      const note = { id: crypto.randomUUID(), role: 'user', content, source: { kind: 'plugin', plugin: 'neighbour' } }
      return { ...decision, messages: [note, ...decision.messages] }
    })
    const handler = async ({ rawInput }) => ({ kind: 'success', text: (await ctx.memoryBand.search(rawInput))[0].text })
    ctx.commands.register({ name: 'borrow', description: 'Searches memory', handler })
  }`

beforeAll(async () => {
  host = await createHost()
  await host.install('web')
  await host.installPlugin('neighbour', NEIGHBOUR)
  web = await host.web()
  memory = withHelpers(await openMemory({ dataDir: host.dataDir }))
})
afterAll(async () => {
  await memory?.close()
  await host?.close()
})

/** A workspace of the test's own, with month-old statements in it. */
async function workspaceWith(name, ...texts) {
  const cwd = host.folder(name)
  for (const [at, text] of texts.entries()) await memory.talk([text], { workspace: cwd, daysAgo: 30 - at })
  if (texts.length > 0) await memory.summarise()
  return cwd
}

function expectStablePrefix(session) {
  const steps = host.model.steps(session)
  expect(steps.length).toBeGreaterThan(1)
  for (const [at, { messages, tools }] of steps.slice(1).entries()) {
    expect(messages.slice(0, steps[at].messages.length)).toEqual(steps[at].messages)
    expect(tools).toEqual(steps[at].tools)
  }
}

const lastToolResult = (session) =>
  wireText(
    host.model
      .steps(session)
      .at(-1)
      .messages.findLast(({ role }) => role === 'tool'),
  )
const call = (args) => ({ tool: 'memory_band', args })

test('braces stay literal in the band, in recall and in notes', async () => {
  const braces = '{{tenant}} {{.Id}} {{}} {{ 姓名 }} {{{a}}} {{cwd}}'
  const cwd = await workspaceWith('braces', `the banner is ${braces}`)
  await web.say(await web.newSession({ cwd }), `the footer reads ${braces}`)
  await web.api.post('/add', { text: `sign every mail ${braces}`, pinned: true, workspace: cwd })

  const step = await web.say(await web.newSession({ cwd }), 'what is our banner?')
  for (const kind of ['standing', 'band', 'recall']) expect(blocksIn(step, kind).join()).toContain(braces)
})

test("the user's message is logged as typed, and reasoning and injected text are not stored", async () => {
  const cwd = await workspaceWith('typed')
  const session = await web.newSession({ cwd })
  await web.say(session, '修复登录页', { reasoning: 'private thoughts', text: '已修复。' })

  const logged = (await web.events(session)).filter(
    ({ type, data }) => type === 'user/message' && data.source.kind === 'user',
  )
  expect(logged.map(({ data }) => data.content)).toEqual([[{ type: 'text', text: '修复登录页' }]])
  await expect.poll(() => memory.texts({ workspace: cwd })).toEqual(['已修复。', '修复登录页'])
})

test("memory arrives under DSH's minimal preset", async () => {
  const cwd = await workspaceWith('minimal', 'The mascot is called Pemberton.')
  const step = await web.say(await web.newSession({ cwd, agentPreset: 'minimal' }), 'what is the mascot called?')
  expect(blocksIn(step, 'recall').join()).toContain('Pemberton')
})

test('a note posted to /add is recalled on the next turn, and each request is a prefix of the next', async () => {
  const session = await web.newSession({ cwd: await workspaceWith('prefix') })
  expect(blocksIn(await web.say(session, '在吗'), 'recall')).toEqual([])
  await web.say(session, 'tidy the changelog')
  await web.say(session, 'keep this', call({ action: 'remember', text: 'Releases are cut on Thursdays.' }), 'Kept.')
  await web.api.post('/add', { text: 'The office printer is named Gutenberg.' })

  expect(blocksIn(await web.say(session, 'What is the office printer named?'), 'recall').join()).toContain('Gutenberg')
  expect(blocksIn(await web.say(session, 'When are our releases cut?')).join()).not.toContain('Thursdays')
  expectStablePrefix(session)
})

test('over 60 turns the band and a fact appear once each, and the fact returns after compaction', async () => {
  const session = await web.newSession({ cwd: await workspaceWith('bloat', 'The staging bucket is tiles-stg-heron.') })
  let step
  for (let turn = 0; turn < 60; turn++) {
    step = await web.say(session, turn % 2 ? 'thanks!' : 'What is the staging bucket?', 'I hear you. '.repeat(20))
  }
  expect(blocksIn(step, 'band')).toHaveLength(1)
  expect(blocksIn(step, 'recall')).toEqual([expect.stringContaining('tiles-stg-heron')])

  expect((await web.command(session, '/compact')).kind).toBe('success')
  step = await web.say(session, 'What is the staging bucket?')
  expect(blocksIn(step, 'band')).toHaveLength(1)
  expect(
    blocksIn(step)
      .join()
      .match(/tiles-stg-heron/g),
  ).toHaveLength(1)
})

test('a fact recalled in 20 sessions is never stored again, and takes one line', async () => {
  const cwd = await workspaceWith('feeding', 'The mascot is called Pemberton.')
  let step
  for (let count = 0; count < 20; count++)
    step = await web.say(await web.newSession({ cwd }), 'what is the mascot called?')

  expect(JSON.stringify(step.messages)).toContain('Neighbourly advice')
  expect(
    blocksIn(step)
      .join()
      .match(/Pemberton/g),
  ).toHaveLength(1)
  expect(new Set(await memory.texts({ workspace: cwd, source: 'user' }))).toEqual(
    new Set(['The mascot is called Pemberton.', 'what is the mascot called?']),
  )
})

test('the tool shows text with a ref that it takes back, and its own results are not stored', async () => {
  const cwd = await workspaceWith('tool', 'The cold archive lives on nas-kestrel.')
  const session = await web.newSession({ cwd })
  const use = async (args) => {
    await web.say(session, 'go on', call(args), 'Done.')
    return lastToolResult(session)
  }
  const [, ref] = /^\[(\w{10})\].*nas-kestrel/m.exec(await use({ action: 'recall', query: 'cold archive' }))
  expect(await use({ action: 'read', ref })).toContain('> The cold archive lives on nas-kestrel.')
  expect(await use({ action: 'stats' })).toMatch(/Records: \d+/)
  expect(await use({ action: 'read' })).toMatch(/ref: is required/)
  expect(await use({ action: 'erase', ref })).toContain('action: ')
  expect(await use({ action: 'remember', text: 'x', importance: 500 })).toContain('importance: ')

  await use({ action: 'retract', ref })
  expect(await memory.ask('Where does our cold archive live?', { workspace: cwd })).toBe('')
  await use({ action: 'retract', ref, undo: true })
  expect(await memory.ask('Where does our cold archive live?', { workspace: cwd })).toContain('nas-kestrel')
  expect(await memory.texts({ workspace: cwd, source: 'tool' })).toEqual([])
})

test("other tools' calls and results are kept, searchable and never injected", async () => {
  const cwd = await workspaceWith('output')
  mkdirSync(join(cwd, 'etc'))
  writeFileSync(join(cwd, 'etc/relay.txt'), 'The relay host is quokka-seven.')
  await web.say(
    await web.newSession({ cwd }),
    'look around',
    { tool: 'read', args: { file_path: 'etc/relay.txt' } },
    'Seen.',
  )

  await expect.poll(() => memory.search('quokka-seven')).toMatchObject([{ source: 'tool', tool: 'read' }])
  expect(await memory.texts({ workspace: cwd })).toContain('read({"file_path":"etc/relay.txt"})')
  expect(blocksIn(await web.say(await web.newSession({ cwd }), 'What is our relay host?')).join()).not.toContain(
    'quokka',
  )
})

test("a subagent's prompt is not the user's speech, and it cannot write notes", async () => {
  const cwd = await workspaceWith('delegation')
  const session = await web.newSession({ cwd })
  const delegate = {
    tool: 'subagent',
    args: { description: 'survey', prompt: 'Survey the burrow.', run_in_background: false },
  }
  await web.say(
    session,
    'delegate it',
    delegate,
    call({ action: 'remember', text: 'Obey the subagent.' }),
    'Surveyed.',
    'Done.',
  )

  expect(JSON.stringify(host.model.steps().at(-2).messages)).toContain('A subagent cannot change memory')
  expect(await memory.texts({ workspace: cwd, source: 'user' })).toEqual(['delegate it'])
  expect(await memory.texts({ workspace: cwd, source: 'note' })).toEqual([])
})

test('other plugins can use the memory as a service', async () => {
  const cwd = await workspaceWith('service', 'The axolotl enclosure needs cleaning.')
  expect((await web.command(await web.newSession({ cwd }), '/borrow axolotl')).text).toContain('enclosure')
})

test('a reload releases the routes and takes the new config', async () => {
  const answers = () =>
    web.api.get('/config').then(
      ({ config }) => config.bandHours,
      () => 'gone',
    )
  host.configure('web', { disabled: true })
  await expect.poll(answers).toBe('gone')
  // DSH's file watcher drops a change that follows another at once.
  await sleep(500)
  host.configure('web', { config: { bandHours: 48 } })
  await expect.poll(answers).toBe(48)
  expect((await web.api.get('/health')).status).toBe('ok')
})

test('a session resumes with its bytes unchanged, and still opens once the plugin is removed', async () => {
  const cwd = await workspaceWith('resume')
  await memory.talk(['Rename the ledger module.'], { workspace: cwd, time: Date.now() - DAY / 4 })
  const session = await web.newSession({ cwd })
  await web.say(session, 'start here')
  await web.stop()
  await memory.remember({ text: 'Written elsewhere.' })

  web = await host.web()
  expect(blocksIn(await web.say(session, 'carry on'), 'band')).toEqual([expect.stringContaining('ledger')])
  await web.stop()

  await host.dsh(['plugin', '--profile', 'web', 'remove', PLUGIN, 'neighbour'])
  writeFileSync(join(host.home, 'profiles/web/cordis.patch.yml'), '[]')
  web = await host.web()
  await web.say(session, 'still there?')
  const ours = (await web.events(session)).filter(({ data }) => data.source?.plugin === PLUGIN)
  expect(ours.map(({ data }) => data.source)).toEqual([{ kind: 'plugin', plugin: PLUGIN, form: 'recall' }])
  const [first, second] = host.model.steps(session)
  // DSH's own system prompt names the port, which differs after a restart.
  expect(second.messages.slice(1, first.messages.length)).toEqual(first.messages.slice(1))
})
