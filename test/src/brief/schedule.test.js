// When a host reads, what, with which model, and at what cost. The clock is fake.
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { estimateTokens } from '../../../src/text/estimate.ts'
import { DAY, HOUR, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { answerTo, linesOf, readerOf } from '../../support/reader.js'

const MINUTE = 60_000
const [LOCAL, CLOUD, DEFAULT] = ['local', 'cloud', 'default'].map((model) => ({ provider: 'test', model }))
const HOST = { defaultModel: DEFAULT, runningMs: HOUR }
const NOTHING = { text: '{"facts":[],"repeats":[]}' }
const LONG_REPLY = 'The parser now handles the trailing separator in each row. '.repeat(40)

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: new Date(2026, 5, 1, 8) }))
afterEach(() => void vi.useRealTimers())

const pass = (milliseconds) => vi.setSystemTime(Date.now() + milliseconds)

/** One turn, said now. */
async function say(memory, id, text, { reply = 'That is done now.', model = CLOUD, workspace = WORKSPACE } = {}) {
  const messages = [
    { id: crypto.randomUUID(), role: 'user', text, time: Date.now() },
    { id: crypto.randomUUID(), role: 'assistant', text: reply, time: Date.now() + 1, model },
  ]
  await memory.record({ id, workspace }, messages)
  pass(1000)
  return messages.map((message) => message.id)
}

/** Makes every call that is due, as a host does, and gives them. */
async function look(memory, answer = () => NOTHING, host = HOST) {
  const calls = []
  for (let batch; (batch = await memory.nextFactBatch(host)); calls.push(batch))
    await memory.finishFactBatch(batch.id, answer(batch))
  return calls
}

const requestsIn = ({ prompt }) => linesOf(prompt).flatMap(({ role, text }) => (role === 'user' ? text : []))
const sent = async (...args) => (await look(...args)).map((call) => [call.model.model, ...requestsIn(call)])
const causes = async (memory) => (await memory.condition()).problems.map(({ cause }) => cause)

describe('a session is read', () => {
  test.each([
    ['after a quarter of an hour of quiet', () => pass(2 * MINUTE)],
    ['when another starts in its workspace', (memory) => say(memory, 'next', 'Rename the cart.')],
    [
      'when it is compacted',
      (memory, ids) => memory.recordCompaction({ id: 's' }, { id: 'c', time: Date.now(), messageIds: ids }),
    ],
  ])('%s, and not before', async (_, happen) => {
    const memory = await scratchMemory()
    const ids = await say(memory, 's', 'Add the export.')
    await say(memory, 'elsewhere', 'Water the plants.', { workspace: '/work/garden' })
    pass(14 * MINUTE)
    expect(await look(memory)).toEqual([])
    await happen(memory, ids)
    expect((await sent(memory))[0]).toEqual(['cloud', 'Add the export.'])
  })

  test('when a batch is full, in order, and with the reply that its first request answers', async () => {
    const memory = await scratchMemory()
    const calls = []
    for (let turn = 0; turn < 20; turn++) {
      await say(memory, 's', `Fix part ${turn}.`, { reply: `${LONG_REPLY} Shall I go on to ${turn + 1}?` })
      calls.push(...(await look(memory)))
    }
    expect(calls.flatMap(requestsIn)).toEqual(Array.from({ length: 18 }, (_, turn) => `Fix part ${turn}.`))
    expect(linesOf(calls[1].prompt)[0]).toMatchObject({
      role: 'assistant',
      text: expect.stringContaining('go on to 9?'),
    })
  })

  test('not in the middle of a turn, and again if its turn goes on', async () => {
    const memory = await scratchMemory()
    await say(memory, 's', 'Run the long build.')
    await memory.record({ id: 's' }, [{ id: 'call', role: 'tool', text: 'bash({})', model: CLOUD }])
    pass(30 * MINUTE)
    expect(await look(memory)).toEqual([])
    pass(HOUR)
    expect(await look(memory)).toHaveLength(1)
    await memory.record({ id: 's' }, [{ id: 'end', role: 'assistant', text: 'The build failed.', model: CLOUD }])
    pass(HOUR)
    expect((await look(memory))[0].prompt).toContain('The build failed.')
  })
})

test('a day of 80 long turns in six sessions stays within half of the default cap', async () => {
  const memory = await scratchMemory()
  let [facts, turns] = [0, 0]
  const answer = ({ prompt }) => ({
    text: answerTo(prompt, {
      facts: Array.from({ length: 5 }, () => ({
        statement: `The parser of format ${++facts} handles a trailing separator, since the warehouse exports rows that end in one.`,
        quote: 'The parser now handles',
        entities: ['parser', 'separator', 'rows'],
      })),
      handover: { done: LONG_REPLY.slice(0, 240), open: LONG_REPLY.slice(0, 120) },
    }),
  })
  for (const [session, length] of [10, 20, 5, 15, 20, 10].entries()) {
    for (let turn = 0; turn < length; turn++) {
      await say(
        memory,
        `s${session}`,
        `Mend part ${++turns} of the importer, which drops the last column. `.repeat(3),
        { reply: LONG_REPLY.slice(0, 1600) },
      )
      for (let minutes = turn === 7 ? 20 : 4; minutes > 0; minutes -= 2) {
        pass(2 * MINUTE)
        await look(memory, answer)
      }
    }
  }
  pass(16 * MINUTE)
  await look(memory, answer)
  const { waiting, tokensInAll, tokensPerDay } = await memory.factStatus()
  expect([turns, waiting]).toEqual([80, 0])
  expect(tokensInAll).toBeLessThan(tokensPerDay / 2)
})

describe('messages go', () => {
  async function withTwoModels(config) {
    const memory = await scratchMemory(config)
    await memory.talk(['Old work on the ledger.', 'It is done.'])
    await say(memory, 's', 'Check my medical records.', { model: LOCAL, reply: 'The records mention asthma.' })
    await say(memory, 's', 'Add the export.')
    pass(HOUR)
    return memory
  }

  test('only to the model that answered them, and older history to none', async () => {
    const calls = await look(await withTwoModels())
    expect(calls.map((call) => [call.model, ...requestsIn(call)])).toEqual([
      [LOCAL, 'Check my medical records.'],
      [CLOUD, 'Add the export.'],
    ])
    expect(calls[1].prompt).not.toContain('asthma')
  })

  test('to factModel, if that is set', async () => {
    const calls = await sent(await withTwoModels({ factModel: { provider: 'test', model: 'chosen' } }))
    expect(calls.map(([model]) => model)).toEqual(['chosen', 'chosen'])
  })

  test('nowhere with facts off', async () => {
    expect(await look(await withTwoModels({ facts: false }))).toEqual([])
  })

  test('to the default model with facts: true, after the new work', async () => {
    expect((await sent(await withTwoModels({ facts: true }))).map(([model]) => model)).toEqual([
      'local',
      'cloud',
      'default',
    ])
  })

  test('to the model that a click named, after an estimate, and only what was stored by then', async () => {
    const memory = await withTwoModels()
    await look(memory)
    expect((await memory.factStatus()).history).toMatchObject({
      unasked: 1,
      reading: 0,
      tokens: expect.toSatisfy((tokens) => tokens > 1000),
    })
    await memory.readHistory(LOCAL)
    expect((await memory.factStatus()).history.readers).toEqual([LOCAL])
    await memory.talk(['Imported afterwards.', 'It is done.'])
    expect(await sent(memory)).toEqual([['local', 'Old work on the ledger.']])
  })

  test("nowhere if no model answered, or if they came in another machine's backup", async () => {
    const [there, here] = [await scratchMemory(), await scratchMemory()]
    await say(there, 'theirs', 'Add the export.')
    await here.importFrom((await there.exportTo(join(scratchDir(), 'backup'))).path)
    await say(here, 's', 'Add the import.')
    await here.record({ id: 's' }, [{ id: 'failed', role: 'user', text: 'Check my medical records.' }])
    pass(2 * HOUR)
    expect(await sent(here)).toEqual([['cloud', 'Add the import.']])
  })

  test('only as masked speech that the model may see, and that is on the record', async () => {
    const memory = await scratchMemory()
    await say(memory, 'a', 'My password is hunter2hunter2 for the vault.')
    await memory.record({ id: 'a' }, [{ id: 'output', role: 'tool', text: 'zeppelin output' }])
    await memory.mark((await say(memory, 'b', 'A hidden zeppelin.'))[0], { neverInject: true })
    await say(memory, 'paused', 'A paused zeppelin.')
    await memory.setRecording({ on: false, session: { id: 'paused' } })
    await say(memory, 'c', 'An excluded zeppelin.', { workspace: '/work/secret' })
    await memory.setRecording({ on: false, workspace: '/work/secret' })
    pass(2 * HOUR)
    const prompts = (await look(memory)).map(({ prompt }) => prompt)
    expect(prompts).toEqual([expect.stringContaining('[secret]')])
    expect(prompts[0]).not.toMatch(/zeppelin|hunter2/)
  })
})

describe('a failure', () => {
  const refusal = (text) => () => ({ failure: { of: 'model', reason: { code: 'text', values: { text } } } })

  async function withWork(turns = 1) {
    const memory = await scratchMemory()
    for (let turn = 0; turn < turns; turn++) await say(memory, 's', `Fix part ${turn}.`, { reply: LONG_REPLY })
    pass(HOUR)
    return memory
  }

  test('of a model costs nothing, and is a problem until a call succeeds, which can be asked for', async () => {
    const memory = await withWork()
    let calls = 0
    for (let minute = 0; minute < 180; minute++, pass(MINUTE)) {
      calls += (await look(memory, refusal('401 bad key'))).length
      expect(await causes(memory)).toEqual(['Reading waits for the model test/cloud: 401 bad key'])
    }
    expect(calls).toBeLessThan(12)
    expect(await memory.factStatus()).toMatchObject({ tokensInAll: 0, waiting: 1, retryAt: expect.any(Number) })

    await memory.retryReading()
    expect(await look(memory)).toHaveLength(1)
    expect(await causes(memory)).toEqual([])
  })

  test('of one model holds up no other', async () => {
    const memory = await withWork()
    await say(memory, 'other', 'Add the export.', { model: LOCAL })
    pass(HOUR)
    await look(memory, ({ model }) => (model.model === 'cloud' ? refusal('gone')() : NOTHING))
    expect(await memory.factStatus()).toMatchObject({ waiting: 1 })
  })

  test("at the output limit counts the provider's own tokens, and the next batch is smaller", async () => {
    const memory = await withWork(8)
    const [first] = await look(memory, () => ({
      text: '{"facts":[',
      tokens: 9500,
      failure: { of: 'batch', reason: { code: 'answerCut' } },
    }))
    expect(await memory.factStatus()).toMatchObject({ tokensToday: 9500, waiting: 8 })
    pass(MINUTE)
    expect([first, ...(await look(memory))].map((call) => requestsIn(call).length)).toEqual([8, 4, 4])
  })

  test('of one batch, twice, makes way for others, and it is tried again later', async () => {
    const memory = await scratchMemory()
    await memory.talk(['The filtered matter.', 'Noted that.'], { daysAgo: 30 })
    await memory.talk(['The other matter.', 'Noted that.'])
    for (let tries = 0; tries < 2; tries++)
      await expect(memory.extractFacts(() => Promise.reject(new Error('filtered')))).rejects.toThrow('filtered')
    const ask = readerOf()
    await memory.extractFacts(ask)
    pass(2 * HOUR)
    await memory.extractFacts(ask)
    expect(ask.prompts.map((prompt) => requestsIn({ prompt }))).toEqual([
      ['The other matter.'],
      ['The filtered matter.'],
    ])
  })

  test('at the exit of a host keeps the next short runs from paying again', async () => {
    const memory = await withWork()
    const short = { ...HOST, runningMs: 2000 }
    await look(memory, () => ({ failure: { of: 'exit', reason: { code: 'closed' } } }), short)
    expect([await look(memory, undefined, short), await causes(memory)]).toEqual([[], []])
    expect(await look(memory)).toHaveLength(1)
  })
})

test('at the cap it says so and when it goes on, and the backlog leaves half for new work', async () => {
  const memory = await scratchMemory({ facts: true, factTokensPerDay: 20_000 })
  for (let at = 0; at < 30; at++) await memory.talk([`Explain part ${at}.`, LONG_REPLY], { daysAgo: 40 - at })
  await look(memory)
  const { tokensToday, history } = await memory.factStatus(DEFAULT)
  expect([tokensToday < 12_000, history.resumesAt, await causes(memory)]).toEqual([
    true,
    new Date(2026, 5, 2).getTime(),
    [],
  ])

  for (let at = 0; at < 10; at++) await say(memory, `s${at}`, `Fix part ${at}.`, { reply: LONG_REPLY })
  await look(memory)
  expect((await memory.factStatus()).tokensToday).toBeLessThanOrEqual(20_000)
  expect(await causes(memory)).toEqual([expect.stringMatching(/cap of 20000 tokens.*2026-06-02 00:00/)])

  pass(DAY)
  expect(requestsIn((await look(memory))[0])[0]).toMatch(/^Fix part/)
  expect(await causes(memory)).toEqual([])
})

test('two processes never pay for the same work, and one takes over after the other has crashed', async () => {
  const dataDir = scratchDir()
  const [one, other] = [await scratchMemory({ dataDir }), await scratchMemory({ dataDir })]
  for (let at = 0; at < 6; at++) await one.talk([`Explain part ${at}.`, LONG_REPLY], { daysAgo: 9 - at })
  const lost = await one.nextFactBatch()
  expect(await other.nextFactBatch()).toBeNull()
  pass(6 * MINUTE)

  const ask = readerOf()
  await Promise.all([one.extractFacts(ask), other.extractFacts(ask)])
  expect([ask.prompts.length, new Set(ask.prompts).size, ask.prompts[0]]).toEqual([6, 6, lost.prompt])
  const { tokensInAll } = await one.factStatus()
  expect(tokensInAll).toBeGreaterThan(7 * estimateTokens(lost.system + lost.prompt))
})

test('leave to read history does not reach what is imported afterwards, even into the same session', async () => {
  const [memory, other] = [await scratchMemory(), await scratchMemory()]
  await memory.talk(['Old work on the parser.', 'It parses now.'], { session: 's', daysAgo: 5 })
  await memory.readHistory(CLOUD)
  await say(other, 's', 'A salary matter for the local model.', { model: LOCAL })
  const path = join(scratchDir(), 'other.backup')
  await other.exportTo(path)
  await memory.importFrom(path)
  pass(HOUR)
  expect(await sent(memory)).toEqual([['cloud', 'Old work on the parser.']])
})

test('a hand-over of the end of a session does not stand for its unread start', async () => {
  const memory = await scratchMemory()
  const reply = 'Steps 1 and 2 are done in db/migrate.ts. Step 3, the refunds backfill, is still to do.'
  await memory.talk(['Migrate the billing tables to Postgres.', reply], { session: 's', daysAgo: 1 })
  await say(memory, 's', 'fix the typo in the readme')
  pass(HOUR)
  await look(memory, ({ prompt }) => ({ text: answerTo(prompt, { handover: { done: 'Fixed a typo.', open: '' } }) }))
  expect((await memory.turn('continue')).band).toMatch(/refunds backfill[^]*Fixed a typo/)
})

test('what is withheld holds up nothing else', async () => {
  const memory = await scratchMemory()
  const [hidden] = await say(memory, 's', 'A private matter.')
  await memory.mark(hidden, { neverInject: true })
  await say(memory, 's', 'Try the parser.', { model: LOCAL })
  const [, outdated] = await say(memory, 's', 'Never commit to main.', { reply: 'Understood. The port is 8140.' })
  await memory.mark(outdated, { retracted: true })
  pass(HOUR)
  const gone = { failure: { of: 'model', reason: { code: 'noModel' } } }
  const calls = await look(memory, ({ model }) => (model.model === 'local' ? gone : NOTHING))
  const texts = calls.flatMap(({ model, prompt }) =>
    model.model === 'cloud' ? linesOf(prompt).map(({ text }) => text) : [],
  )
  expect(texts).toEqual(['Never commit to main.'])
})

test('runs that are all too short pay ever more seldom, and say so until a call ends', async () => {
  const memory = await scratchMemory()
  const exit = () => ({ failure: { of: 'exit', reason: { code: 'closed' } } })
  let paid = 0
  for (let run = 0; run < 72; run++, pass(20 * MINUTE)) {
    await say(memory, `run-${run}`, `Review pull request ${run}.`)
    paid += (await look(memory, exit, { ...HOST, runningMs: 0 })).length
  }
  expect([paid, await causes(memory)]).toEqual([5, [expect.stringContaining('keeps exiting')]])
  await look(memory)
  expect([(await memory.factStatus()).waiting, await causes(memory)]).toEqual([0, []])
})
