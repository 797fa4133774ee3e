// Reading and the brief, in the real DSH with no config.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { blocksIn, createHost } from '../support/host.js'
import { wireText } from '../support/mock-model.js'
import { answerTo } from '../support/reader.js'

const SERVER = { kind: 'rule', statement: 'Leave starting the dev server to the user.', quote: 'who told you to start' }
const REVERSED = {
  kind: 'rule',
  statement: 'Start the dev server after each change.',
  quote: 'do start it yourself',
  replaces: ['Leave starting'],
}
const SCRIPT = { facts: [SERVER, REVERSED], handover: { done: 'Worked on the page.', open: 'Its footer.' } }
const asScripted = (messages) => answerTo(wireText(messages.at(-1)), SCRIPT)

let host, web

beforeAll(async () => {
  host = await createHost()
  await host.install('web')
  await host.install('headless')
  host.model.answerReadings(asScripted)
  web = await host.web()
})
afterAll(() => host?.close())

const open = async (cwd, text = 'Rename the cart module.', ...replies) => {
  const session = await web.newSession({ cwd })
  return { session, step: await web.say(session, text, ...replies) }
}
const rulesIn = async (workspace) =>
  (await web.api.get('/project', { workspace })).lines.flatMap(({ kind, text }) => (kind === 'rule' ? text : []))
const status = () => web.api.get('/facts/status')
const health = () => web.api.get('/health')

test('a rule said as a complaint reaches later sessions and subagents, a reversal replaces it, and no turn waits', async () => {
  const cwd = host.folder('complaint')
  await open(cwd, 'who told you to start the dev server??', 'Sorry, I have stopped it.')
  expect(host.model.readings()).toEqual([])

  // The next session opens at once, and its turn ends while the model is still reading the last.
  const held = Promise.withResolvers()
  host.model.answerReadings((messages) => held.promise.then(() => asScripted(messages)))
  const next = await open(cwd)
  expect(blocksIn(next.step)).toEqual([expect.stringContaining('user: who told you')])
  await expect
    .poll(() => host.model.readings())
    .toMatchObject([{ model: next.step.model, thinking: { type: 'disabled' } }])
  expect(host.model.readings()[0].tools).toBeUndefined()
  held.resolve()
  await expect.poll(() => rulesIn(cwd)).toEqual([SERVER.statement])
  expect(blocksIn(await web.say(next.session, 'And the basket too.'), 'brief')).toEqual([
    expect.stringContaining(SERVER.statement),
  ])

  const delegate = { tool: 'subagent', args: { description: 'x', prompt: 'Look.', run_in_background: false } }
  const later = await open(cwd, 'Tidy the footer.', delegate, 'Looked.', 'It is tidy.')
  expect(blocksIn(later.step).join()).toMatch(/rule: Leave starting[^]*Left open: Its footer/)
  expect(blocksIn(host.model.steps().at(-2))).toEqual([expect.stringContaining(SERVER.statement)])

  await web.say(later.session, 'changed my mind, do start it yourself after each change', 'I will.')
  const last = await open(cwd)
  await expect.poll(() => rulesIn(cwd)).toEqual([REVERSED.statement])
  expect(blocksIn(await web.say(last.session, 'Go on with the basket.'), 'brief').at(-1)).toContain(REVERSED.statement)
  expect(blocksIn((await open(cwd)).step, 'brief')[0].match(/rule: .*/g)).toEqual([`rule: ${REVERSED.statement}`])
  expect(await health()).toMatchObject({ status: 'ok', resolved: [] })
})

test("refusals cost nothing and are a problem until a call succeeds, and the provider's own count is what is spent", async () => {
  const cwd = host.folder('refused')
  await expect.poll(async () => (await status()).waiting).toBe(1)
  const before = (await status()).tokensInAll
  const fails = async (reply, cause) => {
    host.model.answerReadings(reply)
    await web.api.post('/facts/retry', {})
    await expect.poll(async () => (await health()).cause).toMatch(cause)
    return (await status()).tokensInAll - before
  }
  host.model.answerReadings({ status: 401, text: 'Your key is invalid' })
  await open(cwd, 'Add a footer.', 'I added it.')
  await open(cwd)
  await expect.poll(async () => (await health()).cause).toMatch(/deepseek.*Your key is invalid/)
  expect(await fails({ status: 402, text: 'Insufficient Balance' }, /Insufficient Balance/)).toBe(0)
  const usage = {
    prompt_tokens: 1000,
    prompt_cache_hit_tokens: 600,
    completion_tokens: 3600,
    completion_tokens_details: { reasoning_tokens: 3500 },
  }
  expect(await fails({ text: '{"facts":[', finish: 'length', usage }, /output limit/)).toBe(4600)

  host.model.answerReadings(asScripted)
  await web.api.post('/facts/retry', {})
  await expect.poll(async () => (await health()).status).toBe('ok')
})

test('a rule that an instruction file has word for word is not injected again', async () => {
  const cwd = host.folder('instructed')
  writeFileSync(join(cwd, 'AGENTS.md'), '## Never\n\n- Skip the tests.\n')
  writeFileSync(join(cwd, 'CLAUDE.md'), '- Indent with tabs.\n')
  for (const text of ['Indent with tabs.', 'Sign every commit.'])
    await web.api.post('/add', { text, slot: 'rules', workspace: cwd })
  const { step } = await open(cwd)
  expect(
    blocksIn(step)
      .join()
      .match(/tabs|Sign/g),
  ).toEqual(['Sign'])
})

test('short headless runs are read by those that follow', async () => {
  await web.stop()
  await host.headless('who told you to start the dev server??', 'Sorry, I have stopped it.')
  await host.headless('Rename the cart module.', 'It is renamed.')
  expect(blocksIn(await host.headless('Tidy the footer.'), 'brief')).toEqual([
    expect.stringContaining(SERVER.statement),
  ])
})
