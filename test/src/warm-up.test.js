import { expect, onTestFinished, test } from 'vitest'
import { fill } from '../support/corpus.js'
import { startEmbedder } from '../support/embedder.js'
import { scratchMemory, WORKSPACE } from '../support/memory.js'

test('warming up a large store stores nothing, and asks no embedding model', async () => {
  const embedder = await startEmbedder({ topics: [] })
  onTestFinished(() => embedder.close())
  const memory = await scratchMemory({ embeddings: embedder.config })
  await fill(memory, 2100, WORKSPACE, 1)
  await memory.idle()
  const stateOf = async () => [await memory.recent(), await memory.receipts(), await memory.workspaces()]
  const before = await stateOf()
  await memory.warmUp()
  await memory.idle()
  expect(await stateOf()).toEqual(before)
  expect(embedder.sent()).not.toContain('How many tests did we add last week?')
  expect((await memory.condition()).problems).toEqual([])
})
