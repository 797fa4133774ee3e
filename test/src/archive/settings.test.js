import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { scratchCli } from '../../support/cli.js'
import { scratchFile } from '../../support/files.js'
import { scratchDir, scratchEmbedder, scratchMemory } from '../../support/memory.js'

test('a setting is in force at once, for the command too, unless the config has the key', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Our mascot is Pemberton.'])
  const configured = await scratchMemory({ dataDir: memory.dataDir, language: 'en' })
  await memory.changeSettings({ language: 'zh' })

  expect(scratchCli().run('block', 'Who is our mascot?', '--data-dir', memory.dataDir).stdout).toContain('历史引文')
  expect(await configured.ask('Who is our mascot?')).toContain('Quoted history')
  await expect(configured.changeSettings({ language: 'auto' })).rejects.toThrow(/language: is set in/)
})

test('settings for embeddings and facts are neither exported nor imported', async () => {
  const [here, there, { config }] = [await scratchMemory(), await scratchMemory(), await scratchEmbedder()]
  await here.changeSettings({ bandHours: 48, facts: true, factTokensPerDay: 50_000, embeddings: config })
  const { path } = await here.exportTo(join(scratchDir(), 'all.jsonl'), { format: 'jsonl' })
  expect(readFileSync(path, 'utf8')).not.toMatch(/fact|embeddings/)
  await there.importFrom(path)
  expect(await there.config()).toMatchObject({ bandHours: 48, facts: 'new' })

  const row = { type: 'setting', kind: 'config', id: 'facts', value: true, changedAt: Date.now() }
  await expect(there.importFrom(scratchFile('written.jsonl', JSON.stringify(row)))).rejects.toThrow(
    'not a setting that can be imported',
  )
})

test.each([
  [{ url: 'https://embed.example.test/v1' }, 'must be on this machine'],
  [{ url: 'http://127.0.0.1.example.test/v1' }, 'must be on this machine'],
  [{ url: 'localhost:11434' }, 'http or https'],
  [{ url: 'http://127.0.0.1:1/v1', apiKeyEnv: 'HOME' }, 'apiKeyEnv'],
])('the endpoint %j is refused as a setting', async (endpoint, cause) => {
  const memory = await scratchMemory()
  await expect(memory.changeSettings({ embeddings: { model: 'm', ...endpoint } })).rejects.toThrow(cause)
})

test("the config's key goes to the config's endpoint alone", async () => {
  const [own, other] = [await scratchEmbedder(), await scratchEmbedder()]
  vi.stubEnv('TEST_EMBEDDING_KEY', 'invented')
  const memory = await scratchMemory({
    embeddings: { url: own.config.url, model: 'm', apiKeyEnv: 'TEST_EMBEDDING_KEY' },
  })
  await memory.testEndpoint()
  await memory.testEndpoint({ url: other.config.url, model: 'm' })
  expect([own, other].map(({ requests }) => requests.at(-1).authorization)).toEqual(['Bearer invented', undefined])
})

test('an endpoint that is switched off is sent no more, and its problem goes with it', async () => {
  const [memory, embedder] = [await scratchMemory(), await scratchEmbedder()]
  await memory.talk(['Before.'])
  await memory.changeSettings({ embeddings: { url: embedder.config.url, model: 'm' } })
  await memory.idle()
  expect(embedder.sent()).toContain('Before.')

  embedder.state.fault = (response) => response.writeHead(401).end()
  await memory.search('anything')
  expect((await memory.condition()).problems).toMatchObject([{ kind: 'embeddings' }])
  await memory.changeSettings({ embeddings: null })
  await memory.talk(['After.'])
  await memory.idle()
  expect([embedder.sent().includes('After.'), (await memory.condition()).problems]).toEqual([false, []])
})
