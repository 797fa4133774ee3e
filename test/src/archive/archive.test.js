// Recording, workspaces, search and reading.
import { execFileSync } from 'node:child_process'
import { mkdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { LIMITS } from '../../../src/model/limits.ts'
import { DAY, filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

test('a message is kept word for word, once, in files that only their owner can read', async () => {
  const memory = await scratchMemory()
  const message = { id: 'm', role: 'user', text: '  两行\r\n\t📦 {{x}} \0 ', time: 5 }
  expect(await memory.record({ id: 's' }, [message, message])).toEqual({ stored: 1 })
  expect(await memory.record({ id: 'fork' }, [{ ...message, text: 'changed' }])).toEqual({ stored: 0 })
  expect((await memory.read('m')).record).toMatchObject({ text: message.text, session: 's', time: 5 })
  if (process.platform === 'win32') return
  for (const name of ['memory.db', 'memory.db-wal'])
    expect(statSync(join(memory.dataDir, name)).mode & 0o777).toBe(0o600)
})

test('bad input names its field and stores nothing', async () => {
  const memory = await scratchMemory()
  const messages = [
    { id: 'a', role: 'user', text: 'fine' },
    { id: 'b', role: 'robot', text: 'x' },
  ]
  await expect(memory.record({ id: 's' }, messages)).rejects.toThrow('messages.1.role')
  await expect(memory.recall('x', { timeZone: 'Mars/Olympus' })).rejects.toThrow('timeZone')
  await expect(memory.search('x'.repeat(LIMITS.queryChars + 1))).rejects.toThrow('query')
  await expect(memory.remember({ text: 'x', cites: ['nothing'] })).rejects.toThrow('cites')
  expect(await memory.texts()).toEqual([])
})

test('a secret reaches no file, export or block, by any way in; its name is searchable', async () => {
  const memory = await scratchMemory()
  const paste = (number) => `export PAY_TOKEN=FAKE-000${number}-not-real-0000`
  await memory.record({ id: 's', workspace: WORKSPACE, title: paste(1) }, [
    { id: 'u', role: 'user', text: paste(2) },
    { id: 't', role: 'tool', text: paste(3) },
    { id: 'a', role: 'assistant', text: 'I will use FAKE-0003-not-real-0000.' },
  ])
  await memory.remember({ text: paste(4), tags: ['FAKE-0004-not-real-0000'] })
  await memory.addRule({ trigger: 'pay', text: paste(5) })
  await memory.exportTo(join(memory.dataDir, 'out.jsonl'), { format: 'jsonl' })

  expect(filesHolding(memory.dataDir, 'not-real')).toEqual([])
  expect(await memory.search('PAY_TOKEN')).toHaveLength(3)
  expect(await memory.ask('What is our PAY_TOKEN?')).toContain('PAY_TOKEN=[secret]')
})

test('folders of one name share nothing; a subfolder or a worktree belongs to its repository', async () => {
  const root = scratchDir()
  const [a, b, worktree] = ['a/web', 'b/web', 'elsewhere'].map((path) => join(root, path))
  for (const folder of [join(a, 'src/deep'), b]) mkdirSync(folder, { recursive: true })
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.test', ...args], { cwd: a, stdio: 'pipe' })
  git('init')
  git('commit', '--allow-empty', '--no-gpg-sign', '-m', 'First')
  git('worktree', 'add', worktree)

  const memory = await scratchMemory()
  await memory.talk(['The mascot is Pemberton.'], { workspace: join(a, 'src') })
  await memory.talk(['Hello from b.'], { workspace: b })
  const knows = async (workspace) => (await memory.ask('Who is our mascot?', { workspace })).includes('Pemberton')
  expect(await Promise.all([a, join(a, 'src/deep'), worktree, b].map(knows))).toEqual([true, true, true, false])
  expect((await memory.workspaces()).map(({ label }) => label)).toEqual(['a/web', 'b/web'])
})

test('Windows spellings of one path are one workspace, and POSIX paths keep their case', async () => {
  const memory = await scratchMemory()
  const paths = [
    'D:\\代码\\My App',
    'd:/代码/my app/',
    '\\\\?\\D:\\代码\\MY APP',
    'D:\\文档\\My App',
    '/srv/App',
    '/srv/app',
  ]
  for (const workspace of paths) await memory.talk(['hello'], { workspace })
  expect((await memory.workspaces()).map(({ entries }) => entries)).toEqual([3, 1, 1, 1])
})

test('a session with no directory shares nothing with a workspace', async () => {
  const memory = await scratchMemory()
  await memory.record({ id: 's' }, [{ id: 'm', role: 'user', text: 'The mascot is Pemberton.' }])
  expect(await memory.ask('Who is our mascot?')).toBe('')
})

test('four sessions in three workspaces, 200 turns each, lose and mix nothing', async () => {
  const memory = await scratchMemory()
  const workspaces = ['/a', '/b', '/c', '/a']
  for (let turn = 0; turn < 200; turn++) {
    const say = (workspace, at) =>
      memory.talk([`ticket S${at}T${turn}`, `closed S${at}T${turn}`], { session: `s${at}`, workspace })
    await Promise.all(workspaces.map(say))
  }
  for (const at of workspaces.keys()) {
    const texts = []
    for (let page = { cursor: undefined }; page.cursor !== null; texts.push(...page.records.map(({ text }) => text))) {
      page = await memory.recent({ session: `s${at}`, limit: 150, cursor: page.cursor })
    }
    expect(new Set(texts.filter((text) => text.includes(`S${at}T`))).size).toBe(400)
    expect(texts).toHaveLength(400)
  }
  expect(await memory.search('S1T0', { workspace: '/a' })).toEqual([])
  expect(await memory.search('S1T0', { workspace: '/b' })).toHaveLength(2)
})

test('search narrows by session, source and dates, puts a workspace first, and completes a word being typed', async () => {
  const memory = await scratchMemory()
  await memory.talk(['staging one', 'staging two'], { session: 'old', daysAgo: 9 })
  await memory.talk(['staging three'], { workspace: '/work/other', daysAgo: 1 })
  const found = async (options, query = 'staging') =>
    (await memory.search(query, options)).map(({ text }) => text.slice(8))
  expect(await found({ session: 'old', source: 'assistant' })).toEqual(['two'])
  expect(await found({ from: Date.now() - 2 * DAY })).toEqual(['three'])
  expect(await found({ prefer: WORKSPACE })).toEqual(['one', 'two', 'three'])
  for (const typed of ['sta', 'stagin']) expect(await found({ typing: true }, typed)).toHaveLength(3)
})

test('keywords find their own words and not their characters, and a ref finds its entry', async () => {
  const memory = await scratchMemory()
  await memory.talk(['把灰度开关放到配置中心', '加载速度很快'])
  for (const query of ['灰度', '配置中心', (await memory.search('开关'))[0].ref]) {
    expect((await memory.search(query)).map(({ text }) => text)).toEqual(['把灰度开关放到配置中心'])
  }
})

test('large tool output is kept whole and paged, with only its ends indexed; past the limit it is cut and marked', async () => {
  const memory = await scratchMemory()
  const text = `alpha ${'📦 '.repeat(20_000)} middle ${'📦 '.repeat(20_000)} omega`
  await memory.record({ id: 's' }, [
    { id: 'big', role: 'tool', text },
    { id: 'huge', role: 'user', text: 'x '.repeat(LIMITS.messageChars) },
  ])
  let whole = ''
  for (let offset = 0; offset !== null;) {
    const page = await memory.read('big', { offset, length: 10_000 })
    whole += page.record.text
    offset = page.nextOffset
  }
  expect(whole === text).toBe(true)
  expect(
    await Promise.all(['alpha', 'middle', 'omega'].map(async (word) => (await memory.search(word)).length)),
  ).toEqual([1, 0, 1])
  expect((await memory.read('huge')).record).toMatchObject({ truncated: true, chars: LIMITS.messageChars })
})
