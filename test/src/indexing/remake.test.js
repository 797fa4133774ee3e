// While the indexes are made afresh, the old ones still answer.
import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { fill } from '../../support/corpus.js'
import { restart, usedMemory } from '../../support/history.js'
import { WORKSPACE } from '../../support/memory.js'

const CHANGES = [
  ['The staging port is 8140.', 'The staging port is now 9275.', 'What is our staging port?'],
  ['连接池大小是 12。', '连接池大小改成 30。', '我们的连接池大小是多少？'],
  ['Our test runner is Jest.', 'We switched the test runner from Jest to Vitest.', 'What is our test runner?'],
]

const answersOf = (memory) => Promise.all(CHANGES.map(([, , question]) => memory.ask(question)))
const isUnderWay = async (memory) =>
  (await memory.condition()).jobs.some(({ name, done, total }) => name === 'rebuild' && done > 0 && done < total)

/** Each statement is many steps of a rebuild away from its correction. */
async function beginRebuild() {
  const memory = await usedMemory()
  for (const [older] of CHANGES) await memory.talk([older, `OK. ${older}`], { daysAgo: 20 })
  await fill(memory, 5000, '/work/other')
  for (const [, newer] of CHANGES) await memory.talk([newer, `OK. ${newer}`])
  await memory.idle()
  const before = await answersOf(memory)
  expect(before).toEqual(CHANGES.map(([, newer]) => expect.stringContaining(newer)))

  let isRunning = true
  const ended = Promise.allSettled([memory.rebuild()]).finally(() => (isRunning = false))
  while (isRunning && !(await isUnderWay(memory))) await setImmediate()
  expect(isRunning).toBe(true)
  return { memory, before, ended, isRunning: () => isRunning }
}

async function expectSearchableAtOnce(memory) {
  const ids = await memory.talk(['The axolotl is called 团子.', 'Hello to the axolotl 团子.'], { daysAgo: 2 })
  for (const query of ['axolotl', '团子'])
    expect((await memory.search(query, { workspace: WORKSPACE })).map(({ id }) => id)).toEqual(
      expect.arrayContaining(ids),
    )
}

test('answers are the same at every step of a rebuild', async () => {
  const { memory, before, ended, isRunning } = await beginRebuild()
  for (; isRunning(); await setImmediate()) expect(await answersOf(memory)).toEqual(before)
  expect(await ended).toMatchObject([{ status: 'fulfilled' }])
  expect(await answersOf(memory)).toEqual(before)
})

test('what is said during a rebuild is searchable at once', async () => {
  const { memory } = await beginRebuild()
  await expectSearchableAtOnce(memory)
})

test('after an interrupted rebuild, answers are the same and new messages are searchable at once', async () => {
  const { memory: interrupted, before } = await beginRebuild()
  const memory = await restart(interrupted)
  expect(await answersOf(memory)).toEqual(before)
  await expectSearchableAtOnce(memory)
  await memory.idle()
  expect(await answersOf(memory)).toEqual(before)
})
