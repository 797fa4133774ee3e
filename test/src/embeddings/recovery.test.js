// An embedding endpoint stumbles now and then, and a local one is slow while it loads its model.
import { expect, onTestFinished, test } from 'vitest'
import { startEmbedder } from '../../support/embedder.js'
import { backUp } from '../../support/files.js'
import { usedMemory } from '../../support/history.js'
import { scratchEmbedder, scratchMemory, WORKSPACE } from '../../support/memory.js'

const FACT = 'Biscuit the beagle joined our family.'
const QUESTION = '我养的动物叫什么？'

async function setUp() {
  const embedder = await startEmbedder({ topics: [/beagle|动物/, /橘猫|pet/] })
  onTestFinished(() => embedder.close())
  const memory = await usedMemory({ embeddings: embedder.config })
  await memory.idle()
  return { embedder, memory }
}

const problemsOf = async (memory) => (await memory.condition()).problems

test.each([
  ['a message', FACT, QUESTION, (memory, text) => memory.talk([text])],
  ['a Chinese message', '团子这只橘猫来家里了。', 'What is my pet?', (memory, text) => memory.talk([text])],
  ['a note', FACT, QUESTION, (memory, text) => memory.remember({ text })],
])('%s gets its vector though the endpoint answers 500 once', async (_, text, question, write) => {
  const { embedder, memory } = await setUp()
  let failures = 0
  embedder.state.fault = (response, { input }) =>
    input.includes(text) && failures++ === 0 && response.writeHead(500).end()
  await write(memory, text)
  await expect.poll(() => failures).toBeGreaterThan(0)
  const best = async () => (await memory.search(question))[0]
  await expect.poll(best, { interval: 250 }).toMatchObject({ text, why: { signals: ['meaning'] } })
  await expect.poll(() => problemsOf(memory)).toEqual([])
})

/** Asks once for each of `answers`. A late answer never comes, so no test depends on how long a question waits. */
async function askWith(answers) {
  const { embedder, memory } = await setUp()
  await memory.talk([FACT, 'Welcome, Biscuit the beagle.'])
  await memory.idle()
  embedder.requests.length = 0
  let shown
  for (const [at, answer] of answers.entries()) {
    embedder.state.fault = () => answer === 'late'
    shown = await memory.ask(`${QUESTION}${'？'.repeat(at)}`)
  }
  return { shown, problems: await problemsOf(memory), asked: embedder.sent().filter((text) => text.includes('动物')) }
}

test.each(['late', 'late late', 'late late prompt late late'])('answers that are "%s" are no problem', async (run) => {
  const { problems, asked } = await askWith(run.split(' '))
  expect(problems).toEqual([])
  expect(asked).toHaveLength(run.split(' ').length)
})

test('the question after a late answer goes by meaning again', async () => {
  expect((await askWith(['late', 'prompt'])).shown).toContain('Biscuit')
})

test('three late answers in a row are a problem', async () => {
  const { problems, asked } = await askWith(['late', 'late', 'late'])
  expect(asked).toHaveLength(3)
  expect(problems).toMatchObject([{ kind: 'embeddings' }])
})

test('what a pause kept from the endpoint gets its vector once the pause ends', async () => {
  const [embedder, memory] = [await scratchEmbedder({ topics: [/beagle/] }), await usedMemory()]
  const session = { id: 'paused', workspace: WORKSPACE }
  const isSent = () => JSON.stringify(embedder.requests).includes(FACT)
  await memory.talk([FACT], { session: session.id })
  await memory.setRecording({ session, on: false })
  await memory.changeSettings({ embeddings: embedder.config })
  await memory.idle()
  expect(isSent()).toBe(false)
  await memory.setRecording({ session, on: true })
  await memory.idle()
  expect(isSent()).toBe(true)
})

test('nothing is sent from inside a folder that has been joined to a paused one', async () => {
  const [embedder, memory] = [await scratchEmbedder({ topics: [/beagle/] }), await usedMemory()]
  await memory.talk([FACT], { workspace: '/work/b/inner' })
  for (const workspace of ['/work/a', '/work/b']) await memory.talk(['Ship it on Monday.'], { workspace })
  await memory.setRecording({ workspace: '/work/a', on: false })
  await memory.moveWorkspace({ from: '/work/b', to: '/work/a' })
  await memory.changeSettings({ embeddings: embedder.config })
  await memory.idle()
  expect(JSON.stringify(embedder.requests)).not.toContain(FACT)
})

test.each(['an import', 'a separation'])('so does what was kept from it by a pause that %s ends', async (ending) => {
  const [embedder, memory] = [await scratchEmbedder({ topics: [/beagle/] }), await usedMemory()]
  const isSent = () => JSON.stringify(embedder.requests).includes(FACT)
  const workspace = '/work/paused'
  await memory.talk([FACT])
  await memory.setRecording({ workspace, on: false })
  await memory.moveWorkspace({ from: workspace, to: WORKSPACE })
  await memory.changeSettings({ embeddings: embedder.config })
  await memory.idle()
  expect(isSent()).toBe(false)
  if (ending === 'a separation') await memory.separateFolder(workspace)
  else {
    const other = await scratchMemory()
    await other.importFrom(await backUp(memory))
    await other.setRecording({ workspace, on: true })
    await memory.importFrom(await backUp(other))
  }
  await memory.idle()
  expect(isSent()).toBe(true)
})
