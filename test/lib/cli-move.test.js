import { expect, test } from 'vitest'
import { scratchCli } from '../support/cli.js'
import { scratchDir, scratchMemory } from '../support/memory.js'

test('move previews, joins with --yes, and separate undoes it', async () => {
  const [memory, from, to] = [await scratchMemory(), scratchDir(), scratchDir()]
  await memory.talk(['Our mascot is Pemberton.'], { workspace: from })
  const { run } = scratchCli()
  const outcomeOf = async (...args) => [
    run(...args, '--data-dir', memory.dataDir).status,
    (await memory.ask('Who is our mascot?', { workspace: to })).includes('Pemberton'),
  ]
  expect(await outcomeOf('move', from, to)).toEqual([1, false])
  expect(await outcomeOf('move', from, to, '--yes')).toEqual([0, true])
  expect(await outcomeOf('separate', from)).toEqual([0, false])
})
