import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { scratchCli } from '../support/cli.js'
import { fill } from '../support/corpus.js'
import { jsonLines, scratchFile } from '../support/files.js'
import { scratchEmbedder, scratchMemory, scratchServer, WORKSPACE } from '../support/memory.js'

test('damage in the middle of the file is named by an export, and stays in /health once it is met', async () => {
  const memory = await scratchMemory()
  await fill(memory, 2000, WORKSPACE)
  await memory.idle()
  await memory.close()
  const { dataDir } = memory
  const bytes = readFileSync(join(dataDir, 'memory.db'))
  writeFileSync(join(dataDir, 'memory.db'), bytes.fill(0x41, 300_000, 400_000))

  expect(scratchCli().run('export', 'out.gz', '--data-dir', dataDir)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('damaged'),
  })
  const { api } = await scratchServer({ dataDir })
  expect((await api.post('/forget/preview', { containing: 'anything' })).http).toBe(503)
  expect(await api.get('/health')).toMatchObject({ status: 'degraded', cause: expect.stringContaining('damaged') })
})

test("a command's search uses the embedding endpoint of the settings", async () => {
  const [memory, embedder] = [await scratchMemory(), await scratchEmbedder({ topics: [/beagle|pet/] })]
  await memory.changeSettings({ embeddings: embedder.config })
  await memory.talk(['Biscuit the beagle joined our family.'])
  await memory.idle()
  expect(
    await readAll(scratchCli().start('search', 'What pet do I have?', '--data-dir', memory.dataDir).stdout),
  ).toContain('Biscuit')
})

test('control characters in a file do not reach the terminal', () => {
  const row = { type: 'note', id: 'a\x1b]0;title\x07\x9b2J', time: 1e12 }
  const file = scratchFile(
    'notes.jsonl',
    jsonLines([
      { ...row, text: 'One.' },
      { ...row, text: 'Two.' },
    ]),
  )
  const { stderr } = scratchCli().run('import', file)
  expect(stderr).toContain(String.raw`the id "a\u001b]0;title\u0007\u009b2J" is given to two`)
})
