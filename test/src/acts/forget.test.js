import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { fill } from '../../support/corpus.js'
import { DAY, filesHolding, scratchMemory, WORKSPACE } from '../../support/memory.js'

const WORD = 'zqxjkvw'

test('a forgotten word is in no byte: not in the text, the index, a claim, a title, a digest or a receipt', async () => {
  const memory = await scratchMemory()
  await fill(memory, 1000, WORKSPACE, 1)
  const session = { id: 's', workspace: WORKSPACE, title: `About ${WORD}` }
  const messages = [
    { id: 'said', role: 'user', text: `Our informant is ${WORD}，代号饕餮.`, time: Date.now() - 2 * DAY },
    { id: 'output', role: 'tool', text: `${WORD} `.repeat(5000) },
  ]
  await memory.record(session, messages)
  await memory.record({ ...session, id: 'fork', parent: 's' }, messages)
  await memory.recordCompaction(session, { id: 'c', time: 1, messageIds: ['said'] })
  const asker = { id: 'later', workspace: WORKSPACE }
  const blocks = await memory.prepareTurn({
    session: asker,
    question: 'Who is our informant?',
    context: { messageIds: [], shown: '', compaction: 'c' },
  })
  await memory.saveReceipt({ session: asker, messageId: 'q', time: 1, milliseconds: 1, blocks })
  expect(JSON.stringify(await memory.receipts())).toContain(WORD)
  await fill(memory, 1000, WORKSPACE, 2)

  expect(await memory.forget({ ids: ['said', 'output'] })).toEqual({
    erased: 2,
    scrubbed: true,
    notice: expect.stringMatching(/DSH's own session log and any earlier backup/),
  })
  // The index shares a term's first letters with the term before it.
  for (const part of [WORD.slice(1), '餮']) expect(filesHolding(memory.dataDir, part)).toEqual([])

  expect(await memory.record(session, messages)).toEqual({ stored: 0 })
  expect(filesHolding(memory.dataDir, WORD.slice(1))).toEqual([])
})

test.each([1, 2, 40])('that holds for each of %i messages forgotten in turn', async (count) => {
  const memory = await scratchMemory()
  const wordAt = (at) => `${at + 100}${WORD}${at + 100}`
  const ids = await memory.talk(Array.from({ length: count }, (_, at) => wordAt(at)))
  for (const [at, id] of ids.slice(0, 3).entries()) {
    await memory.forget({ id })
    expect(filesHolding(memory.dataDir, wordAt(at).slice(3))).toEqual([])
  }
})

test.each([
  ['a session', { session: 'b' }, ['three', 'one']],
  ['a workspace', { workspace: '/work/other' }, ['two', 'one']],
  ['a date range', { from: Date.now() - 25 * DAY, to: Date.now() - 15 * DAY }, ['three', 'one']],
])('%s can be previewed and forgotten, and backfill adds nothing to it', async (_, selection, left) => {
  const memory = await scratchMemory()
  const sessions = [
    ['one', { session: 'a', daysAgo: 30 }],
    ['two', { session: 'b', daysAgo: 20 }],
    ['three', { session: 'c', daysAgo: 10, workspace: '/work/other' }],
  ]
  for (const [text, place] of sessions) await memory.talk([text], place)
  expect((await memory.previewForget(selection)).count).toBe(1)
  expect(await memory.texts()).toHaveLength(3)

  await memory.forget(selection)
  const [, place] = sessions.find(([text]) => !left.includes(text))
  await memory.talk(['never stored before'], place)
  expect(await memory.texts()).toEqual(left)
  await memory.talk(['said afterwards'], { ...place, time: Date.now() + 5 })
  expect(await memory.texts()).toEqual(['said afterwards', ...left])
})

test('an empty or contradictory selection erases nothing', async () => {
  const memory = await scratchMemory()
  const [id] = await memory.talk(['kept'])
  for (const selection of [
    {},
    { ids: [] },
    { id: undefined },
    { sesion: 'x' },
    { id, from: 0 },
    { ids: [id, 'unknown'] },
    { from: 5, to: 1 },
  ]) {
    await expect(memory.forget(selection)).rejects.toThrow()
  }
  expect(await memory.texts()).toEqual(['kept'])
})

test('the preview offers the replies and notes that repeat an entry', async () => {
  const memory = await scratchMemory()
  const [id] = await memory.talk([
    'My locker combination is 48-21-07, by the way.',
    'Got it: 48-21-07.',
    'Now fix the footer.',
    'Fixed.',
  ])
  await memory.remember({ text: 'Keeps things at the gym.', cites: [id] })
  await memory.talk(['Is the gym open?', 'Yes, and your locker combination is 48-21-07.'], { daysAgo: 2 })
  expect(
    (await memory.previewForget({ id })).related.map(({ text }) => text).sort((a, b) => a.localeCompare(b)),
  ).toEqual(['Got it: 48-21-07.', 'Keeps things at the gym.', 'Yes, and your locker combination is 48-21-07.'])
})

test('a scrub that a reader delays is reported, and finished later', async () => {
  const memory = await scratchMemory()
  const [id] = await memory.talk([WORD])
  const reader = new Database(join(memory.dataDir, 'memory.db'))
  reader.exec('begin; select count(*) from entry')

  expect(await memory.forget({ id })).toMatchObject({
    erased: 1,
    scrubbed: false,
    notice: expect.stringContaining('delaying'),
  })
  expect((await memory.condition()).problems).toMatchObject([{ kind: 'scrub' }])
  expect(filesHolding(memory.dataDir, WORD)).not.toEqual([])

  reader.exec('commit').close()
  await expect.poll(async () => (await memory.condition()).problems).toEqual([])
  expect(filesHolding(memory.dataDir, WORD)).toEqual([])
})

test('an erasure leaves no unused page, and a write that comes meanwhile is kept', async () => {
  const memory = await scratchMemory()
  await fill(memory, 2000, '/work/other')
  await memory.idle()
  const before = (await memory.stats()).bytes
  let isErasing = true
  const erasing = memory.forget({ workspace: '/work/other' }).finally(() => (isErasing = false))
  let notes = 0
  for (; isErasing; await sleep(20)) await memory.remember({ text: `Note ${++notes}.` })

  expect(await erasing).toMatchObject({ erased: 2000, scrubbed: true })
  expect(await memory.condition()).toMatchObject({ records: notes, problems: [], resolved: [] })
  expect((await memory.stats()).bytes).toBeLessThan(before / 2)
})

test('questions are answered all through a large erase', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Our mascot is Pemberton.'])
  await fill(memory, 4000, '/work/other')
  let isErasing = true
  const erasing = memory.forget({ workspace: '/work/other' }).finally(() => (isErasing = false))
  let answers = 0
  for (; isErasing; answers++) {
    expect(await memory.ask('Who is our mascot?')).toContain('Pemberton')
    await new Promise(setImmediate)
  }
  expect((await erasing).erased).toBe(4000)
  expect(answers).toBeGreaterThan(20)
})

test('an excluded workspace stores no message, receipt or note of the model, then or later', async () => {
  const memory = await scratchMemory()
  const session = { id: 's', workspace: WORKSPACE, title: WORD }
  await memory.setRecording({ workspace: WORKSPACE, on: false })
  const time = Date.now()
  await memory.record(session, [{ id: 'm', role: 'user', text: WORD }])
  await memory.saveReceipt({ session, messageId: 'other', time, milliseconds: 1, blocks: [] })
  await expect(memory.remember({ text: WORD, author: 'model', session: 's' })).rejects.toMatchObject({
    code: 'refused',
  })
  await new Promise((resolve) => setTimeout(resolve, 5))

  await memory.setRecording({ workspace: WORKSPACE, on: true })
  await memory.record(session, [
    { id: 'missed', role: 'user', text: WORD, time },
    { id: 'fresh', role: 'user', text: 'on again' },
  ])
  expect(await memory.texts()).toEqual(['on again'])
  expect(await memory.receipts()).toEqual([])
  expect(filesHolding(memory.dataDir, WORD)).toEqual([])
})

test('a fork that does not name its parent is off the record with it', async () => {
  const memory = await scratchMemory()
  const seedIds = await memory.talk(['before'], { session: 'parent' })
  await memory.setRecording({ session: { id: 'parent' }, on: false })
  await memory.record({ id: 'fork', workspace: WORKSPACE, seedIds }, [{ id: 'm', role: 'user', text: WORD }])
  expect(await memory.texts()).toEqual(['before'])
})
