// An entry is stored with its control codes, and read without them.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

const COLOURED = '\x1b[31mThe vault code is heliotrope.\x1b[0m'

test.each(['backup', 'jsonl'])(
  'a %s keeps the codes, and carries a later Hide to a store that has the entry',
  async (format) => {
    const [here, there] = [await scratchMemory(), await scratchMemory()]
    const send = async () => there.importFrom((await here.exportTo(join(scratchDir(), 'out'), { format })).path)
    const [id] = await here.talk([COLOURED])
    await send()
    await here.mark(id, { neverInject: true })
    await send()
    expect((await there.read(id)).record).toMatchObject({ text: COLOURED, neverInject: true })
  },
)

test("the model is not given what only a link's address has", async () => {
  const memory = await scratchMemory()
  const [id] = await memory.talk(['See \x1b]8;;https://wiki.test/zebrafish\x07the plan\x1b]8;;\x07 first.'])
  await memory.hidePhrase({ phrase: 'zebrafish' })
  expect((await memory.read(id, { forModel: true })).record.text).toBe('See the plan first.')
})

test('a page says where it begins in the plain text, and the project page shows a note plain', async () => {
  const memory = await scratchMemory()
  const { record } = await memory.remember({ text: COLOURED, workspace: WORKSPACE })
  expect(await memory.read(record.id, { offset: 9 })).toMatchObject({ offset: 9, plainOffset: 4 })
  expect((await memory.project({ workspace: WORKSPACE })).lines[0].text).toBe('The vault code is heliotrope.')
})
