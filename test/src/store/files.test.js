// People delete and copy the store's files while it is open, and lose power.
import { execFileSync } from 'node:child_process'
import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { usedMemory } from '../../support/history.js'
import { scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

const FACT = 'Our mascot is called Pemberton，小名团子。'
const WRITES = [
  ['a note', (memory) => memory.remember({ text: FACT })],
  ['a message', (memory) => memory.talk([FACT], { daysAgo: 0 })],
]

// Windows lets nobody delete or move an open database.
describe.skipIf(process.platform === 'win32').each([
  ['its folder is deleted', (folder) => rmSync(folder, { recursive: true })],
  ['its folder is moved away', (folder) => renameSync(folder, join(scratchDir(), 'moved'))],
  ['its files are deleted', (folder) => ['', '-wal', '-shm'].forEach((end) => rmSync(join(folder, `memory.db${end}`)))],
])('when %s under an open store', (_, remove) => {
  test.each(WRITES)('%s goes into a new store at the same place', async (_, write) => {
    const memory = await usedMemory()
    await memory.idle()
    remove(memory.dataDir)
    await write(memory)
    expect(await memory.texts()).toEqual([FACT])
    await memory.close()
    expect(await (await scratchMemory({ dataDir: memory.dataDir })).texts()).toEqual([FACT])
  })
})

describe('a copy of memory.db alone', () => {
  /** Another process copies it, since closing the file would drop this one's locks on it. */
  async function textsInCopy({ dataDir }) {
    const folder = scratchDir()
    const paths = [dataDir, folder].map((place) => join(place, 'memory.db'))
    execFileSync(process.execPath, ['--eval', 'fs.copyFileSync(process.argv[1], process.argv[2])', ...paths])
    return (await scratchMemory({ dataDir: folder })).texts()
  }

  test.each(WRITES)('is whole once the store is idle after %s', async (_, write) => {
    const memory = await usedMemory()
    await write(memory)
    await memory.idle()
    expect(await textsInCopy(memory)).toEqual(await memory.texts())
  })

  test('becomes whole without any further call', async () => {
    const memory = await usedMemory()
    const earlier = await memory.texts()
    await memory.talk([FACT], { daysAgo: 0 })
    await expect.poll(() => textsInCopy(memory), { interval: 500 }).toEqual([FACT, ...earlier])
  })
})

test.each([
  ['a note', (memory) => memory.remember({ text: 'Releases are cut on Thursdays.' })],
  ['a pin', (memory, id) => memory.mark(id, { pinned: true })],
  ['hiding', (memory, id) => memory.mark(id, { neverInject: true })],
  ["a workspace's pause", (memory) => memory.setRecording({ workspace: WORKSPACE, on: false })],
  ["a session's pause", (memory) => memory.setRecording({ session: { id: 's' }, on: false })],
  ['forgetting an entry', (memory, id) => memory.forget({ id })],
  ['forgetting a range with nothing in it yet', (memory) => memory.forget({ from: 1000, to: 2000 })],
  ['a rule', (memory) => memory.addRule({ trigger: 'prod', text: 'Ask first.' })],
  ['switching a rule', (memory) => memory.switchRule('link', false)],
  ['a synonym group', (memory) => memory.addSynonyms({ words: ['pool', '池子'] })],
  ['a label', (memory) => memory.labelWorkspace({ workspace: WORKSPACE, label: 'Shop' })],
])('%s is synced to disk before it is acknowledged', async (_, act) => {
  const FULL = 2
  const memory = await usedMemory()
  const [id] = await memory.talk([FACT, 'Pemberton, noted.'], { session: 's' })
  await memory.idle()

  const levels = []
  const transaction = Reflect.get(Database.prototype, 'transaction')
  const spy = vi.spyOn(Database.prototype, 'transaction').mockImplementation(function (work) {
    levels.push(this.pragma('synchronous', { simple: true }))
    return transaction.call(this, work)
  })
  onTestFinished(() => spy.mockRestore())
  await act(memory, id)
  expect(levels).toContain(FULL)
})

test('a copy that is moved over the open store is not corrupted by the old log', async () => {
  const memory = await usedMemory()
  await memory.idle()
  const [file, copy] = [join(memory.dataDir, 'memory.db'), join(scratchDir(), 'copy.db')]
  execFileSync('cp', [file, copy])
  await memory.talk(Array.from({ length: 300 }, (_, at) => `Said after the copy, number ${at}.`))
  renameSync(copy, file)
  await memory.remember({ text: FACT })
  expect((await memory.texts()).filter((text) => /after the copy|Pemberton/.test(text))).toEqual([FACT])
  await memory.close()
  const db = new Database(file)
  onTestFinished(() => void db.close())
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
})
