// Rules and facts, in the real DSH.
import { afterAll, beforeAll, expect, test } from 'vitest'
import { blocksIn, createHost } from '../support/host.js'
import { wireText } from '../support/mock-model.js'

let host, web

beforeAll(async () => {
  host = await createHost()
  await host.install('web')
  web = await host.web()
})
afterAll(() => host?.close())

const opening = async (cwd) => web.say(await web.newSession({ cwd }), 'Rename the cart module.')
const suggestions = async (workspace) => (await web.api.get('/suggestions', { workspace })).suggestions
const extractions = () =>
  host.model.asides().filter(({ messages }) => wireText(messages[0]).includes('long-term memory'))

test('a rule said in passing reaches a later session; once kept it is standing, and once dismissed it is gone', async () => {
  const cwd = host.folder('passing')
  await web.say(await web.newSession({ cwd }), 'Fix the login form. This repo uses pnpm. Never add comments.')
  await expect.poll(() => suggestions(cwd)).toHaveLength(2)
  expect(blocksIn(await opening(cwd), 'rules')[0]).toMatch(/uses pnpm.*Never add comments/)

  for (const { id, text } of await suggestions(cwd))
    await web.api.post(text.includes('pnpm') ? '/suggestions/keep' : '/suggestions/dismiss', { id })
  const step = await opening(cwd)
  expect(blocksIn(step, 'standing')[0]).toMatch(/\(rule; user's note\) This repo uses pnpm/)
  expect(blocksIn(step, 'rules')).toEqual([])
})

test('the model keeps a rule by the ref in its reminder, and a subagent is given it', async () => {
  const cwd = host.folder('kept')
  const keep = (messages) => {
    const [, ref] = /cites \["(\w+)"\]/.exec(messages.map(wireText).join())
    return { tool: 'memory_band', args: { action: 'remember', text: 'Always use uv.', slot: 'rules', cites: [ref] } }
  }
  await web.say(await web.newSession({ cwd }), 'Always use uv. Never commit to trunk.', keep, 'Kept.')

  const delegate = { tool: 'subagent', args: { description: 'x', prompt: 'Look.', run_in_background: false } }
  await web.say(await web.newSession({ cwd }), 'hello', delegate, 'Looked.', 'Done.')
  expect(blocksIn(host.model.steps().at(-2))).toEqual([
    expect.stringContaining("(rule; assistant's note) Always use uv."),
  ])
})

test("no model is called until facts is set, and then DSH's own is, without thinking or tools", async () => {
  const cwd = host.folder('facts')
  await web.say(await web.newSession({ cwd }), 'Which one should we take?', 'I went with Valkey, for its licence.')
  expect(extractions()).toEqual([])

  host.model.answerAsides((messages) => {
    const source = wireText(messages.at(-1))
      .split('\n')
      .find((line) => line.includes('Valkey'))
    const fact = { kind: 'decision', statement: 'The caching backend is Valkey.', quote: 'I went with Valkey' }
    return JSON.stringify({ facts: source?.startsWith('{') ? [{ ...fact, ref: JSON.parse(source).ref }] : [] })
  })
  host.configure('web', { config: { facts: true } })
  const stored = () =>
    web.api.get('/facts/status').then(
      ({ facts }) => facts,
      () => 0,
    )
  await expect.poll(stored, { timeout: 65_000, interval: 500 }).toBe(1)
  expect(extractions()[0]).toMatchObject({ thinking: { type: 'disabled' } })
  expect(extractions()[0].tools).toBeUndefined()
  expect(await web.api.get('/health')).toMatchObject({ status: 'ok', resolved: [] })

  const step = await web.say(await web.newSession({ cwd }), 'What is our caching backend?')
  expect(blocksIn(step).join()).toContain('Valkey')
}, 120_000)
