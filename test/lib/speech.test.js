// Backfill brings in the goals and answers that 1.0.0 passed over.
import { expect, test } from 'vitest'
import { readLog } from '../../lib/dsh/log.ts'
import { scratchDir, scratchMemory, WORKSPACE } from '../support/memory.js'
import { mount, text } from '../support/stand-in-host.js'

const call = (id, name, args) => [
  'assistant/message',
  {
    message: {
      id: `asks-${id}`,
      role: 'assistant',
      content: [{ type: 'tool-call', id, name, arguments: JSON.stringify(args) }],
    },
  },
]
const result = (id, value) => [
  'tool/result',
  { message: { id, role: 'tool', toolCallId: id, content: text(JSON.stringify(value)) } },
]
const goal = (id, objective) => ['goal/change', { operation: 'create', goal: { id, objective } }]
const form = (id, custom) => [
  call(id, 'ask_user_question', { questions: [{ id: 'q', question: 'Which one?' }] }),
  result(id, { answers: [{ id: 'q', selected: [], custom }] }),
]

test("but not the model's own goal, nor an answer whose tool output the user has hidden or forgotten", async () => {
  const dataDir = scratchDir()
  const earlier = await scratchMemory({ dataDir })
  const outputs = ['kept', 'hidden', 'forgotten'].map((id) => ({
    id,
    role: 'tool',
    text: `The ${id} answer, as JSON.`,
  }))
  await earlier.record({ id: 's', workspace: WORKSPACE }, outputs)
  await earlier.mark('hidden', { neverInject: true })
  await earlier.forget({ id: 'forgotten' })

  const events = [
    goal('mine', 'Finish the export'),
    call('set', 'create_goal', {}),
    goal('its', 'Tidy the tests'),
    result('set', {}),
    call('program', 'run_code', { code: 'await tools[name]({})' }),
    ['tool/code-dispatch-start', { name: 'create_goal', rootCallId: 'program' }],
    goal('aliased', 'Tidy the docs'),
    result('program', {}),
    ...['kept', 'hidden', 'forgotten'].flatMap((id) => form(id, `The ${id} one`)),
  ].map(([type, data], seq) => ({ type, data, seq, time: Date.now() - 1000 + seq }))
  const services = {
    sessionPersistence: {
      list: async () => [{ header: { id: 's', version: 4, cwd: WORKSPACE }, revision: '1' }],
      inspect: async () => ({ events }),
    },
  }
  const { memory } = await mount(services, { dataDir })

  await expect.poll(() => memory.backfilled()).toEqual({ s: '1' })
  expect(await memory.texts({ source: 'user' })).toEqual(['(Which one?) The kept one', 'Finish the export'])
})

test("a compaction takes the answer of a form and a program's commands, so that the refill can bring them back", async () => {
  const checkpoint = { id: 'c', role: 'user', content: [], source: { kind: 'plugin', plugin: 'compact' } }
  const inner = { name: 'bash', rootCallId: 'p', arguments: { command: 'make lint' }, content: text('clean') }
  const events = [
    ...form('f', 'Postgres'),
    call('p', 'run_code', { code: 'await check()' }),
    ['tool/code-dispatch', inner],
    result('p', 'done'),
    ['compaction/summary', { shadowedSeqs: [0, 1, 2, 4] }],
    ['user/message', checkpoint],
  ].map(([type, data], seq) => ({ type, data, seq, time: seq + 1 }))
  const session = { id: 's', workspace: WORKSPACE }
  const { stays, compactions } = readLog({ id: 's', cwd: WORKSPACE }, events)
  const memory = await scratchMemory()
  await memory.record(session, stays[0].messages)
  await memory.recordCompaction(session, compactions[0])
  const [{ digest, compactions: digests }] = await memory.sessions()
  expect(digests).toEqual([digest])
  expect(digest.asked).toMatchObject([{ text: '(Which one?) Postgres' }])
  expect(digest.tools.map(({ name }) => name)).toContain('bash')
})
