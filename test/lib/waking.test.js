// Ollama unloads an idle model, so the plugin wakes it before the first question of a session.
import { setEnvironmentData } from 'node:worker_threads'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startEmbedder } from '../support/embedder.js'
import { stopClock } from '../support/history.js'
import { mount, sessionOf } from '../support/stand-in-host.js'

const MINUTE = 60_000

// Fake timers do not reach a worker, so its clocks are put forward by a number that both threads can see.
vi.mock('node:worker_threads', async (original) => {
  const threads = await original()
  const preload = `
    import { getEnvironmentData } from 'node:worker_threads'
    const skipped = getEnvironmentData('skipped')
    for (const clock of [Date, performance]) {
      const now = clock.now.bind(clock)
      clock.now = () => now() + Atomics.load(skipped, 0)
    }`
  class Worker extends threads.Worker {
    constructor(file, options) {
      super(file, { ...options, execArgv: ['--import', `data:text/javascript,${encodeURIComponent(preload)}`] })
    }
  }
  return { ...threads, Worker }
})

async function setUp() {
  const setClock = stopClock()
  const skipped = new Int32Array(new SharedArrayBuffer(4))
  setEnvironmentData('skipped', skipped)
  const embedder = await startEmbedder()
  onTestFinished(() => embedder.close())
  const host = await mount({}, { embeddings: embedder.config })
  const skip = (time) => setClock(Atomics.add(skipped, 0, time) + time)
  return { ...host, embedder, skip }
}

test('the model is woken at start', async () => {
  const { embedder } = await setUp()
  await expect.poll(() => embedder.requests.length).toBeGreaterThan(0)
})

test('a new session wakes the model with a fixed word, unless it was used in the last minute', async () => {
  const { embedder, memory, fire, skip } = await setUp()
  const newSession = () => fire('session/created', sessionOf(0))
  await memory.talk(['Our mascot is called Pemberton.', 'Pemberton, noted.'])
  await memory.idle()
  embedder.requests.length = 0

  for (const count of [1, 2]) {
    skip(5 * MINUTE)
    expect((await memory.stats()).records).toBe(2)
    await newSession()
    await expect.poll(() => embedder.requests.length).toBe(count)
    skip(MINUTE / 4)
    await newSession()
    await memory.idle()
  }

  skip(5 * MINUTE)
  await memory.search('mascot')
  await newSession()
  await memory.search('吉祥物')
  const [word] = embedder.sent()
  expect(embedder.sent()).toEqual([word, word, 'mascot', '吉祥物'])
  expect(word).not.toMatch(/Pemberton|shop/)
})
