// A problem that is over leaves `problems`, and is listed under `resolved`.
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { startEmbedder } from '../support/embedder.js'
import { addHistory } from '../support/history.js'
import { mount, prompt, sessionOf } from '../support/stand-in-host.js'

async function setUp(config) {
  const host = await mount({}, config)
  await addHistory(host.memory)
  await host.memory.idle()
  const health = () => host.api.get('/health')
  return {
    ...host,
    say: (id, words) => host.emit(sessionOf(0), 'user/message', prompt(id, words)),
    problemLike: async (pattern) => {
      const find = async () => (await health()).problems.find(({ cause }) => pattern.test(cause))
      await expect.poll(find).toBeDefined()
      return find()
    },
    expectResolved: async (problem) => {
      await expect.poll(health).toMatchObject({ status: 'ok', problems: [] })
      expect((await health()).resolved).toContainEqual({ ...problem, time: expect.any(Number) })
    },
  }
}

test('a dropped message is a problem until the next one is stored', async () => {
  const { say, problemLike, expectResolved, memory } = await setUp()
  say('x'.repeat(2000), 'This id is too long.')
  const problem = await problemLike(/could not be stored/)
  say('next', '这条没问题。')
  await expect.poll(() => memory.texts()).toContain('这条没问题。')
  await expectResolved(problem)
})

test('an overflow is a problem until the queue has drained', async () => {
  const { say, problemLike, expectResolved, memory } = await setUp()
  const other = new Database(join(memory.dataDir, 'memory.db'))
  onTestFinished(() => void other.close())
  other.exec('begin immediate')
  say('huge', 'A long paste.\n'.repeat(3_600_000))
  say('next', 'One too many.')
  const problem = await problemLike(/Too much is waiting/)
  other.exec('commit')
  await expectResolved(problem)
})

test.each([400, 413])('a passage refused with %i is a problem until a later entry is embedded', async (status) => {
  const embedder = await startEmbedder()
  onTestFinished(() => embedder.close())
  const { say, problemLike, expectResolved, memory } = await setUp({ embeddings: embedder.config })
  embedder.state.fault = (response, { input }) => input.join().includes('poison') && response.writeHead(status).end()
  say('refused', 'Some poison text.')
  const problem = await problemLike(/refused/)
  await memory.idle()
  say('next', '我们的吉祥物叫团子。')
  await expect.poll(() => embedder.sent()).toContain('我们的吉祥物叫团子。')
  await expectResolved(problem)
})
