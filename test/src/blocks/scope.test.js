import { expect, test } from 'vitest'
import { addHistory, firstTurn, textOf, usedMemory } from '../../support/history.js'
import { DAY, WORKSPACE } from '../../support/memory.js'

const CLIENT = '/work/client'

test.each([
  ['rule', { slot: 'rules' }, 'Indent with two spaces.', 'Indent with tabs for Zanzibarine.', 'How do we indent?'],
  ['pinned note', { pinned: true }, '提交信息用英文写。', '饕餮项目的提交信息用中文写。', '我们的提交信息用什么写？'],
  ['note', {}, 'Invoices go to Marguerite.', 'Invoices go to Zanzibarine.', 'Where do our invoices go?'],
])(
  "a workspace's note that replaces a %s for all changes only that workspace",
  async (_, fields, all, own, question) => {
    const memory = await addHistory(await usedMemory(), CLIENT)
    const { record } = await memory.remember({ text: all, ...fields, time: Date.now() - 10 * DAY })
    const elsewhere = async () => [textOf(await firstTurn(memory, question, WORKSPACE)), await memory.ask(question)]
    const before = await elsewhere()
    expect(before).toEqual([expect.stringContaining(all), expect.stringContaining(all)])

    await memory.remember({ text: own, ...fields, workspace: CLIENT, replaces: record.ref })
    expect(await elsewhere()).toEqual(before)
    const there = textOf(await firstTurn(memory, question, CLIENT))
    expect(there).toContain(own)
    expect(there).not.toContain(all)
  },
)
