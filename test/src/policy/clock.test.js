// A forgetting or a pause takes effect when the person acts, whatever the clock said at the time.
import { describe, expect, test } from 'vitest'
import { exchange, restart, stopClock, usedMemory } from '../../support/history.js'
import { DAY, filesHolding, HOUR, WORKSPACE } from '../../support/memory.js'

const MINUTE = 60_000
const SESSION = { id: 's', workspace: WORKSPACE, createdAt: Date.now() - 5 * DAY }
const PRIVATE = ['The merger target is Xylophagus.', 'Xylophagus it is.']
const FRESH = ['Our mascot is called Pemberton，小名团子。', 'Pemberton，团子, noted.']

test.each([
  ['a workspace', 8, { workspace: WORKSPACE }],
  ['a workspace', 24 * 365, { workspace: WORKSPACE }],
  ['a session', 8, { session: SESSION.id }],
  ['all since a date', 1, { from: Date.now() - 7 * DAY }],
])(
  'after forgetting %s with the clock %i hours fast, new talk is stored and old is not',
  async (_, hours, selection) => {
    const setClock = stopClock()
    let memory = await usedMemory()
    const stored = exchange('stored', PRIVATE, Date.now() - 2 * DAY)
    const missed = exchange('missed', PRIVATE, Date.now() - DAY)
    await memory.record(SESSION, stored)
    setClock(hours * HOUR)
    await memory.forget(selection)

    setClock(MINUTE)
    await memory.record(SESSION, exchange('fresh', FRESH))
    expect(await memory.texts({ session: SESSION.id })).toEqual(FRESH.toReversed())

    setClock(2 * MINUTE)
    memory = await restart(memory)
    await memory.record(SESSION, [...stored, ...missed, ...exchange('later', ['Draw him.', 'Drawn.'])])
    expect(await memory.texts({ session: SESSION.id })).toEqual(['Drawn.', 'Draw him.', ...FRESH.toReversed()])
    expect(filesHolding(memory.dataDir, 'Xylophag')).toEqual([])
  },
)

describe.each([
  ['workspace', { workspace: WORKSPACE }],
  ['session', { session: SESSION }],
])("a %s's pause", (_, target) => {
  test.each([
    ['made with the clock fast', 8 * HOUR, 0],
    ['ended with the clock fast', 0, 8 * HOUR],
    ['made and ended with the clock fast', 8 * HOUR, 8 * HOUR],
    ['ended with the clock slow', 0, -8 * HOUR],
  ])('%s keeps out what was said in it, and nothing after', async (_, errorAtStart, errorAtEnd) => {
    const setClock = stopClock()
    const memory = await usedMemory()
    setClock(errorAtStart)
    await memory.setRecording({ ...target, on: false })

    setClock(MINUTE)
    const during = exchange('during', PRIVATE)
    expect(await memory.isRecording(SESSION)).toBe(false)
    await memory.record(SESSION, during)

    setClock(2 * MINUTE + errorAtEnd)
    await memory.setRecording({ ...target, on: true })

    setClock(3 * MINUTE)
    expect(await memory.isRecording(SESSION)).toBe(true)
    await memory.record(SESSION, [...during, ...exchange('fresh', FRESH)])
    expect(await memory.texts({ session: SESSION.id })).toEqual(FRESH.toReversed())
  })
})

test('a clock that is slow for a while opens no forgotten range or pause, and bars nothing older', async () => {
  const setClock = stopClock()
  const memory = await usedMemory()
  const paused = { id: 'paused', workspace: '/work/paused' }
  const [missed, older] = [
    exchange('missed', PRIVATE, Date.now() - 3 * DAY),
    exchange('older', FRESH, Date.now() - 3 * DAY),
  ]
  await memory.forget({ workspace: WORKSPACE })
  await memory.setRecording({ workspace: paused.workspace, on: false })
  setClock(-10 * DAY)
  await memory.record({ id: 'other', workspace: '/work/other' }, exchange('slow', ['Draw him.', 'Drawn.']))
  await memory.record(paused, exchange('private', PRIVATE))
  const saidWhileSlow = Date.now()

  setClock(MINUTE)
  await memory.setRecording({ workspace: paused.workspace, on: true })
  expect(await memory.record(SESSION, missed)).toEqual({ stored: 0 })
  expect(await memory.record(paused, exchange('private', PRIVATE, saidWhileSlow))).toEqual({ stored: 0 })
  expect(await memory.record(paused, older)).toEqual({ stored: 2 })
})
