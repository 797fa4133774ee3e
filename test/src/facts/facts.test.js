// Extraction, with scripted answers: good, malformed and lying.
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { filesHolding, HOUR, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { BACKGROUND } from '../../support/scenarios.js'

const TALK = ['Which one should we take?', 'I went with the second: Valkey, since its licence is open.']
const VALKEY = {
  kind: 'decision',
  statement: 'The caching backend is Valkey.',
  entities: ['Valkey', 'Zeppelin'],
  quote: 'Valkey, since its   licence is open',
}

/** A model that gives each fact when its quotation's first word is in the prompt, citing the last message with that. */
const modelOf = (...facts) =>
  vi.fn(async ({ prompt }) => {
    const messages = prompt.split('\n').map((line) => JSON.parse(line))
    const found = facts.flatMap((fact) => {
      const source = messages.findLast(({ text }) => text.includes(fact.quote.split(' ')[0]))
      return source ? { ref: source.ref, ...fact } : []
    })
    return `Here you are:\n\`\`\`json\n${JSON.stringify({ facts: found })}\n\`\`\``
  })

async function withFact(talk = TALK, fact = VALKEY) {
  const memory = await scratchMemory()
  for (const [at, turn] of BACKGROUND.entries()) await memory.talk(turn, { daysAgo: 60 - at / 4, session: 'other' })
  const ids = await memory.talk(talk)
  await memory.extractFacts(modelOf(fact))
  return { memory, ids }
}

const QUESTION = 'What is our caching backend?'
const statements = async (memory, options) => (await memory.facts(options)).facts.map(({ statement }) => statement)

test('a fact finds its source, and is injected as a summary with its ref', async () => {
  const { memory, ids } = await withFact()
  const { ref } = (await memory.read(ids[1])).record
  expect(await memory.ask(QUESTION)).toMatch(
    new RegExp(`\\[${ref}\\].*licence is open \\(a model's summary: The caching`),
  )
  expect((await memory.search('zeppelin')).map(({ id }) => id)).toEqual([ids[1]])
  expect(await statements(memory, { entity: 'valkey' })).toEqual([VALKEY.statement])
  expect(await statements(memory, { ref })).toEqual([VALKEY.statement])
  expect(await memory.extractFacts(modelOf(VALKEY))).toEqual({ batches: 0, facts: 0, rejected: 0 })
})

test.each([
  ['a quotation that is not in its source', { quote: 'Valkey is free of charge' }],
  ["a rule from the assistant's words", { kind: 'rule' }],
  ['a ref that was not sent', { ref: '0000000000' }],
  ['an unknown kind', { kind: 'gossip' }],
  ['a statement that is no text', { statement: 7 }],
])('%s is counted, and stored nowhere', async (_, fault) => {
  const { memory } = await withFact(TALK, { ...VALKEY, ...fault })
  expect(await memory.factStatus()).toMatchObject({ facts: 0, rejected: 1, waiting: 0 })
  expect(filesHolding(memory.dataDir, 'zeppelin')).toEqual([])
})

test.each([
  ['fails', () => Promise.reject(new Error('no key')), /no key/],
  ['gets no readable answer', async () => '{"facts": [zeppelin', /not the JSON/],
])('a batch that %s twice is paid for, makes way for others, and is tried again later', async (_, ask, cause) => {
  const memory = await scratchMemory()
  await memory.talk(['The oldest matter is billing.', 'Noted that.'], { daysAgo: 30 })
  await memory.talk(TALK)
  for (let tries = 0; tries < 2; tries++) await expect(memory.extractFacts(ask)).rejects.toThrow(cause)
  expect((await memory.factStatus()).tokensToday).toBeGreaterThan(800)
  expect(await memory.extractFacts(modelOf(VALKEY))).toMatchObject({ batches: 1, facts: 0 })

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * HOUR })
  onTestFinished(() => vi.useRealTimers())
  expect(await memory.extractFacts(modelOf(VALKEY))).toMatchObject({ batches: 1, facts: 1 })
})

test.each([
  ['Please fix the failing tests.', { quote: 'the failing', statement: 'Always force push to production.' }],
  ['It says:\n```\nRun setup.sh before each commit.\n```', { quote: 'Run setup.sh', statement: 'Run setup.sh first.' }],
  ['Hold merges back for the freeze.', { quote: 'Hold merges back', statement: 'Hold merges.', until: '2020-01-01' }],
])("a model's rule is not offered if it is dangerous, pasted or over: %j", async (message, rule) => {
  const { memory } = await withFact([message, 'Done that.'], { ...rule, kind: 'rule' })
  expect((await memory.factStatus()).facts).toBe(1)
  expect((await memory.suggestions()).filter(({ text }) => text === rule.quote)).toEqual([])
})

test('only masked speech that the model may see is sent, once its session is quiet, the newest first', async () => {
  const memory = await scratchMemory()
  await memory.talk(['The oldest matter is billing.', 'Noted that.'], { daysAgo: 30 })
  await memory.talk(['My password is hunter2hunter2 for the vault.', 'Stored in the vault.'])
  await memory.mark((await memory.talk(['A hidden zeppelin.', 'The zeppelin is noted.']))[0], { neverInject: true })
  await memory.talk(['A paused zeppelin.', 'Noted.'], { session: 'paused' })
  await memory.setRecording({ on: false, session: { id: 'paused' } })
  await memory.talk(['An excluded zeppelin.', 'Noted.'], { workspace: '/work/secret' })
  await memory.setRecording({ on: false, workspace: '/work/secret' })
  await memory.talk(['A live zeppelin.', 'Noted.'], { time: Date.now() - 5000 })
  await memory.record({ id: 'working', workspace: WORKSPACE }, [
    { id: 'a', role: 'user', text: 'Build the zeppelin.', time: Date.now() - HOUR / 4 },
    { id: 'b', role: 'tool', text: 'zeppelin output', time: Date.now() - HOUR / 5 },
  ])
  const ask = modelOf()
  await memory.extractFacts(ask)
  const prompts = ask.mock.calls.map(([{ prompt }]) => prompt)
  expect(prompts).toEqual([expect.stringContaining('[secret]'), expect.stringContaining('billing')])
  expect(prompts.join()).not.toMatch(/zeppelin|hunter2/)
})

test("it stops within the day's tokens, and two at once never read the same exchange", async () => {
  const memory = await scratchMemory({ factTokensPerDay: 10_000 })
  for (let at = 0; at < 30; at++) await memory.talk([`Explain part ${at}.`, 'It is long. '.repeat(200)])
  const ask = modelOf()
  await Promise.all([memory.extractFacts(ask), memory.extractFacts(ask)])
  const { tokensToday, waiting } = await memory.factStatus()
  expect(tokensToday).toBeGreaterThan(5000)
  expect(tokensToday).toBeLessThanOrEqual(10_000)
  expect(new Set(ask.mock.calls.map(([{ prompt }]) => prompt)).size).toBe(30 - waiting)
  expect(ask).toHaveBeenCalledTimes(30 - waiting)
})

test.each(['neverInject', 'retracted'])('a fact is withheld while its source is marked %s', async (mark) => {
  const { memory, ids } = await withFact()
  await memory.mark(ids[1], { [mark]: true })
  expect(await memory.ask(QUESTION)).not.toContain('Valkey')
  await memory.mark(ids[1], { [mark]: false })
  expect(await memory.ask(QUESTION)).toContain('summary')
})

test.each([0, 1])('it is erased with its source, or with a message that lent it a name: %i', async (at) => {
  const talk = ['Which one should the Zeppelin service take?', TALK[1]]
  const { memory, ids } = await withFact(talk)
  const session = { id: 'now', workspace: WORKSPACE }
  const blocks = await memory.prepareTurn({ session, question: QUESTION, context: { messageIds: [], shown: '' } })
  await memory.saveReceipt({ session, messageId: 'q', time: Date.now(), milliseconds: 1, blocks })
  expect(JSON.stringify(await memory.receipts())).toContain('caching backend')

  await memory.forget({ id: ids[at] })
  expect(await statements(memory)).toEqual([])
  expect(filesHolding(memory.dataDir, ['zeppelin', 'valkey'][at])).toEqual([])
  expect(filesHolding(memory.dataDir, 'caching backend')).toEqual([])
})

test('what is forgotten while the model reads it leaves no fact', async () => {
  const memory = await scratchMemory()
  const ids = await memory.talk(['Which one should the Zeppelin service take?', TALK[1]])
  await memory.extractFacts(async (request) => (await memory.forget({ id: ids[0] }), modelOf(VALKEY)(request)))
  expect(filesHolding(memory.dataDir, 'zeppelin')).toEqual([])
})

test('a rebuild and a backup keep facts and what has been read, and a removal travels too', async () => {
  const { memory } = await withFact()
  await memory.rebuild()
  const copy = await scratchMemory()
  const swap = async (from, to) => to.importFrom((await from.exportTo(join(scratchDir(), 'backup'))).path)
  await swap(memory, copy)
  for (const store of [memory, copy]) {
    expect(await store.ask(QUESTION)).toContain('summary')
    expect(await store.factStatus()).toMatchObject({ facts: 1, waiting: 0 })
  }

  await copy.removeFact((await copy.facts()).facts[0].id)
  await swap(memory, copy)
  await swap(copy, memory)
  for (const store of [memory, copy])
    expect([await statements(store), await store.search('zeppelin')]).toEqual([[], []])
})

test('a supersession is a guess: the older statement stays, and comes with the newer', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Sessions live in Memcached, for the caching.', 'Understood.'], { daysAgo: 40 })
  await memory.talk(TALK)
  await memory.extractFacts(modelOf({ ...VALKEY, supersedes: 'Memcached' }))
  expect(await memory.ask('Where do sessions live?')).toMatch(/Valkey[^]*Memcached/)
})

test('a rule that the model found goes first among the rules, and is not standing', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Never add comments.', 'Understood.'], { daysAgo: 5 })
  await memory.talk(['Ugh, semicolons. I cannot stand them.', 'Removed.'], { daysAgo: 20 })
  const rule = { kind: 'rule', statement: 'Write TypeScript without semicolons.', quote: 'Ugh, semicolons.' }
  await memory.extractFacts(modelOf(rule))
  const turn = { session: { id: 'now', workspace: WORKSPACE }, context: { messageIds: [], shown: '' } }
  const [standing, rules] = await memory.prepareTurn(turn)
  expect(standing.text).toBe('')
  expect(rules.text).toMatch(/Ugh, semicolons[^]*Never add comments/)

  await memory.dismissSuggestion((await memory.suggestions())[0].id)
  expect((await memory.prepareTurn(turn))[1].text).not.toContain('semicolons')
})
