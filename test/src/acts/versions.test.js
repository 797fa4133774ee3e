// Of the versions of a note, only the latest is in force.
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { storeFile } from '../../../src/store/open.ts'
import { scratchDir, scratchMemory } from '../../support/memory.js'

const swap = async (from, to) => to.importFrom((await from.exportTo(join(scratchDir(), 'backup'))).path)

let clock = Date.now() - 1000
async function write(memory, day, replaces) {
  const { record } = await memory.remember({ text: `Releases are on ${day}.`, slot: 'rules', replaces, time: ++clock })
  return record.ref
}

async function chain(memory, days) {
  const refs = []
  for (const day of days) refs.push(await write(memory, day, refs.at(-1)))
  return refs
}

const inForce = async (memory) => (await memory.turn()).all.match(/\w+day(?=\.)/g) ?? []

test('after two corrections of one, also on two machines', async () => {
  const [one, other] = [await scratchMemory(), await scratchMemory()]
  const first = await write(one, 'Monday')
  await swap(one, other)
  await write(one, 'Wednesday', await write(one, 'Tuesday', first))
  const last = await write(other, 'Friday', first)
  await swap(one, other)
  await swap(other, one)
  for (const store of [one, other]) expect(await inForce(store)).toEqual(['Friday'])
  await one.mark(last, { retracted: true })
  expect(await inForce(one)).toEqual(['Wednesday'])
})

test('to undo one of two corrections leaves the other, and to forget the latest leaves the one before it', async () => {
  const memory = await scratchMemory()
  const [first, undone] = await chain(memory, ['Monday', 'Tuesday'])
  const second = await write(memory, 'Wednesday', first)
  await write(memory, 'Thursday', first)
  await memory.undo(undone)
  await memory.forget({ id: await write(memory, 'Friday', second) })
  expect(await inForce(memory)).toEqual(['Thursday'])
})

test('to undo a correction whose note is forgotten takes back the later versions', async () => {
  const memory = await scratchMemory()
  const [, between] = await chain(memory, ['Monday', 'Tuesday', 'Friday'])
  await memory.forget({ id: between })
  await memory.undo(between)
  expect(await inForce(memory)).toEqual(['Monday'])
})

test('after "Still true" on the earlier of two corrections, and where a slow clock has corrected the later', async () => {
  const memory = await scratchMemory()
  const [first, earlier] = await chain(memory, ['Monday', 'Tuesday'])
  const replaces = await write(memory, 'Friday', first)
  await memory.remember({ text: 'Releases are on Sunday.', slot: 'rules', replaces, time: clock - 500 })
  expect(await inForce(memory)).toEqual(['Sunday'])
  await memory.mark(earlier, { reinstated: true })
  expect(await inForce(memory)).toEqual(['Tuesday'])
})

test('after "Still true" and a further correction', async () => {
  const memory = await scratchMemory()
  const [first] = await chain(memory, ['Monday', 'Tuesday'])
  await memory.mark(first, { reinstated: true })
  await new Promise((resolve) => setTimeout(resolve, 3))
  await write(memory, 'Friday', first)
  expect(await inForce(memory)).toEqual(['Friday'])
})

test.each([
  ['forgotten', (memory, id) => memory.forget({ id })],
  ['marked outdated', (memory, id) => memory.mark(id, { retracted: true })],
])('when one between is %s, here and in a copy, until the last goes too', async (_, remove) => {
  const [memory, copy] = [await scratchMemory(), await scratchMemory()]
  const [, between, last] = await chain(memory, ['Monday', 'Tuesday', 'Friday'])
  await remove(memory, between)
  await swap(memory, copy)
  for (const store of [memory, copy]) {
    expect(await inForce(store)).toEqual(['Friday'])
    await remove(store, last)
    expect(await inForce(store)).toEqual(['Monday'])
  }
})

test.each([1, 2])('the preview of forgetting version %i offers those that would return', async (at) => {
  const memory = await scratchMemory()
  const refs = await chain(memory, ['Monday', 'Tuesday', 'Friday'])
  const { related } = await memory.previewForget({ id: refs[at] })
  expect(new Set(related.filter(({ reason }) => reason === 'returns').map(({ ref }) => ref))).toEqual(
    new Set(at === 2 ? refs.slice(0, at) : []),
  )
})

test('the preview of forgetting a version does not offer an earlier one that is outdated', async () => {
  const memory = await scratchMemory()
  const [first, last] = await chain(memory, ['Monday', 'Tuesday'])
  await memory.mark(first, { retracted: true })
  expect((await memory.previewForget({ id: last })).related.filter(({ reason }) => reason === 'returns')).toEqual([])
})

test('the preview of forgetting a version that was taken back does not offer what another replaces', async () => {
  const memory = await scratchMemory()
  const [first, undone] = await chain(memory, ['Monday', 'Tuesday'])
  await memory.mark(undone, { retracted: true })
  await write(memory, 'Friday', first)
  expect((await memory.previewForget({ id: undone })).related.filter(({ reason }) => reason === 'returns')).toEqual([])
})

test('the preview of forgetting one of two rival versions offers the other', async () => {
  const memory = await scratchMemory()
  const [first, rival] = await chain(memory, ['Monday', 'Tuesday'])
  await write(memory, 'Friday', first)
  const {
    records: [last],
  } = await memory.recent({ limit: 1 })
  const { related } = await memory.previewForget({ id: last.id })
  expect(related.filter(({ reason }) => reason === 'returns').map(({ ref }) => ref)).toContain(rival)
})

test('in a store whose replacements are not yet acts', async () => {
  const earlier = await scratchMemory()
  const [first] = await chain(earlier, ['Monday', 'Tuesday', 'Wednesday'])
  await write(earlier, 'Friday', first)
  await earlier.close()
  new Database(storeFile(earlier.dataDir))
    .exec(
      `delete from reach; delete from act;
       create table replacement as select key as note, note ->> 'replaces' as replaced from entry where replaced not null;
       update replacement set replaced = (select id from entry where ref = replaced) where replaced = '${first}';
       pragma user_version = 8`,
    )
    .close()
  expect(await inForce(await scratchMemory({ dataDir: earlier.dataDir }))).toEqual(['Friday'])
})

test('an undone version returns with a later one, unless it has since been marked outdated', async () => {
  for (const [isMarked, day] of [
    [false, 'Tuesday'],
    [true, 'Monday'],
  ]) {
    const memory = await scratchMemory()
    const [, second, third] = await chain(memory, ['Monday', 'Tuesday', 'Wednesday'])
    await memory.undo((await memory.acts()).find(({ correction }) => correction?.ref === second).id)
    if (isMarked) await memory.mark(second, { retracted: true })
    await memory.mark(third, { retracted: false })
    await memory.forget({ id: third })
    expect(await inForce(memory)).toEqual([day])
  }
})
