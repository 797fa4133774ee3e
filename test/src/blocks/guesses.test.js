// A statement that looks a little like a question or like chatter is still a statement.
import { describe, expect, test } from 'vitest'
import { firstTurn, textOf, usedMemory } from '../../support/history.js'
import { DAY, scratchMemory, WORKSPACE } from '../../support/memory.js'

describe.each([
  ['The latency dashboard is at https://grafana.shop.test/d/latency?orgId=1', 'Where is our latency dashboard?'],
  ['监控面板在 https://grafana.shop.test/d/main?orgId=1', '我们的监控面板在哪？'],
  ['The nickname field is typed nickname?: string', 'How is our nickname field typed?'],
  ['When the sandbox hangs run make sandbox-reset.', 'What do we do when the sandbox hangs?'],
  ['What matters for invoices is the ledger date.', 'What matters for our invoices?'],
  ['不管什么情况都不要直接推 release 分支', '我们可以直接推 release 分支吗？'],
  ['无论改多少代码都要先跑冒烟测试', '我们改代码要先跑冒烟测试吗？'],
  ['What we decided is to keep invoices in Zurich.', 'Where do we keep invoices?'],
  ['Never retry jobs.', 'What is our rule on retrying jobs?'],
  ['Never work nights.', 'Do we work nights?'],
])('"%s"', (said, question) => {
  test('is recalled from a message', async () => {
    const memory = await usedMemory()
    const [id] = await memory.talk([said, /\p{Script=Han}/u.test(said) ? `好的，${said}` : `Understood. ${said}`])
    const { items } = await memory.recall(question, { workspace: WORKSPACE })
    expect(items).toContainEqual(expect.objectContaining({ id, text: said }))
  })

  test('is recalled from a note', async () => {
    const memory = await usedMemory()
    await memory.remember({ text: said, workspace: WORKSPACE, time: Date.now() - 10 * DAY })
    expect(textOf(await firstTurn(memory, question))).toContain(said)
  })
})

test('a correction does not silence the question that its older statement answered', async () => {
  const memory = await scratchMemory()
  await memory.talk(['We use Jest for tests.'])
  await memory.talk(['We replaced Jest with Vitest.'], { daysAgo: 5 })
  expect(await memory.ask('What do we use for tests?')).toMatch(/Vitest[^]*use Jest/)
})
