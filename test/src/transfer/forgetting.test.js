// What is forgotten on one machine, and the backups that travel between machines.
import { setImmediate } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { scratchCli } from '../../support/cli.js'
import { fill } from '../../support/corpus.js'
import { backUp } from '../../support/files.js'
import { exchange, restart, usedMemory } from '../../support/history.js'
import { DAY, filesHolding, scratchMemory, WORKSPACE } from '../../support/memory.js'

const time = Date.now() - 20 * DAY
const SHARED = exchange('shared', ['The merger target is Xylophagus.', 'Xylophagus it is.'], time)

describe.each([
  ['a workspace', { workspace: '/work/deal' }],
  ['a session', { session: 'deal' }],
  ['a date range', { from: time - DAY, to: time + DAY }],
  ["a workspace's date range", { workspace: '/work/deal', from: time - DAY, to: time + DAY }],
])('when %s is forgotten here, and another machine has more of it', (_, selection) => {
  const session = { id: 'deal', workspace: '/work/deal' }
  const more = [
    ...exchange('more', ['饕餮的报价是九亿。', '好的，饕餮报价九亿。'], time + 1000),
    { id: 'output', role: 'tool', text: '饕餮.xlsx', time: time + 2000 },
  ]

  async function machines() {
    const [here, other] = [await usedMemory(), await usedMemory()]
    await here.record(session, SHARED)
    await other.record(session, [...SHARED, ...more])
    await other.talk(['Our mascot is called Pemberton.', 'Pemberton, noted.'])
    await here.forget(selection)
    return { here, other }
  }

  test("the other's backup brings none of it in", async () => {
    const { here, other } = await machines()
    const { skipped } = await here.importFrom(await backUp(other))
    expect(await here.texts({ session: session.id })).toEqual([])
    expect(skipped.forgotten).toBe(5)
    expect(filesHolding(here.dataDir, '餮')).toEqual([])
    expect(await here.ask('What is our mascot called?')).toContain('Pemberton')
  })

  test("a store restored from this one's backup keeps it out of backfill", async () => {
    const { here } = await machines()
    const restored = await scratchMemory()
    await restored.importFrom(await backUp(here))
    await restored.record(session, [...SHARED, ...more])
    expect(await restored.texts({ session: session.id })).toEqual([])
  })

  test('the other keeps what only it held, is told so, and can still restore its own backup', async () => {
    const { here, other } = await machines()
    const { erased, advice } = await other.importFrom(await backUp(here))
    expect(erased).toBe(SHARED.length)
    const kept = more.map(({ text }) => text).reverse()
    expect(await other.texts({ session: session.id })).toEqual(kept)

    const restored = await scratchMemory()
    await restored.importFrom(await backUp(other))
    expect(await restored.texts({ session: session.id })).toEqual(kept)
    expect((await restored.condition()).records).toBe((await other.condition()).records)
    expect(advice.filter((line) => /forgotten elsewhere/.test(line))).toEqual([expect.stringMatching(/\b3\b/)])
  })
})

describe('an import that forgets an entry, and is interrupted', () => {
  const session = { id: 's', workspace: WORKSPACE }
  const FILLER = 3000

  const INTERRUPTIONS = {
    closed(memory, path) {
      const ended = Promise.allSettled([memory.importFrom(path)])
      return () => memory.close().then(() => ended)
    },
    killed(memory, path) {
      const { stop } = scratchCli().start('import', path, '--data-dir', memory.dataDir)
      return () => stop('SIGKILL')
    },
  }

  async function interrupted(how) {
    const [memory, other] = [await usedMemory(), await scratchMemory()]
    for (const each of [memory, other]) await each.record(session, SHARED)
    await other.forget({ ids: SHARED.map(({ id }) => id) })
    await fill(other, FILLER, '/work/other')
    const { records } = await memory.condition()

    const stop = INTERRUPTIONS[how](memory, await backUp(other))
    while ((await memory.condition()).records <= records) await setImmediate()
    await stop()
    const reopened = await restart(memory)
    expect((await reopened.condition()).records).toBeLessThan(FILLER)
    return reopened
  }

  async function expectErased(memory) {
    expect(await memory.ask('What is our merger target?')).not.toContain('Xylophagus')
    expect(filesHolding(memory.dataDir, 'ylophag')).toEqual([])
  }

  test.each(['closed', 'killed'])('(%s) erases it by the next start', async (how) => {
    const memory = await interrupted(how)
    await memory.idle()
    await expectErased(memory)
  })

  test('does not stop it from being forgotten by id', async () => {
    const memory = await interrupted('closed')
    await memory.forget({ ids: SHARED.map(({ id }) => id) })
    await expectErased(memory)
  })
})
