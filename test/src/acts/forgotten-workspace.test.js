// A workspace's path and label may be as private as anything said in it.
import { dirname } from 'node:path'
import { describe, expect, test } from 'vitest'
import { backUp } from '../../support/files.js'
import { exchange, restart, stopClock, usedMemory } from '../../support/history.js'
import { DAY, filesHolding, HOUR, scratchMemory } from '../../support/memory.js'

describe.each([
  ['/work/zanzibarine-bid', 'Operation Xylophagus', ['zanzibarine', 'Xylophagus']],
  ['D:\\客户\\饕餮收购', '貔貅计划', ['饕餮', '貔貅']],
])('once %s is forgotten', (workspace, label, names) => {
  const session = { id: 'old', workspace, createdAt: Date.now() - 10 * DAY }
  const log = exchange('old', ['The bid is nine million.', 'Nine million, noted.'], session.createdAt)

  async function forgotten({ paused }) {
    const setClock = stopClock()
    const memory = await usedMemory()
    await memory.record(session, log)
    await memory.markBackfilled(session, '1')
    await memory.labelWorkspace({ workspace, label })
    if (paused) await memory.setRecording({ workspace, on: false })
    const oldBackup = await backUp(memory)
    setClock(HOUR)
    await memory.forget({ workspace })
    setClock(2 * HOUR)
    return { memory, oldBackup }
  }

  async function expectUnnamed(memory) {
    const folders = [memory.dataDir, dirname(await backUp(memory, 'jsonl'))]
    expect(names.flatMap((name) => folders.flatMap((folder) => filesHolding(folder, name)))).toEqual([])
  }

  test.each([{ paused: false }, { paused: true }])('it is named nowhere, and stays so: %j', async (state) => {
    const { memory: first, oldBackup } = await forgotten(state)
    await expectUnnamed(first)

    const memory = await restart(first)
    await memory.record(session, [...log, ...exchange('missed', ['Raise the bid.', 'Raised.'], log[1].time + 1)])
    await memory.markBackfilled(session, '2')
    await expectUnnamed(memory)

    await memory.importFrom(oldBackup)
    await expectUnnamed(memory)
    expect(await memory.texts({ session: session.id })).toEqual([])
  })

  test('its pause holds, here and in a restored store, until it is ended', async () => {
    const { memory: original } = await forgotten({ paused: true })
    const restored = await scratchMemory()
    await restored.importFrom(await backUp(original))
    const fresh = { id: 'fresh', workspace }
    for (const memory of [original, restored]) {
      expect(await memory.record(fresh, exchange('paused', ['Lower the bid.', 'Lowered.']))).toMatchObject({
        stored: 0,
      })
      await expectUnnamed(memory)
      await memory.setRecording({ workspace, on: true })
      await memory.record(fresh, exchange('resumed', ['Start afresh.', 'Started.'], Date.now() + 1000))
      expect(await memory.texts({ workspace })).toEqual(['Started.', 'Start afresh.'])
    }
  })
})
