// A pause keeps out what is said during it. What was said before only waits.
import { describe, expect, test } from 'vitest'
import { backUp } from '../../support/files.js'
import { exchange, restart, stopClock, usedMemory } from '../../support/history.js'
import { DAY, filesHolding, HOUR, scratchMemory, WORKSPACE } from '../../support/memory.js'

const SESSION = { id: 'older', workspace: WORKSPACE, createdAt: Date.now() - 10 * DAY }
const ENGLISH = ['Our mascot is called Pemberton.', 'Pemberton is a fine name for a mascot.']
const CHINESE = ['我们的吉祥物叫团子。', '好的，吉祥物叫团子。']
const PRIVATE = ['The merger target is Xylophagus.', 'Xylophagus it is.']

describe.each([
  ['a workspace', { workspace: WORKSPACE }, ENGLISH, 'What is our mascot called?'],
  ['a workspace, in Chinese', { workspace: WORKSPACE }, CHINESE, '我们的吉祥物叫什么？'],
  ['a session', { session: SESSION }, ENGLISH, 'What is our mascot called?'],
])('a pause of %s', (_, target, texts, question) => {
  /** Backfill first meets the session during the pause. */
  async function pausedOverRestart() {
    const setClock = stopClock()
    let memory = await usedMemory()
    await memory.setRecording({ ...target, on: false })
    setClock(HOUR)
    const log = [...exchange('before', texts, SESSION.createdAt), ...exchange('during', PRIVATE)]
    setClock(2 * HOUR)
    memory = await restart(memory)
    expect(await memory.record(SESSION, log)).toMatchObject({ stored: 0 })
    await memory.markBackfilled(SESSION, 'revision')
    await memory.setRecording({ ...target, on: true })
    setClock(3 * HOUR)
    return { memory: await restart(memory), log }
  }

  test('makes backfill read an older session again once it is over', async () => {
    const { memory } = await pausedOverRestart()
    expect(await memory.backfilled()).not.toHaveProperty(SESSION.id)
  })

  test('keeps out only what was said during it', async () => {
    const { memory, log } = await pausedOverRestart()
    await memory.record(SESSION, log)
    expect(await memory.texts({ session: SESSION.id })).toEqual(texts.toReversed())
    expect(await memory.ask(question)).toContain(texts[0])
    expect(filesHolding(memory.dataDir, 'Xylophag')).toEqual([])
  })

  test('is named by an import as the reason for what it skips', async () => {
    const { memory, log } = await pausedOverRestart()
    const other = await scratchMemory()
    await other.record(SESSION, [...log, ...exchange('unseen', PRIVATE, log.at(-1).time + 1000)])
    const { taken, skipped } = await memory.importFrom(await backUp(other))
    expect({ taken, skipped }).toEqual({ taken: { messages: 2 }, skipped: { 'off the record': 4 } })
    expect(filesHolding(memory.dataDir, 'Xylophag')).toEqual([])
  })
})

test('a session keeps its workspace, and that workspace its pause, when later calls name neither', async () => {
  const memory = await usedMemory()
  const said = (id) => memory.record({ id: 'bare' }, [{ id, role: 'user', text: 'Hello there.' }])
  await memory.record({ id: 'bare', workspace: '/work/bare' }, [])
  await said('first')
  expect(await memory.texts({ workspace: '/work/bare' })).toHaveLength(1)
  await memory.setRecording({ workspace: '/work/bare', on: false })
  await memory.forget({ workspace: '/work/bare' })
  await new Promise((resolve) => setTimeout(resolve, 5))
  expect(await said('second')).toEqual({ stored: 0 })
})
