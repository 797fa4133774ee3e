import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { filesHolding, scratchDir, scratchMemory } from '../../support/memory.js'

const PASSAGE = 'Our courier is called Pemberton.'
const ASKED = 'What is our courier called?'

async function told() {
  const memory = await scratchMemory()
  const [ref] = await memory.talk([`Releases go out on Thursdays. ${PASSAGE}`])
  await memory.idle()
  return { memory, ref, correct: (text) => memory.correct({ ref, passage: PASSAGE, text }) }
}

test("a passage's correction is found by the passage's words, here and after a restore", async () => {
  const { memory, correct } = await told()
  await correct('It is Quillon.')
  const backup = join(scratchDir(), 'backup')
  await memory.exportTo(backup)
  const restored = await scratchMemory()
  await restored.importFrom(backup)
  for (const store of [memory, restored]) {
    expect(await store.ask(ASKED)).toContain('Quillon')
    expect(await store.ask(ASKED)).not.toContain('Pemberton')
    expect(await store.ask('When do releases go out?')).toContain('Thursdays')
  }
})

test('a second correction of a passage takes the place of the first', async () => {
  const { memory, correct } = await told()
  await correct('The courier is called Quillon.')
  await correct('The courier is called Bramble.')
  expect((await memory.ask(ASKED)).match(/Pemberton|Quillon|Bramble/g)).toEqual(['Bramble'])
})

test('the correction of a hidden passage is hidden', async () => {
  const { memory, ref, correct } = await told()
  await memory.mark(ref, { passage: PASSAGE, neverInject: true })
  expect((await correct('The courier is called Quillon.')).record.neverInject).toBe(true)
})

test.each(['at once', 'after the passage was restored'])('forgetting leaves no word of it, %s', async (when) => {
  const { memory, ref, correct } = await told()
  await correct('It is Quillon.')
  await memory.idle()
  if (when !== 'at once') await memory.mark(ref, { retracted: false })
  await memory.forget({ ids: [ref] })
  expect(await memory.search('Pemberton')).toEqual([])
  expect(filesHolding(memory.dataDir, 'emberton')).toEqual([])
})

test('the correction of a standing line is standing', async () => {
  const memory = await scratchMemory()
  const { record } = await memory.remember({ text: `Be brief. ${PASSAGE}`, pinned: true })
  await memory.correct({ ref: record.ref, passage: PASSAGE, text: 'Be brief. Our courier is called Quillon.' })
  expect((await memory.standing()).text).toMatch(/Be brief. Our courier is called Quillon/)
})

test('forgettings that overlap are all scrubbed', async () => {
  const memory = await scratchMemory()
  const ids = await memory.talk(['one', 'two', 'three', 'four'].map((word) => `Courier ${word} is Pemberton.`))
  const outcomes = await Promise.all(ids.map((id, at) => sleep(20 * at).then(() => memory.forget({ ids: [id] }))))
  expect(outcomes.map(({ scrubbed }) => scrubbed)).toEqual([true, true, true, true])
})
