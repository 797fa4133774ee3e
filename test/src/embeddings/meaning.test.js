import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startEmbedder } from '../../support/embedder.js'
import { filesHolding, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { storedUnderOlderRules } from '../../support/older-rules.js'
import { SMALL_TALK, UNRELATED_TASKS } from '../../support/scenarios.js'

const FACT = 'Biscuit the beagle joined our family.'
const QUESTION = '我养的动物叫什么？'

async function setUp(options, fields) {
  const embedder = await startEmbedder({ topics: [/beagle|动物/], ...options })
  onTestFinished(() => embedder.close())
  const embeddings = { ...embedder.config, ...fields }
  const memory = await scratchMemory({ embeddings })
  const [id] = await memory.talk([FACT])
  await memory.talk(['The printer is named Gutenberg.'], { daysAgo: 20 })
  await memory.idle()
  return { embedder, embeddings, memory, id }
}

const problemsOf = async (memory) => (await memory.condition()).problems
function vectorSizes({ dataDir }) {
  const db = new Database(join(dataDir, 'memory.db'), { readonly: true })
  onTestFinished(() => void db.close())
  return db.prepare('select length(vector) from vector').pluck().all()
}

test('without the config, nothing is fetched', async () => {
  const fetched = vi.spyOn(globalThis, 'fetch')
  onTestFinished(() => fetched.mockRestore())
  const memory = await scratchMemory()
  await memory.talk([FACT])
  expect(await memory.ask(QUESTION)).toBe('')
  expect(fetched).not.toHaveBeenCalled()
})

test.each([0, 4])(
  'with a bias of %i in the model, a question finds an answer with no word in common, and silence holds',
  async (bias) => {
    const { memory } = await setUp({ bias })
    expect((await memory.recall(QUESTION, { workspace: WORKSPACE })).items).toMatchObject([
      { text: FACT, why: { signals: ['meaning'] } },
    ])
    expect((await memory.search(QUESTION))[0].text).toBe(FACT)
    for (const message of [...SMALL_TALK, ...UNRELATED_TASKS, 'Where did I park?'])
      expect(await memory.ask(message)).toBe('')
  },
)

test('vectors obey scope, never-inject and forgetting', async () => {
  const { memory, id } = await setUp()
  expect(await memory.ask(QUESTION, { workspace: '/work/other' })).toBe('')
  await memory.mark(id, { neverInject: true })
  expect([await memory.ask(QUESTION), await memory.search(QUESTION, { forModel: true })]).toEqual(['', []])
  await memory.forget({ id })
  expect(vectorSizes(memory)).toEqual([128])
  expect(await memory.search(QUESTION)).toEqual([])
})

test('text is sent masked, newest first, in passages and small batches; the key only as a header', async () => {
  vi.stubEnv('TEST_EMBEDDING_KEY', 'key-Zq81xx')
  const { embedder, memory } = await setUp({}, { apiKeyEnv: 'TEST_EMBEDDING_KEY' })
  embedder.requests.length = 0
  await memory.record({ id: 's', workspace: WORKSPACE }, [
    { id: 'old', role: 'user', text: 'One long sentence of some words. '.repeat(200), time: 1 },
    { id: 'new', role: 'user', text: 'DB_PASSWORD=Fake9horse', time: 2 },
    { id: 'tool', role: 'tool', text: 'tool output', time: 3 },
  ])
  await memory.idle()
  await memory.ask('Why does Fake9horse fail?')

  expect(embedder.sent()[0]).toBe('DB_PASSWORD=[secret]')
  expect(embedder.sent().length).toBeGreaterThan(15)
  expect(embedder.sent().join()).not.toMatch(/Fake9horse|tool output/)
  for (const { path, authorization, input } of embedder.requests) {
    expect([path, authorization, input.length <= 10]).toEqual(['/v1/embeddings', 'Bearer key-Zq81xx', true])
  }

  embedder.state.fault = (response) => response.writeHead(401).end('{"error":"bad key-Zq81xx"}')
  await memory.ask(QUESTION)
  expect(JSON.stringify(await problemsOf(memory))).toContain('HTTP 401')
  expect(JSON.stringify([await problemsOf(memory), await memory.config()])).not.toContain('Zq81xx')
  expect(filesHolding(memory.dataDir, 'Zq81xx')).toEqual([])
})

test('no part is sent of a secret that older rules let through, though its heading is passages away', async () => {
  const rows = Array.from({ length: 40 }, (_, at) => `db${at},Xk9mQ2vLp7zR${at}`)
  const dataDir = await storedUnderOlderRules([['host,password', ...rows].join('\n')])
  const embedder = await startEmbedder({ topics: [] })
  onTestFinished(() => embedder.close())
  await (await scratchMemory({ dataDir, embeddings: embedder.config })).idle()
  expect(embedder.sent().join()).toContain('db39')
  expect(embedder.sent().join()).not.toContain('Xk9m')
})

test('a question is cut to the size of a passage, in any script', async () => {
  const { embedder, memory } = await setUp()
  await memory.ask('动物'.repeat(140))
  expect(embedder.sent().findLast((text) => text.startsWith('动物动物')).length).toBeLessThanOrEqual(150)
})

test('nothing off the record is sent, not even a question', async () => {
  const { embedder, memory } = await setUp()
  const session = { id: 'private', workspace: WORKSPACE }
  await memory.setRecording({ session, on: false })
  await memory.talk(['The merger is on.'], { session: session.id })
  await memory.prepareTurn({ session, question: 'When is our merger?', context: { messageIds: [], shown: '' } })
  await memory.search('merger', { askedIn: session.id })
  await memory.idle()
  expect(embedder.sent().join()).not.toContain('merger')
})

test.each([
  ['slow', () => true, /took over/],
  ['down', (response) => response.destroy(), /cannot be reached/],
  ['redirecting', (response) => response.writeHead(307, { location: '/elsewhere' }).end(), /cannot be reached/],
  ['not JSON', (response) => response.end('<html>'), /one vector for each/],
  ['all zeros', (response) => response.end('{"data":[{"embedding":[0,0]}]}'), /one vector for each/],
])('an endpoint that is %s leaves recall by words as it was, and shows as a problem', async (_, fault, cause) => {
  const { embedder, memory } = await setUp()
  embedder.state.fault = fault
  const byWords = await (await scratchMemory({ dataDir: memory.dataDir })).ask('What is the printer named?')
  expect(byWords).toContain('Gutenberg')
  for (let count = 0; count < 3; count++) expect(await memory.ask('What is the printer named?')).toBe(byWords)
  expect(await problemsOf(memory)).toMatchObject([{ kind: 'embeddings', cause: expect.stringMatching(cause) }])
})

test('a rate limit is waited out, and one refused text does not hold up the rest', async () => {
  const { embedder, memory } = await setUp()
  let limits = 2
  embedder.state.fault = (response, { input }) =>
    limits-- > 0
      ? response.writeHead(429, { 'retry-after': '0' }).end()
      : input.join().includes('poison') && response.writeHead(400).end()
  await memory.talk(['First plank.', 'Some poison text.', 'Third plank.'])
  await memory.idle()
  expect(vectorSizes(memory)).toHaveLength(4)
  expect(await problemsOf(memory)).toMatchObject([{ cause: expect.stringContaining('refused some') }])
})

test('a restart embeds only what is left; another model or size starts afresh', async () => {
  const { embedder, embeddings, memory } = await setUp()
  embedder.state.fault = (response) => response.destroy()
  await memory.talk(['Left over.'])
  await memory.close()

  async function sentAfterRestart(change) {
    Object.assign(embedder.state, { fault: undefined }, change)
    embedder.requests.length = 0
    const again = await scratchMemory({
      dataDir: memory.dataDir,
      embeddings: { ...embeddings, model: change.model ?? 'stand-in' },
    })
    await again.idle()
    const sent = embedder.sent()
    expect(await again.ask(QUESTION)).toContain('Biscuit')
    await again.close()
    return sent
  }
  expect(await sentAfterRestart({})).toEqual(['Left over.'])
  expect(await sentAfterRestart({ size: 96 })).toHaveLength(3)
  expect(vectorSizes(memory)).toEqual([96, 96, 96])
  expect(await sentAfterRestart({ model: 'other' })).toHaveLength(3)
})

test("a subagent's prompt is not embedded, since it is given no recall", async () => {
  const { embedder, memory } = await setUp()
  await memory.turn(QUESTION, { session: { subagent: true } })
  expect(embedder.sent()).not.toContain(QUESTION)
  await memory.turn(QUESTION)
  expect(embedder.sent()).toContain(QUESTION)
})
