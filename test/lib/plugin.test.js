// What the pinned DSH cannot show: the shapes of newer ones, their sign-in, and a worker that dies or hangs.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { apiAt } from '../support/api.js'
import { scratchDir } from '../support/memory.js'
import { mount, prompt, sessionOf, text } from '../support/stand-in-host.js'

test.each([
  [0, { kind: 'plugin', plugin: 'dsh-memory-band', form: 'recall' }],
  [3, { kind: 'plugin', plugin: 'dsh-memory-band', form: 'recall' }],
  [4, { kind: 'plugin:dsh-memory-band', form: 'recall' }],
])('in session format %i the injected message has the right source, and is known again', async (version, source) => {
  const { step } = await mount()
  const question = prompt('q', 'hello')
  const decision = await step(sessionOf(version), question)
  expect(decision).toEqual({
    kind: 'enter',
    extra: 1,
    messages: [expect.objectContaining({ role: 'user', source }), question],
  })
  expect((await step({ ...sessionOf(version), deriveMessages: () => decision.messages }, question)).messages).toEqual([
    question,
  ])
})

test("0.2's tool results are stored, and its injected kinds are not", async () => {
  const { emit, memory } = await mount()
  const session = sessionOf(4)
  for (const kind of ['runtime-context', 'plugin:other', 'compact-checkpoint'])
    emit(session, 'user/message', prompt(kind, 'injected', kind))
  emit(session, 'system/message', { message: prompt('system', 'injected') })
  const calls = ['bash', 'memory_band'].map((name) => ({ type: 'tool-call', id: name, name, arguments: '{}' }))
  emit(session, 'assistant/message', { stream: [], message: { id: 'a', role: 'assistant', content: calls } })
  for (const { id } of calls.toReversed())
    emit(session, 'tool/result', {
      message: { id: `r-${id}`, role: 'tool', toolCallId: id, content: text(`from ${id}`) },
    })
  await expect.poll(() => memory.texts()).toEqual(['from bash', 'bash({})'])
})

test('an event of an unknown shape shows as a problem, and throws nothing', async () => {
  const { emit, api } = await mount()
  emit(sessionOf(9), 'assistant/message', { message: { id: 'a', content: 7 } })
  expect((await api.get('/health')).problems).toMatchObject([{ kind: 'capture' }])
})

test('where the host has a sign-in, a request needs that or the token', async () => {
  const { url, api, memory } = await mount({
    connection: { requestRejection: ({ headers }) => (headers.cookie ? undefined : 401) },
  })
  expect((await api.get('/recent')).http).toBe(401)
  expect((await fetch(`${url}recent`, { headers: { cookie: 'signed=in' } })).status).toBe(200)
  expect((await fetch(`${url}recent`, { headers: { cookie: 'signed=in', 'x-forwarded-host': 'x' } })).status).toBe(403)
  expect((await apiAt(`${url}?token=${readFileSync(join(memory.dataDir, 'token'), 'utf8')}`).get('/recent')).http).toBe(
    200,
  )
})

test('when the worker hangs the turn goes on; when it dies it is restarted, and waiting messages arrive', async () => {
  const { workers, step, emit, api, memory } = await mount()
  const posted = vi.spyOn(workers[0], 'postMessage').mockImplementation(() => {})
  const question = prompt('q', 'Said during the outage.')
  expect((await step(sessionOf(0), question)).messages).toEqual([question])
  emit(sessionOf(0), 'user/message', question)
  expect((await api.get('/health')).cause).toMatch(/without memory.*not answering/)

  posted.mockRestore()
  await workers[0].terminate()
  await expect.poll(() => memory.texts()).toEqual(['Said during the outage.'])
  expect(await memory.receipts()).toMatchObject([{ silence: 'deadline', tokens: 0 }])
  await step(sessionOf(0), prompt('next', 'hello'))
  expect((await api.get('/health')).status).toBe('ok')
})

describe('a turn that comes while the store is opening', () => {
  /** The opening waits for a lock, and the host's clock moves only when it is told to. */
  async function beginTurn() {
    const dataDir = scratchDir()
    const holder = new Database(join(dataDir, 'memory.db')).exec('begin exclusive')
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const { step, memory } = await mount({}, { dataDir }, { opened: false })
    onTestFinished(() => {
      vi.useRealTimers()
      holder.close()
    })
    return { holder, memory, turn: step(sessionOf(0), prompt('q', 'continue')) }
  }

  test('waits for it, and gets its memory', async () => {
    const { holder, turn } = await beginTurn()
    await vi.advanceTimersByTimeAsync(1900)
    holder.close()
    expect((await turn).messages).toHaveLength(2)
  })

  test('goes on without, if it does not open', async () => {
    const { holder, turn, memory } = await beginTurn()
    await vi.advanceTimersByTimeAsync(2500)
    expect((await turn).messages).toHaveLength(1)
    vi.useRealTimers()
    holder.close()
    await expect.poll(() => memory.receipts()).toMatchObject([{ silence: 'deadline' }])
  })
})

test("backfill through 0.2's services shows its progress, and after a restart reads only what changed", async () => {
  const revisions = { a: '1', b: '1' }
  const reads = []
  const gate = Promise.withResolvers()
  const services = {
    sessionPersistence: {
      list: async () => Object.entries(revisions).map(([id, revision]) => ({ header: { id, version: 4 }, revision })),
      async inspect(id) {
        if (reads.push(id) === 2) await gate.promise
        return { events: [{ type: 'user/message', seq: 0, time: 1, data: prompt(id + revisions[id], 'words') }] }
      },
    },
  }
  const first = await mount(services)
  await expect
    .poll(async () => (await first.api.get('/health')).jobs)
    .toEqual([{ name: 'backfill', done: 1, total: 2 }])
  gate.resolve()
  await expect.poll(() => first.memory.backfilled()).toEqual(revisions)
  await first.dispose()

  revisions.b = '2'
  const second = await mount(services, { dataDir: first.memory.dataDir })
  await expect.poll(() => second.memory.backfilled()).toEqual(revisions)
  expect(reads).toEqual(['a', 'b', 'b'])
})

test('with autoCapture off nothing is stored, and an unknown key is reported', async () => {
  const { emit, api, step, memory } = await mount({}, { autoCapture: false, importance: 60 })
  emit(sessionOf(0), 'user/message', prompt('m', 'not kept'))
  await step(sessionOf(0), prompt('q', 'hello'))
  expect(await memory.texts()).toEqual([])
  expect((await api.get('/health')).cause).toContain('unknown keys: importance')
})

test('/memory answers in Chinese to one who writes it, about a bad config too', async () => {
  const session = { ...sessionOf(0), deriveMessages: () => [prompt('p', '帮我看看这个页面')] }
  async function commandWith(config) {
    let command
    await mount({ commands: { register: (given) => ((command = given), () => {}) } }, config)
    return async (rawInput) => (await command.handler({ agent: { session }, rawInput })).text
  }
  const run = await commandWith({})
  expect(await run('remember 每周四发版')).toMatch(/^已记住：.*用户笔记/)
  expect(await run('')).toMatch(/正常[^]*共 1 条[^]*本会话正在记录/)
  expect(await run('forget 0000000000')).toContain('找不到')
  expect(await (await commandWith({ bandTokens: 1 }))('')).toContain('bandTokens：不能小于 100')
})

test('in a session with no directory, the tool\'s "this" is no other workspace', async () => {
  const { memory, tool } = await mount()
  await memory.talk(['The staging port is 8140.'])
  const session = { header: { id: 'adrift', version: 0 }, deriveMessages: () => [] }
  const recall = (workspace) => tool(session, { action: 'recall', query: 'staging port', workspace })
  expect(await recall('all')).toContain('8140')
  expect(await recall('this')).not.toContain('8140')
})

test('a prompt that steers a turn which began off the record is not counted either', async () => {
  const { memory, emit, step, command } = await mount()
  const session = sessionOf(0)
  await command(session, 'off')
  emit(session, 'turn/start', {})
  emit(session, 'user/message', prompt('first', 'Look at the ledger.'))
  await command(session, 'on')
  await step(session, prompt('steer', 'And the invoices.'))
  emit(session, 'turn/start', {})
  await step(session, prompt('next', 'Now the export.'))
  await expect.poll(async () => (await memory.receipts()).length).toBeGreaterThan(0)
  expect((await memory.stats()).turns).toBe(1)
})
