// That one statement corrects another is a guess, so it may order and add lines, and never takes one away.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { addHistory, firstTurn, textOf, usedMemory } from '../../support/history.js'
import { DAY, HOUR, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

const echoed = (text) => [text, /\p{Script=Han}/u.test(text) ? `好的，${text}` : `Understood. ${text}`]
const idsOf = ({ items }) => items.map(({ id }) => id)

async function sayBoth(memory, older, newer, ages = [20 * DAY, 10 * DAY]) {
  const [olderId] = await memory.talk(echoed(older), { time: Date.now() - ages[0] })
  const [newerId] = await memory.talk(echoed(newer), { time: Date.now() - ages[1] })
  return [newerId, olderId]
}

describe.each([
  ['Our database is Postgres.', 'Move the database to Frankfurt.', 'What is our database?'],
  ['The release manager is Priya.', 'The release manager is on holiday now.', 'Who is our release manager?'],
  ['Our message broker is RabbitMQ.', 'Upgrade the message broker to Erlang OTP.', 'What is our message broker?'],
  ['我们的缓存是 Redis。', '把缓存迁到上海机房。', '我们的缓存是什么？'],
  ['The staging port is 8140.', 'The staging port is now 9275.', 'What is our staging port?'],
])('after "%s" and then "%s"', (older, newer, question) => {
  test('recall shows both, dated, the newer first', async () => {
    const memory = await usedMemory()
    const both = await sayBoth(memory, older, newer)
    const block = await memory.recall(question, { workspace: WORKSPACE })
    expect(idsOf(block).filter((id) => both.includes(id))).toEqual(both)
    for (const said of [older, newer])
      expect(block.text.split('\n').find((line) => line.includes(said))).toMatch(/\d{4}-\d\d-\d\d/)
  })

  test('the band shows both, the newer first', async () => {
    const memory = await usedMemory()
    const both = await sayBoth(memory, older, newer, [5 * HOUR, 2 * HOUR])
    const block = await memory.band({ workspace: WORKSPACE })
    expect(idsOf(block).filter((id) => both.includes(id))).toEqual(both)
    expect(block.text).toContain(older)
  })

  test('a standing note stays, and another block of the turn has the later statement', async () => {
    const memory = await usedMemory()
    await memory.remember({ text: older, slot: 'criteria', workspace: WORKSPACE, time: Date.now() - 20 * DAY })
    await memory.talk(echoed(newer))
    const blocks = await firstTurn(memory, question)
    const { standing, other } = Object.groupBy(blocks, ({ kind }) => (kind === 'standing' ? kind : 'other'))
    expect(textOf(standing)).toContain(older)
    expect(textOf(standing)).not.toContain(newer)
    expect(textOf(other)).toContain(newer)
  })
})

test.each([
  ['The staging port is 8140.', 'The staging port is now 9275.'],
  ['网关端口是 7001。', '网关端口改成 7443。'],
])('the pinned note "%s" comes with its correction, whatever the turn is about', async (older, newer) => {
  const memory = await usedMemory()
  await memory.remember({ text: older, pinned: true, workspace: WORKSPACE, time: Date.now() - 20 * DAY })
  await memory.talk(echoed(newer))
  const shown = textOf(await firstTurn(memory, 'Tidy the imports.'))
  for (const said of [older, newer]) expect(shown).toContain(said)
})

test.each([
  [
    'a log',
    'The request timeout is 45 seconds.',
    'Look at this log:\n12:00:01 WARN upstream slow\nThe request timeout is 5 seconds.\n12:00:06 ERROR gave up',
    'What is our request timeout?',
  ],
  [
    'a mail',
    'The request timeout is 45 seconds.',
    'From: support@vendor.test\nSubject: Limits\n\nHello,\nThe request timeout is 5 seconds.\nRegards, Ines',
    'What is our request timeout?',
  ],
  [
    'a manual',
    'The upload limit is 80 MB.',
    'Their manual says this:\n> The upload limit is 2 MB.',
    'What is our upload limit?',
  ],
  [
    'a Chinese notice',
    '连接池大小是 40。',
    '对方发来的通知：\n各位好。\n连接池大小是 8。\n谢谢。',
    '我们的连接池大小是多少？',
  ],
])('a figure pasted from %s does not hide what the user said', async (_, said, pasted, question) => {
  const memory = await usedMemory()
  await memory.talk(echoed(said), { daysAgo: 20 })
  await memory.talk([pasted, `I read it. ${pasted.split('\n').find((line) => / is |是/.test(line))}`])
  expect(await memory.ask(question)).toContain(said)
})

test.each([
  ['The dev server port is 4100.', 'The dev server port is 5180.', 'What is the dev server port?'],
  ['The coverage threshold is 90.', 'The coverage threshold is 60.', 'What is our coverage threshold?'],
  ['调试端口是 9229。', '调试端口是 9330。', '我们的调试端口是多少？'],
])('"%s" in one package is not hidden by "%s" in another', async (inApi, inWeb, question) => {
  const root = scratchDir()
  const [api, web] = [join(root, 'packages/api'), join(root, 'packages/web')]
  for (const folder of [join(root, '.git'), api, web]) mkdirSync(folder, { recursive: true })
  const memory = await addHistory(await scratchMemory(), root)
  await memory.talk(echoed(inApi), { workspace: api, daysAgo: 20 })
  await memory.talk(echoed(inWeb), { workspace: web })
  const shown = textOf(await firstTurn(memory, question, api))
  for (const said of [inApi, inWeb]) expect(shown).toContain(said)
})

test.each([
  ['网关端口是 7001', '网关换到 7443 了', '7001', '7443', ['网关端口是多少？', '我们的端口是 7001 吗？']],
  ['We use Jest.', 'We replaced Jest with Vitest.', 'Jest', 'Vitest', ['Do we use Jest?', 'What do we use for tests?']],
  [
    'Our package manager is Yarn.',
    'We dropped Yarn in favour of pnpm.',
    'Yarn',
    'pnpm',
    ['What is our package manager?', 'Which package manager did you say we have?'],
  ],
  [
    '我们的日志库是 log4js。',
    '我们用 pino 替换了 log4js。',
    'log4js',
    'pino',
    ['我们的日志库是什么？', '你之前说的日志库是哪个？'],
  ],
])('"%s" never comes without "%s", nor does a repeat of it', async (older, newer, oldValue, newValue, questions) => {
  const memory = await usedMemory()
  await sayBoth(memory, older, newer)
  await memory.talk([questions[0], echoed(older)[1]], { daysAgo: 15 })
  expect(await memory.ask(questions[0])).toContain(newValue)

  const shown = []
  // A small budget has room for only one of the two.
  for (const tokens of [50, 60, 70, 90, 400])
    for (const question of questions) shown.push(await memory.ask(question, { tokens }))
  expect(shown.filter((text) => text.includes(oldValue) && !text.includes(newValue))).toEqual([])
})
