import { expect, test } from 'vitest'
import { backUp } from '../../support/files.js'
import { exchange, firstTurn, stopClock, textOf, usedMemory } from '../../support/history.js'
import { DAY, HOUR, WORKSPACE } from '../../support/memory.js'

const ID = 'fact-said'
const UNMARKED = { pinned: false, retracted: false, neverInject: false, reinstated: false }

async function swap(machines) {
  const paths = await Promise.all(machines.map((memory) => backUp(memory)))
  for (const [at, memory] of machines.entries()) await memory.importFrom(paths[1 - at])
}

/** Two machines with one entry, each of which then marks it, an hour apart. */
async function markedApart(shared, first, second) {
  const setClock = stopClock()
  const machines = [await usedMemory(), await usedMemory()]
  const messages = exchange('fact', ['The informant is Xylophagus，代号饕餮。', 'Xylophagus, noted.'], Date.now() - DAY)
  await machines[0].record({ id: 's', workspace: WORKSPACE }, messages)
  await machines[0].mark(ID, shared)
  await swap(machines)
  for (const [at, marks] of [first, second].entries()) {
    setClock((at + 1) * HOUR)
    await machines[at].mark(ID, marks)
  }
  await swap(machines)
  return machines
}

test.each([
  [{}, { neverInject: true }, { pinned: true }],
  [{}, { pinned: true }, { neverInject: true }],
  [{}, { retracted: true }, { pinned: true }],
  [{ pinned: true }, { neverInject: true }, { pinned: false }],
  [{ retracted: true }, { retracted: false }, { pinned: true }],
  [{}, { neverInject: true, pinned: true }, { reinstated: true }],
])('from %j, %j on one machine and %j on the other both hold after a swap', async (shared, first, second) => {
  for (const memory of await markedApart(shared, first, second))
    expect((await memory.read(ID)).record).toMatchObject({ ...UNMARKED, ...shared, ...first, ...second })
})

test('what one machine hid is not shown because the other pinned it', async () => {
  for (const memory of await markedApart({}, { neverInject: true }, { pinned: true }))
    expect(textOf(await firstTurn(memory, 'Who is our informant?'))).not.toContain('饕餮')
})
