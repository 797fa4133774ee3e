// Remedies, guards, goals and the question form, in the real DSH.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { blocksIn, createHost, waitFor } from '../support/host.js'
import { wireText } from '../support/mock-model.js'
import { answerTo } from '../support/reader.js'

let host, web

beforeAll(async () => {
  host = await createHost()
  await host.install('web')
  web = await host.web()
})
afterAll(() => host?.close())

const shell = process.platform === 'win32' ? 'pwsh' : 'bash'
const call = (command) => ({ tool: shell, args: { command, description: 'Run it' } })
const program = (...commands) => ({
  tool: 'run_code',
  args: {
    description: 'Run it',
    code: commands.map((command) => `await tools.${shell}(${JSON.stringify(call(command).args)})`).join('\n'),
  },
})
const texts = async (query) => (await web.api.get('/recent', { limit: 200, ...query })).records.map(({ text }) => text)

/** A project whose check fails until its database has been started. */
function project(name) {
  const cwd = host.folder(name)
  const check = `if (!require('fs').existsSync('up')) throw new Error('connect ECONNREFUSED 127.0.0.1:' + (process.argv[2] ?? 5433))`
  writeFileSync(join(cwd, 'check.cjs'), check)
  writeFileSync(join(cwd, 'start-db.cjs'), `require('fs').writeFileSync('up', '')`)
  return cwd
}

async function cure(cwd, fields, ...replies) {
  const session = await web.newSession({ cwd, ...fields })
  await web.say(session, 'Run the check.', ...replies, 'The database had to be started first.')
  await expect.poll(() => texts({ session })).toContain('The database had to be started first.')
  rmSync(join(cwd, 'up'))
}

const CURE = ['node check.cjs', 'node start-db.cjs', 'node check.cjs']

test("one session's cure is in another's very next request, once, and a different error brings nothing", async () => {
  const cwd = project('remedy')
  await cure(cwd, {}, ...CURE.map(call))

  const session = await web.newSession({ cwd })
  await web.say(session, 'hello', call('node check.cjs 6379'), call('node check.cjs'), call('node check.cjs'), 'Done.')
  const steps = host.model.steps(session)
  expect(steps.map((step) => blocksIn(step, 'remedy').length)).toEqual([0, 0, 1, 1])
  expect(blocksIn(steps[2], 'remedy')[0]).toMatch(/node start-db\.cjs[^]*had to be started first/)
  for (const [at, step] of steps.slice(1).entries())
    expect(step.messages.slice(0, steps[at].messages.length)).toEqual(steps[at].messages)

  const kinds = async () => (await web.api.get('/turns', { session })).turns.map(({ blocks }) => blocks[0]?.kind)
  await expect.poll(kinds).toEqual(['remedy', 'band'])
})

test('what the command prints in the shell reaches the model, and is not stored though a pipe has cut it', async () => {
  const cwd = host.folder('printed')
  const bin = join(host.home, 'profiles/web/node_modules/dsh-memory-band/dist/bin.js')
  const note = ['add', 'Deploy only from Xylophagus.', '--data-dir', join(cwd, 'store'), '--json']
  const { record } = JSON.parse(execFileSync(process.execPath, [bin, ...note]))
  const session = await web.newSession({ cwd })
  await web.say(session, 'hello', call(`node "${bin}" read ${record.ref} --data-dir store | tail -n 1`), 'Read.')
  expect(JSON.stringify(host.model.steps(session)[1].messages.at(-1))).toContain('Xylophagus')
  await expect.poll(() => texts({ session })).toContain('Read.')
  expect((await texts({ session })).join()).not.toContain('Xylophagus')
})

test('an error gets its remedy though a pipe hid the exit code', async () => {
  const cwd = project('piped')
  await cure(cwd, {}, ...CURE.map(call))
  const session = await web.newSession({ cwd })
  await web.say(session, 'hello', call('node check.cjs 2>&1 | tail -20'), 'Done.')
  expect(blocksIn(host.model.steps(session)[1], 'remedy')).toEqual([expect.stringContaining('start-db')])
})

test('a subagent gets it too', async () => {
  const cwd = project('delegated')
  await cure(cwd, {}, ...CURE.map(call))
  const delegate = { tool: 'subagent', args: { description: 'x', prompt: 'Check.', run_in_background: false } }
  await web.say(await web.newSession({ cwd }), 'hello', delegate, call('node check.cjs'), 'It fails.', 'Done.')
  expect(blocksIn(host.model.steps().at(-2), 'remedy')).toEqual([expect.stringContaining('start-db')])
})

test('the commands of a run_code program give and get remedies', async () => {
  const cwd = project('code')
  await cure(cwd, { agentPreset: 'code' }, program(CURE[0]), program(CURE[1], CURE[2]))
  const session = await web.newSession({ cwd, agentPreset: 'code' })
  await web.say(session, 'hello', program(CURE[0]), 'Done.')
  expect(blocksIn(host.model.steps(session)[1], 'remedy')).toEqual([expect.stringContaining('node start-db.cjs')])
})

test('a ban that was said once stops its command in later sessions, subagents and programs, and no other', async () => {
  const cwd = host.folder('guarded')
  const site = host.folder('guarded/web')
  const scripts = { dev: 'echo x >> started', 'dev:check': 'echo x >> checked' }
  writeFileSync(join(site, 'package.json'), JSON.stringify({ scripts }))
  const facts = [
    { kind: 'rule', statement: 'Do not start the dev server.', quote: 'I run it myself', commands: ['npm run dev'] },
  ]
  host.model.answerReadings((messages) => answerTo(wireText(messages.at(-1)), { facts }))
  await web.say(await web.newSession({ cwd }), 'Never start the dev server, I run it myself.', 'Understood.')
  await web.say(await web.newSession({ cwd }), 'Add a footer.', 'Added.')
  await waitFor(async () => (await web.api.get('/project', { workspace: cwd })).lines.length > 0, 'the reading')

  const dev = 'cd web && npm run dev'
  const session = await web.newSession({ cwd })
  const harmless = ['cd web && npm run dev:check', 'echo "npm run dev" > echoed'].map(call)
  await web.say(session, 'Check the page.', ...harmless, call(dev), 'I will leave it.')
  expect(wireText(host.model.steps(session).at(-1).messages.at(-1))).toMatch(
    /^Error: [^]*Do not start the dev server.*I run it myself/,
  )
  const delegate = { tool: 'subagent', args: { description: 'x', prompt: 'Check.', run_in_background: false } }
  await web.say(session, 'Have it checked.', delegate, call(dev), 'It was stopped.', 'Done.')
  await web.say(await web.newSession({ cwd, agentPreset: 'code' }), 'Check it.', program(dev), 'Done.')
  expect(['web/checked', 'echoed', 'web/started'].map((name) => existsSync(join(cwd, name)))).toEqual([
    true,
    true,
    false,
  ])

  await web.say(session, 'Start it, this once.', call(dev), call(dev), 'Started.')
  expect(readFileSync(join(site, 'started'), 'utf8').trim()).toBe('x')
  const stops = async () =>
    (await web.api.get('/turns', { workspace: cwd })).turns.filter(({ blocks }) => blocks[0]?.kind === 'guard')
  await expect.poll(stops).toHaveLength(4)
  expect((await stops())[0].question.text).toContain(dev)
  expect((await texts({ workspace: cwd })).filter((text) => text.includes('I run it myself'))).toHaveLength(1)
})

test("a rule of the user's own can go to DSH's approval prompt", async () => {
  const cwd = host.folder('asked')
  await web.api.post('/add', { text: 'Never write the env file.', workspace: cwd, paths: ['.env'], asks: true })
  const events = new WebSocket(`${web.url.replace('http', 'ws')}/api/events.mux`)
  await once(events, 'open')
  const received = []
  events.addEventListener('message', ({ data }) => received.push(JSON.parse(data).payload))
  const session = await web.newSession({ cwd })
  const turn = web.say(session, 'Set it up.', call('echo A=1 > .env'))
  const asked = await waitFor(() => received.find((payload) => payload?.type === 'approval/requested'), 'the prompt')
  events.close()
  await Promise.all([expect(turn).rejects.toThrow(/aborted/), web.rpc('session.cancel', { sessionId: session })])
  expect([asked.reason, existsSync(join(cwd, '.env'))]).toEqual(['Never write the env file.', false])
})

test("a goal is stored as the user's words, and gets what a typed message would", async () => {
  const cwd = host.folder('goal')
  await web.api.post('/add', {
    text: 'The billing export must be in CSV with semicolons.',
    workspace: cwd,
    pinned: true,
  })
  const session = await web.newSession({ cwd })
  await web.command(session, '/goal Finish the billing export')
  const second = await waitFor(() => host.model.steps(session)[1], "the goal's second round")
  await web.command(session, '/goal clear')

  expect(blocksIn(second, 'standing')).toEqual([expect.stringContaining('semicolons')])
  await expect.poll(() => texts({ session, source: 'user' })).toEqual(['Finish the billing export'])
})

test("an answer in the question form is the user's words, with its question, and is recalled", async () => {
  const cwd = host.folder('form')
  const session = await web.newSession({ cwd })
  const events = new WebSocket(`${web.url.replace('http', 'ws')}/api/events.mux`)
  await once(events, 'open')
  events.addEventListener('message', ({ data }) => {
    const { rpcId, payload } = JSON.parse(data)
    if (payload?.type !== 'question/requested') return
    const answers = [{ id: 'broker', selected: [], custom: 'Use RabbitMQ, never Kafka' }]
    const result = { ok: true, value: { sessionId: session, answer: { answers } } }
    const body = JSON.stringify({ type: 'client-response', rpcId, result })
    void fetch(`${web.url}/api/respond`, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
  })
  const questions = [{ id: 'broker', question: 'Which message broker should the orders service use?' }]
  await web.say(session, 'Add a queue.', { tool: 'ask_user_question', args: { questions } }, 'Added.')
  events.close()

  const answer = `(${questions[0].question}) Use RabbitMQ, never Kafka`
  await expect.poll(() => texts({ session, source: 'user' })).toEqual([answer, 'Add a queue.'])
  const step = await web.say(await web.newSession({ cwd }), 'Which message broker do we use?')
  expect(blocksIn(step).join()).toContain(`user: ${answer}`)
})
