// What came of earlier work: in recall, in the band, and in a fork.
import { expect, test } from 'vitest'
import { DAY, HOUR, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { BACKGROUND } from '../../support/scenarios.js'

async function memoryWithBackground() {
  const memory = await scratchMemory()
  for (const [at, turn] of BACKGROUND.entries()) await memory.talk(turn, { daysAgo: 60 - at / 4 })
  return memory
}

const blocksOf = async (memory, question, { session, messageIds = [], previous } = {}) =>
  Object.fromEntries(
    (
      await memory.prepareTurn({
        session: { id: 'now', workspace: WORKSPACE, ...session },
        question,
        previous,
        context: { messageIds, shown: '' },
      })
    ).map(({ kind, text }) => [kind, text]),
  )

test.each([
  ['There is no such folder, you made that up.', 'Where are the invoice templates kept?'],
  ['没有这个目录，是你瞎编的。', 'Which folder has the invoice templates?'],
])('a claim that the user disputed never comes alone: %s', async (objection, question) => {
  const memory = await memoryWithBackground()
  await memory.talk([
    'Find the invoice templates.',
    'The invoice templates are kept in the folder assets/billing.',
    objection,
    'Sorry.',
  ])
  const text = await memory.ask(question)
  expect(text).toContain('assets/billing')
  expect(text).toContain(objection)
})

test.each(['Still broken.', 'That didn’t work', 'It still times out', '不行，又挂了'])(
  'a first "fixed" comes with the ending that overtook it: %s',
  async (objection) => {
    const memory = await memoryWithBackground()
    await memory.talk([
      'The avatar upload hangs at 99%.',
      'Fixed the avatar upload hang by raising the client timeout.',
      objection,
      'The cause was nginx buffering; proxy_request_buffering is now off.',
    ])
    expect(await memory.ask('How did we fix the avatar upload hang?')).toContain('proxy_request_buffering')
  },
)

test.each(['go ahead', '请立即执行', 'any idea why?', 'ありがとうございます', 'Спасибо большое!'])(
  'in mid-session, "%s" recalls nothing',
  async (question) => {
    const memory = await memoryWithBackground()
    for (const old of [
      'go ahead and drop the legacy tables',
      '请立即执行数据库清理脚本',
      'any idea why the cache is cold?',
      question,
    ])
      await memory.talk([old, 'That is done now, and the checks pass.'])
    const previous = 'The date picker opens behind the modal.'
    const messageIds = await memory.talk([previous, 'I would raise its z-index.'], { session: 'now', daysAgo: 0.01 })
    expect((await blocksOf(memory, question, { messageIds, previous })).recall).toBe('')
  },
)

test('Japanese gets English headings, and a Russian noun is found in another case', async () => {
  const memory = await memoryWithBackground()
  await memory.talk(['本番環境のデータベースは PostgreSQL 16 です。'])
  await memory.talk(['Резервные копии хранятся на сервере в Хельсинки.'])
  expect(await memory.ask('本番環境のデータベースは何ですか？')).toMatch(/Quoted history[^]*PostgreSQL 16/)
  expect(await memory.search('сервера')).toHaveLength(1)
})

test('the band says what a session set out to do, how it ended and what is left', async () => {
  const memory = await scratchMemory()
  const filler = 'I also went through each of the callers and tidied their imports. '.repeat(8)
  await memory.talk(
    [
      'Move the checkout page to the new payments API.',
      'Let me look at the page first.',
      'ok',
      `The checkout page now calls /v2/payments. ${filler}Refunds are not done yet.`,
    ],
    { daysAgo: 0.1 },
  )
  const { band } = await blocksOf(memory, 'hello')
  expect(band).toMatch(/Move the checkout page[^]*now calls \/v2\/payments[^]*Refunds are not done yet/)
})

test("a timer's many sessions fold into a line, and leave room for the person's work", async () => {
  const memory = await scratchMemory()
  const start = Date.now() - 2 * HOUR
  await memory.talk(
    ['We decided to shard the orders table by tenant.', 'The orders table is now sharded by tenant id.'],
    { time: start },
  )
  for (let run = 1; run <= 52; run++)
    await memory.talk([`Scheduled check, run ${run}: look at the queue and report.`, `The queue had ${run} jobs.`], {
      time: start + run * 60_000,
    })

  const { band } = await blocksOf(memory, 'hello')
  expect(band.match(/Scheduled check|×52/g)).toEqual(['×52', 'Scheduled check'])
  for (const text of [
    band,
    await memory.ask('continue from last time'),
    await memory.ask('what did we do in the last 2 days?'),
  ])
    expect(text).toContain('shard')
})

test('what a fork left behind stays out of it, and of no other session', async () => {
  const memory = await memoryWithBackground()
  const turns = ['Plan the search feature.', 'Here is a plan.', 'The search engine will be Meilisearch.', 'Noted.']
  const ids = await memory.talk(turns, { session: 'parent', time: Date.now() - DAY / 24 })
  const question = 'Which search engine will it be?'
  const told = async (options) => Object.values(await blocksOf(memory, question, options)).join('\n')

  expect(await told({ session: { id: 'fork', parent: 'parent' }, messageIds: ids.slice(0, 2) })).not.toContain(
    'Meilisearch',
  )
  expect(await told()).toContain('Meilisearch')
})

test.each([
  'DO NOT WRITE ANY CODE OR RUN ANY COMMANDS',
  "Propose a design, but don't implement it yet.",
  '先分析原因，不要修改程式碼',
])('the readonly reminder is set off by: %s', async (question) => {
  expect((await blocksOf(await scratchMemory(), question)).reminder).toContain('id="readonly"')
})

test("a person's like-named tasks are not folded, and empty sessions take no room in the band", async () => {
  const memory = await scratchMemory()
  const start = Date.now() - 2 * HOUR
  for (let at = 0; at < 9; at++)
    await memory.talk(
      [`Fix ticket ${at}`, `The overflow in report ${at} is fixed.`, 'We always deploy from the release branch.'],
      { time: start + at * 60_000 },
    )
  for (let at = 0; at < 9; at++) await memory.talk(['hi', 'Hello!'], { time: start + HOUR + at * 60_000 })
  const { band, rules } = await blocksOf(memory, 'hello')
  expect(band).toContain('overflow in report 8')
  expect(rules + band).toContain('release branch')
})

test('a request that was carried out comes with what came of it', async () => {
  const memory = await memoryWithBackground()
  const said = [
    ['user', 'Put the audit exporter in tools/audit.'],
    ['tool', 'write({"file_path":"tools/audit/main.go"})'],
    ['assistant', 'Created tools/audit/main.go, with a test.'],
  ]
  await memory.record(
    { id: 'old', workspace: WORKSPACE },
    said.map(([role, text], at) => ({ id: `m${at}`, role, text, time: Date.now() - 9 * DAY + at })),
  )
  expect(await memory.ask('What is in tools/audit?')).toMatch(/Created tools[^]*Put the audit/)
})

test('the band keeps the items under "Remaining", and the "Done." that closed the last order', async () => {
  const memory = await scratchMemory()
  const said = [
    ['user', 'Port the exporter to streams'],
    [
      'assistant',
      `I ported it. ${'Each chunk is now flushed as it arrives. '.repeat(9)}\n\nRemaining:\n- the gzip path`,
    ],
    ['user', 'Now delete the staging database'],
    ['tool', 'bash({"command":"dropdb staging"})'],
    ['assistant', 'Done.'],
  ]
  await memory.record(
    { id: 'old', workspace: WORKSPACE },
    said.map(([role, text], at) => ({ id: `m${at}`, role, text, time: Date.now() - HOUR + at })),
  )
  expect((await blocksOf(memory, 'hello')).band).toMatch(/Remaining: - the gzip path\n.*staging database\n.*Done\./)
})

test('a dispute is followed to its end, outlasts an erased passage, and labels nothing as outdated', async () => {
  const memory = await memoryWithBackground()
  const [, claim] = await memory.talk([
    'The avatar upload hangs at 99%.',
    'Fixed the avatar upload hang by raising the client timeout. Lunch is at noon.',
    'Still broken.',
    'I doubled the worker count.',
    'Same problem.',
    'The cause was nginx buffering; proxy_request_buffering is now off.',
  ])
  await memory.forget({ id: claim, passage: 'Lunch is at noon.' })
  expect(await memory.ask('How did we fix the avatar upload hang?')).toMatch(
    /proxy_request_buffering[^]*Still broken[^]*client timeout/,
  )
  expect(await memory.read(claim)).toMatchObject({ record: { supersededBy: null }, chain: [] })
})

test('"No thanks." disputes nothing', async () => {
  const memory = await memoryWithBackground()
  await memory.talk(['Check billing.', 'The billing service listens on port 8140. Shall I document it?', 'No thanks.'])
  const text = await memory.ask('Which port does the billing service listen on?')
  expect(text).toContain('8140')
  expect(text).not.toContain('No thanks')
})
