// Terminals put control codes between and around words.
import { describe, expect, test } from 'vitest'
import { usedMemory } from '../../support/history.js'
import { DAY, filesHolding, HOUR, WORKSPACE } from '../../support/memory.js'

const SESSION = { id: 's', workspace: WORKSPACE }
const LEFTOVERS = /\[[\d;]*[mK]|\]0;|(?!\n)\p{Cc}/u

describe.each([
  [
    'colours',
    'Our \x1b[1;31mquokka\x1b[0m relay is \x1b[32mheron-7\x1b[0m\x1b[K.',
    'quokka',
    'What is our quokka relay?',
  ],
  [
    'colours in Chinese',
    '我们的\x1b[31m对账\x1b[0m服务是 \x1b[38;5;208mheron-7\x1b[0m。',
    '对账',
    '我们的对账服务是什么？',
  ],
  ['a window title', '\x1b]0;build\x07Our quokka relay is heron-7.', 'quokka', 'What is our quokka relay?'],
  ['NUL', 'Our relay\0 for quokka\0 is heron-7.', 'quokka', 'What is our quokka relay?'],
  ['backspaces', '|\b/\b-\bOur quokka relay is heron-7.', 'quokka', 'What is our quokka relay?'],
])('output with %s', (_, text, word, question) => {
  async function storedAs(role, age = 10 * DAY) {
    const memory = await usedMemory()
    await memory.record(SESSION, [{ id: 'output', role, text, time: Date.now() - age }])
    return memory
  }

  test.each(['user', 'tool'])('from the %s is kept as it is, found by its words and excerpted clean', async (role) => {
    const memory = await storedAs(role)
    expect((await memory.read('output')).record).toMatchObject({ text, chars: text.length })
    for (const query of [word, 'heron-7']) {
      const hits = await memory.search(query)
      expect(hits).toMatchObject([{ id: 'output', excerpt: expect.stringContaining('heron-7') }])
      expect(hits[0].excerpt).not.toMatch(LEFTOVERS)
    }
  })

  test('is quoted clean in recall, the band and the standing block', async () => {
    const memory = await storedAs('user', HOUR)
    const shown = [await memory.ask(question), (await memory.band({ workspace: WORKSPACE })).text]
    await memory.mark('output', { pinned: true })
    shown.push((await memory.standing({ workspace: WORKSPACE })).text)
    for (const block of shown) {
      expect(block).toContain('heron-7')
      // A line's own ref may look like the rest of a code.
      expect(block.replace(/\[\w{10}\]/g, '')).not.toMatch(LEFTOVERS)
    }
  })
})

test.each([
  ['a coloured value', 'API_KEY=\x1b[32mFake9horse0000\x1b[0m', 'Fake9horse'],
  ['a coloured name', '\x1b[1;34mDB_PASSWORD\x1b[0m=Fake9horse0000', 'Fake9horse'],
  ['coloured JSON', '\x1b[34m"password"\x1b[0m: \x1b[32m"Fake9horse0000"\x1b[0m', 'Fake9horse'],
  ["a coloured provider's key", `using \x1b[33msk-${'0f1e2d3c'.repeat(4)}\x1b[0m`, '0f1e2d3c'],
  ['coloured Chinese', '数据库\x1b[31m密码\x1b[0m是 \x1b[1mFake9horse0000\x1b[0m', 'Fake9horse'],
])('a secret in %s is masked', async (_, text, part) => {
  const memory = await usedMemory()
  await memory.record(SESSION, [{ id: 'output', role: 'tool', tool: 'bash', text }])
  expect((await memory.read('output')).record.text).toContain('[secret]')
  expect(filesHolding(memory.dataDir, part)).toEqual([])
})

test('what was typed over with backspaces is read as it ended up', async () => {
  const memory = await usedMemory()
  await memory.talk(['The quokka port is 7001\b\b\b\b7443', 'export DB_PASSWRD\b \b\b \bORD=Fake9horse'])
  expect(await memory.ask('What is our quokka port?')).toContain('port is 7443')
  expect(filesHolding(memory.dataDir, 'Fake9horse')).toEqual([])
})
