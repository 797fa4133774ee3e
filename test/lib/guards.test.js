// Guards in the plugin, on a stand-in for DSH.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { openMemory } from '../../lib/memory.ts'
import { messyText, SEEDED } from '../support/arbitrary.js'
import { backUp } from '../support/files.js'
import { filesHolding, scratchMemory, WORKSPACE } from '../support/memory.js'
import { mount, prompt, sessionOf } from '../support/stand-in-host.js'

const RULE = {
  kind: 'rule',
  statement: 'Leave the dev server alone.',
  quote: 'who told you',
  commands: ['npm run dev'],
}
const NOTE = { text: 'Never touch the keys.', paths: ['zebra.env'], workspace: WORKSPACE }
const DEV = ['bash', { command: 'npm run dev' }]
const KEYS = ['write', { file_path: 'zebra.env' }]

async function guarded(services, config) {
  const host = await mount(services, config)
  const [message] = await host.memory.teach(['who told you to start it??', 'Sorry.'], { facts: [RULE] })
  const [{ id }] = await host.memory.project().then(({ lines }) => lines)
  const session = sessionOf(0)
  const step = () => host.step(session, prompt('p', 'Go on.'))
  const newTurn = () => (host.emit(session, 'turn/end', {}), step())
  const decide = async ([name, args], theirs = { kind: 'allow' }) =>
    (
      await host.fire(
        'tools/pre-execute',
        { name, arguments: args, callId: 'c', agent: { session } },
        async () => theirs,
      )
    )[0]
  const call = async (...args) => (await decide(...args)).kind
  return {
    ...host,
    session,
    id,
    message,
    step,
    newTurn,
    decide,
    call,
    inNewTurn: async (made) => (await newTurn(), call(made)),
  }
}

test('a call is stopped with the rule, its date and the words; it goes through in a later step of that turn only', async () => {
  const { step, newTurn, decide, call } = await guarded()
  await step()
  expect((await decide(DEV)).reason).toMatch(/may call again[^]*\d{4}-\d\d-\d\d rule: Leave the dev.*“who told you”/)
  expect(await call(DEV)).toBe('deny')
  await step()
  expect([await call(DEV), await decide(DEV, { kind: 'deny', reason: 'theirs' })]).toEqual([
    'allow',
    { kind: 'deny', reason: 'theirs' },
  ])
  await newTurn()
  expect(await call(DEV)).toBe('deny')
})

test('a turn that follows one with no end stops the call afresh', async () => {
  const { emit, session, step, call } = await guarded()
  await step()
  await call(DEV)
  emit(session, 'turn/start', {})
  await step()
  expect(await call(DEV)).toBe('deny')
})

test("a learned guard rests after three turns that override it, and the user's own never does", async () => {
  const { memory, id, step, newTurn, call, inNewTurn } = await guarded()
  await memory.remember(NOTE)
  for (let turn = 0; turn < 3; turn++) {
    await newTurn()
    for (const expected of ['deny', 'allow', 'allow']) {
      expect([await call(DEV), await call(KEYS)]).toEqual([expected, expected])
      await step()
    }
  }
  await expect.poll(async () => (await memory.learnedRules())[0].guard.state).toBe('resting')
  expect([await inNewTurn(DEV), await call(KEYS)]).toEqual(['allow', 'deny'])
  await memory.switchGuard({ id, on: true })
  expect(await inNewTurn(DEV)).toBe('deny')
})

test.each([
  ['hidden', ({ memory, message }) => memory.mark(message, { neverInject: true }), 'allow'],
  ['marked wrong', ({ memory, id }) => memory.markWrong(id), 'allow'],
  ['switched off', ({ memory, id }) => memory.switchGuard({ id, on: false }), 'allow'],
  [
    'replaced',
    ({ memory }) =>
      memory.teach(
        ['do start it', 'Fine.'],
        { facts: [{ kind: 'rule', statement: 'Start it.', quote: 'do start', replaces: ['Leave'] }] },
        { daysAgo: 1 },
      ),
    'allow',
  ],
  ['not given', ({ memory }) => memory.changeSettings({ suggestRules: false }), 'allow'],
  ['under guardRules: false', ({ memory }) => memory.changeSettings({ guardRules: false }), 'allow'],
  ['kept without its commands', ({ memory, id }) => memory.keep({ id, commands: [] }), 'allow'],
  [
    'kept and edited',
    async ({ memory, id }) => memory.keep({ id: (await memory.keep({ id })).record.ref, text: 'Hands off.' }),
    'deny',
  ],
])('a rule that is %s', async (_, change, expected) => {
  const host = await guarded()
  await change(host)
  expect(await host.inNewTurn(DEV)).toBe(expected)
})

test.each([
  ['ask', 'ask'],
  ['never', 'deny'],
])("the user's own rule may go to DSH's prompt, under the policy %s: %s", async (policy, expected) => {
  const { api, inNewTurn } = await guarded({ approval: { effectivePolicy: () => policy } })
  await api.post('/add', { ...NOTE, asks: true })
  expect(await inNewTurn(KEYS)).toBe(expected)
})

test('a guard that is off stays so through an edit, and can be switched on again', async () => {
  const { memory, id, inNewTurn } = await guarded()
  await memory.switchGuard({ id, on: false })
  const { record } = await memory.keep({ id: (await memory.keep({ id })).record.ref, text: 'Hands off.' })
  expect(await inNewTurn(DEV)).toBe('allow')
  await memory.switchGuard({ id: record.ref, on: true })
  expect(await inNewTurn(DEV)).toBe('deny')
})

test("another process's rule arrives in mid-turn", async () => {
  const { memory, step, call } = await guarded()
  await step()
  const other = await openMemory({ dataDir: memory.dataDir })
  await other.remember(NOTE).finally(() => other.close())
  await expect.poll(() => call(KEYS), { timeout: 10_000 }).toBe('deny')
})

test("a note's guard and its switch travel in a backup, and its paths are forgotten with it", async () => {
  const [memory, copy] = [await scratchMemory(), await scratchMemory()]
  const { record } = await memory.remember(NOTE)
  await memory.switchGuard({ id: record.ref, on: false })
  await copy.importFrom(await backUp(memory))
  expect((await copy.project()).lines).toMatchObject([{ guard: { paths: NOTE.paths, state: 'off' } }])
  await copy.forget({ containing: 'zebra' })
  expect(filesHolding(copy.dataDir, 'zebra')).toEqual([])
  await expect(memory.remember({ ...NOTE, paths: ['*a*a*a*a*b'] })).rejects.toThrow(/paths.*wildcards/)
})

test('no input makes the hook throw, or fail inside', async () => {
  const { memory, api, step, call } = await guarded()
  await memory.remember({ ...NOTE, paths: ['[', '{a,', '\\', '!(', '/'], commands: ['"', '$(', '|'] })
  await step()
  const pieces = fc.constantFrom(...'$( ) ` " \' <<E \\ { } [[ (( && | ; > \n sudo bash -c cd if do npm'.split(' '))
  const line = fc.oneof(
    messyText,
    fc.array(pieces, { maxLength: 40 }).map((some) => some.join(' ')),
  )
  const args = fc.oneof(fc.anything(), fc.record({ command: line, workdir: line, file_path: line, input: line }))
  const tool = fc.constantFrom('bash', 'pwsh', 'write', 'apply_patch', 'other')
  const property = fc.asyncProperty(tool, args, async (...made) => ['allow', 'deny'].includes(await call(made)))
  await fc.assert(property, { ...SEEDED, numRuns: 2000 })
  expect((await api.get('/health')).problems).toEqual([])
  expect(await call(['bash', { command: '$('.repeat(50_000) }])).toBe('allow')
})
