// Pauses, forgettings and hidings outlive a store that is damaged and moved away.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { backUp } from '../../support/files.js'
import { knows, repository, takes } from '../../support/git.js'
import { filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

const SAID = {
  kept: 'The courier is Quillon.',
  forgotten: 'The diagnosis is lupus.',
  hidden: 'My manager Dana is leaving.',
  partly: 'My salary is 185000. The depot is in Marrowgate.',
  gapped: 'The pin is 77410. The office is in Quillhaven.',
  phrase: 'The buyer is Zanzibarine. Exports are in Parquet.',
  paused: 'The offer from Globex came.',
}
const PRIVATE = /lupus|Dana|185000|77410|Zanzibarine|Globex/
const session = { id: 's', workspace: WORKSPACE }

async function withChoices() {
  const memory = await scratchMemory()
  const log = Object.entries(SAID).map(([id, text], at) => ({ id, text, role: 'user', time: 1e12 + at }))
  await memory.record(session, log.slice(0, -1))
  const early = await backUp(memory)
  await memory.forget({ id: 'forgotten' })
  await memory.forget({ id: 'gapped', passage: 'The pin is 77410.' })
  await memory.mark('hidden', { neverInject: true })
  await memory.mark('partly', { neverInject: true, passage: 'My salary is 185000.' })
  await memory.hidePhrase({ phrase: 'Zanzibarine' })
  await memory.setRecording({ session, on: false })
  log.at(-1).time = Date.now()
  await memory.record(session, log)
  await memory.setRecording({ session, on: true })
  await memory.idle()
  return { memory, log, early, late: await backUp(memory) }
}

async function afterLoss(memory) {
  await memory.close()
  renameSync(join(memory.dataDir, 'memory.db'), join(scratchDir(), 'damaged.db'))
  return scratchMemory({ dataDir: memory.dataDir })
}

const seenBy = async (memory) =>
  (await memory.search(Object.values(SAID).join(' '), { forModel: true })).map(({ text }) => text).join('\n')

test('backfill and an old backup bring none of it back, even after a second loss, and a late backup restores the rest', async () => {
  const { memory: first, log, early, late } = await withChoices()
  expect(readFileSync(join(first.dataDir, 'choices.json'), 'utf8')).not.toMatch(/Zanzibarine|Marrowgate|shop/i)
  const memory = await afterLoss(await afterLoss(first))
  await memory.record(session, log)
  await memory.importFrom(early)
  await memory.idle()
  expect(await seenBy(memory)).not.toMatch(PRIVATE)
  for (const word of ['Quillon', 'Marrowgate', 'Parquet']) expect(await seenBy(memory)).toContain(word)
  expect(['lupus', '77410', 'Globex'].flatMap((word) => filesHolding(memory.dataDir, word))).toEqual([])

  await memory.importFrom(late)
  expect(await seenBy(memory)).toContain('Quillhaven')
  expect(await seenBy(memory)).not.toMatch(PRIVATE)
  await memory.mark('hidden', { neverInject: false })
  expect(await seenBy(memory)).toContain('Dana')
})

test("while the store can be read its own copy rules, and a damaged mirror is only a new store's concern", async () => {
  const { memory: first } = await withChoices()
  const { dataDir } = first
  const stale = readFileSync(join(dataDir, 'choices.json'))
  await first.mark('hidden', { neverInject: false })
  await first.close()
  writeFileSync(join(dataDir, 'choices.json'), stale)
  const memory = await scratchMemory({ dataDir })
  expect(await seenBy(memory)).toContain('Dana')
  await memory.close()
  writeFileSync(join(dataDir, 'choices.json'), '{')
  await expect(afterLoss(memory)).rejects.toThrow(/choices\.json.*damaged/)
})

test('without the mirror, what an imported pause covers is hidden, and can be erased in one step', async () => {
  const { memory: first, log, late } = await withChoices()
  await first.close()
  rmSync(join(first.dataDir, 'choices.json'))
  const memory = await afterLoss(first)
  await memory.record(session, [...log, { id: 'reply', role: 'assistant', text: 'Take the Globex offer.' }])
  const { advice } = await memory.importFrom(late)
  expect(await seenBy(memory)).not.toMatch(PRIVATE)
  const [, act] = /^2 stored here during a pause.*--act (\S+)$/.exec(advice.join('\n'))
  expect(await memory.acts({ id: act })).toMatchObject([{ isOfPause: true, listed: 2 }])
  expect(await memory.forget({ act })).toMatchObject({ erased: 2 })
  expect(filesHolding(memory.dataDir, 'Globex')).toEqual([])
})

test('an imported pause covers the whole turn of a request that was made in it, with its steering and subagents', async () => {
  const [paused, memory] = [await scratchMemory(), await scratchMemory()]
  const parent = { id: 'parent', workspace: WORKSPACE }
  await paused.setRecording({ workspace: WORKSPACE, on: false })
  const time = Date.now()
  await expect.poll(() => Date.now()).toBeGreaterThan(time + 5)
  await paused.setRecording({ workspace: WORKSPACE, on: true })
  const later = Date.now() + 1000
  await memory.record(parent, [
    { id: 'request', role: 'user', text: 'Look into the offer.', time: time + 2 },
    { id: 'steer', role: 'user', text: 'And the Globex bonus.', time: later - 2, joinsTurn: true },
    { id: 'reply', role: 'assistant', text: 'Globex pays 7000.', time: later + 2 },
  ])
  await memory.record({ ...parent, id: 'child', parent: 'parent', subagent: true, createdAt: later }, [
    { id: 'found', role: 'assistant', text: 'Globex offers more.', time: later + 1 },
  ])
  const path = join(paused.dataDir, 'pause.backup')
  await paused.exportTo(path)
  await memory.importFrom(path)
  expect(await memory.search('Globex', { forModel: true })).toEqual([])
})

test('older history that is imported during a pause is there after it', async () => {
  const [other, memory] = [await scratchMemory(), await scratchMemory()]
  await other.talk([SAID.kept])
  await memory.setRecording({ workspace: WORKSPACE, on: false })
  await memory.importFrom(await backUp(other))
  await memory.setRecording({ workspace: WORKSPACE, on: true })
  expect(await memory.texts()).toEqual([SAID.kept])
})

test('backfill gives no erased title back, and no session to the project that has taken its path', async () => {
  const first = await scratchMemory()
  const workspace = repository()
  const old = { id: 'old', workspace, title: 'The lupus letter' }
  const log = [SAID.forgotten, 'Our mascot is Pemberton.'].map((text, at) => ({ id: `m${at}`, role: 'user', text }))
  await first.record(old, log)
  await first.forget({ id: 'm0' })
  rmSync(workspace, { recursive: true })
  await takes(first, repository({ at: workspace }))
  const memory = await afterLoss(first)
  await memory.record(old, log)
  expect([await knows(memory, workspace), await memory.texts(), filesHolding(memory.dataDir, 'lupus')]).toEqual([
    false,
    [log[1].text],
    [],
  ])
})
