// Standing notes, reminders and receipts.
import { expect, test } from 'vitest'
import { LIMITS } from '../../../src/model/limits.ts'
import { estimateTokens } from '../../../src/text/estimate.ts'
import { scratchMemory, WORKSPACE } from '../../support/memory.js'
import { BACKGROUND, UNRELATED_TASKS } from '../../support/scenarios.js'

const session = { id: 'now', workspace: WORKSPACE }
const turn = (memory, question, shown = '') =>
  memory.prepareTurn({ session, question, context: { messageIds: [], shown } })
const remindersOf = async (...args) =>
  (await turn(...args)).flatMap(({ text }) => /"reminder" id="(\w+)"/.exec(text)?.[1] ?? [])

test('standing notes come in slot order within their budget, and one that does not fit is reported', async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'Pinned.', pinned: true })
  await memory.remember({ text: 'Elsewhere.', pinned: true, workspace: '/work/other' })
  await memory.remember({ text: 'You are terse.', slot: 'soul' })
  const { record, overflow } = await memory.remember({ text: 'Many rules. '.repeat(150), slot: 'rules' })
  expect(overflow).toEqual([record.ref])

  const { text, items } = await memory.standing({ workspace: WORKSPACE })
  expect(items.map((item) => item.text)).toEqual(['You are terse.', 'Pinned.'])
  expect(text).toContain('1 more did not fit')
  expect(estimateTokens(text)).toBeLessThanOrEqual(400)
})

test('what one block shows, the next does not repeat', async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'Our mascot is Pemberton.', pinned: true })
  const blocks = await turn(memory, 'Who is our mascot?')
  expect(blocks.filter(({ text }) => text.includes('Pemberton')).map(({ kind }) => kind)).toEqual(['standing'])
  expect(blocks.at(-1).silence).toBe('already-shown')
})

test.each([
  ['privacy', 'my password is Fake9horse', '我的身份证号是 000'],
  ['link', 'open this link for me', '帮我打开这个链接'],
  ['danger', 'drop the orders table', '把整个数据库删了'],
  ['readonly', "look, but don't change anything", '只看不改'],
  ['forward', 'forward this to the customer', '把结果转发给客户'],
  ['leak', 'this is confidential', '這件事要保密'],
])('the %s reminder is set off in both languages, once', async (id, ...messages) => {
  const memory = await scratchMemory()
  for (const message of messages) expect(await remindersOf(memory, message)).toEqual([id])
  const shown = (await turn(memory, messages[0])).map(({ text }) => text).join('\n')
  expect(await remindersOf(memory, messages[1], shown)).toEqual([])
})

test('ordinary coding talk sets off no reminder', async () => {
  const memory = await scratchMemory()
  const talk = [
    ...BACKGROUND.map(([user]) => user),
    ...UNRELATED_TASKS,
    'add a password field and refresh the token',
    'make the field readonly and format the file',
    'fix the memory leak in the forward proxy',
    'the docs are at https://example.test/guide; open http://localhost:3000',
    '格式化代码，删除没用的变量，修一下内存泄露，把请求转发到后端',
  ]
  for (const message of talk) expect([message, await remindersOf(memory, message)]).toEqual([message, []])
})

test('a user adds and switches off rules, and no trigger can hang the worker', async () => {
  const memory = await scratchMemory()
  const { id } = await memory.addRule({ trigger: '(a+)+$|生产库', text: 'Ask first.' })
  expect(await remindersOf(memory, `${'a'.repeat(500)}!`)).toEqual([])
  expect(await remindersOf(memory, 'rm -rf 生产库')).toEqual(['danger', id])
  await memory.switchRule('danger', false)
  expect(await remindersOf(memory, 'rm -rf 生产库')).toEqual([id])
  for (const trigger of ['(', '.*', '(?=x)', '(a{999}){999}'])
    await expect(memory.addRule({ trigger, text: 'x' })).rejects.toThrow('trigger')
})

test('a receipt holds the very block, lasts through a restart, and the oldest are dropped', async () => {
  const first = await scratchMemory()
  await first.talk(['Our mascot is Pemberton.'])
  const blocks = await turn(first, 'Who is our mascot?')
  await first.saveReceipt({ session, messageId: 'q', time: Date.now(), milliseconds: 3, blocks })
  await first.record(session, [{ id: 'q', role: 'user', text: 'Who is our mascot?' }])
  await first.close()

  const memory = await scratchMemory({ dataDir: first.dataDir })
  const [receipt] = await memory.receipts()
  expect(receipt.question.text).toBe('Who is our mascot?')
  expect(receipt.blocks.map(({ lines }) => lines.map(({ text }) => text).join('\n'))).toEqual(
    blocks.flatMap(({ text }) => text || []),
  )

  for (let at = 0; at < LIMITS.receipts; at++)
    await memory.saveReceipt({ session, messageId: `${at}`, time: 1, milliseconds: 1, blocks: [] })
  expect(await memory.receipts({ before: receipt.key + 1 })).toEqual([])
  expect(await memory.stats()).toMatchObject({
    turns: LIMITS.receipts + 1,
    injections: 1,
    estimatedInjectedTokens: receipt.tokens,
  })
})
