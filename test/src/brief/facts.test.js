// Which facts hold, what they rest on, and how they travel.
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { linesOf, readerOf } from '../../support/reader.js'

const swap = async (from, to) => to.importFrom((await from.exportTo(join(scratchDir(), 'backup'))).path)
const briefOf = async (memory) =>
  Array.from((await memory.turn()).brief.matchAll(/^\[\w+\] \S+ (.*)$/gm), ([, line]) => line)
const factWith = async (memory, part) => (await memory.facts()).facts.find(({ statement }) => statement.includes(part))

/** The threshold is set on a day, in place of whatever it was. */
const setThreshold = (memory, units, daysAgo) =>
  memory.teach(
    [`Low stock is reported below ${units} units from today.`, 'I changed config/stock.ts.'],
    {
      facts: [
        { statement: `Low stock is below ${units} units.`, quote: `below ${units} units`, replaces: ['Low stock'] },
      ],
    },
    { daysAgo },
  )
const threshold = (units) => [`decision: Low stock is below ${units} units.`]

describe('a replaced fact', () => {
  async function withThresholds() {
    const memory = await scratchMemory()
    const ids = []
    for (const [at, units] of [50, 120, 200].entries()) ids.push((await setThreshold(memory, units, 30 - at))[0])
    return { memory, ids }
  }

  test('is kept as history', async () => {
    const { memory } = await withThresholds()
    expect(await briefOf(memory)).toEqual(threshold(200))
    expect(await factWith(memory, '50')).toMatchObject({ replacedBy: (await factWith(memory, '200')).ref })
  })

  test.each([
    ['removed', async (memory) => memory.removeFact((await factWith(memory, '200')).id)],
    ['hidden', (memory, id) => memory.mark(id, { neverInject: true })],
    ['forgotten', (memory, id) => memory.forget({ id })],
  ])('is in force again once its successor is %s', async (_, act) => {
    const { memory, ids } = await withThresholds()
    await act(memory, ids[2])
    expect(await briefOf(memory)).toEqual(threshold(120))
  })

  test('stays replaced if the successor is only outdated, or is itself replaced', async () => {
    const { memory, ids } = await withThresholds()
    await memory.removeFact((await factWith(memory, '120')).id)
    expect(await briefOf(memory)).toEqual(threshold(200))
    await memory.mark(ids[2], { retracted: true })
    expect(await briefOf(memory)).toEqual([])
  })

  test('may be marked outdated without harm to the successor that took its words', async () => {
    const memory = await scratchMemory()
    const [old] = await setThreshold(memory, 50, 30)
    const raised = { statement: 'Low stock is below 120 units.', quote: 'bump it to 120', replaces: ['Low stock'] }
    await memory.teach(['bump it to 120', 'It is raised.'], { facts: [raised] })
    await memory.mark(old, { retracted: true })
    expect(await briefOf(memory)).toEqual(threshold(120))
  })
})

test('older history that is read later never replaces or retires a newer fact', async () => {
  const memory = await scratchMemory()
  await setThreshold(memory, 120, 5)
  await setThreshold(memory, 50, 30)
  await memory.teach(
    ['Drop the stock alert.', 'It is gone.'],
    { retires: [{ id: '120', quote: 'Drop the stock' }] },
    { daysAgo: 40 },
  )
  expect(await briefOf(memory)).toEqual(threshold(120))
})

test("only the user's words replace or retire a rule", async () => {
  const memory = await scratchMemory()
  const rule = { kind: 'rule', statement: 'Install with uv.', quote: 'we use uv' }
  await memory.teach(['we use uv here', 'Understood.'], { facts: [rule] }, { daysAgo: 30 })
  const overruled = {
    facts: [{ statement: 'pip was used.', quote: 'used pip', replaces: ['uv'] }],
    retires: [{ id: 'uv', quote: 'used pip' }],
  }
  await memory.teach(['Add httpx.', 'I used pip, as uv is slow.'], overruled, { daysAgo: 20 })
  expect(await briefOf(memory)).toContain('rule: Install with uv.')

  await memory.teach(['any installer will do now', 'Understood.'], { retires: [{ id: 'uv', quote: 'any installer' }] })
  expect(await briefOf(memory)).toEqual(['decision: pip was used.'])
})

test('the prompt lists the leading rules and the facts that a batch may touch, among hundreds', async () => {
  const memory = await scratchMemory()
  await memory.teach(
    ['we use uv here', 'Understood.'],
    { facts: [{ kind: 'rule', statement: 'Install with uv.', quote: 'we use uv' }] },
    { daysAgo: 99 },
  )
  await setThreshold(memory, 50, 98)
  for (let day = 0; day < 8; day++) {
    const facts = Array.from({ length: 30 }, (_, at) => ({
      statement: `Report ${day}-${at} is sent to the finance team as a spreadsheet.`,
      quote: 'the reports',
    }))
    await memory.teach(['Set up the reports.', 'They are set up.'], { facts }, { daysAgo: 90 - day })
  }
  await memory.talk(['the low stock alert is too late', 'I raised it.'])
  const ask = readerOf()
  await memory.extractFacts(ask)
  const known = linesOf(ask.prompts[0]).flatMap(({ statement }) => statement ?? [])
  expect(known).toEqual(expect.arrayContaining(['Install with uv.', 'Low stock is below 50 units.']))
  expect(known.length).toBeLessThan(100)
})

describe('what a model wrote', () => {
  /** The name is said once, and reaches a later fact and its hand-over through an earlier fact alone. */
  async function withBorrowedName() {
    const memory = await scratchMemory()
    const ids = await memory.teach(
      ['Our client is Zeppelin.', 'Understood.', 'Invoices are sent monthly.', 'I scheduled them.'],
      { facts: [{ statement: 'Zeppelin is invoiced monthly.', quote: 'sent monthly' }] },
      { daysAgo: 20 },
    )
    await memory.teach(['They want a PDF.', 'Exports are PDF now. Tabs indent the template.'], {
      facts: [
        { statement: 'Zeppelin gets a PDF.', quote: 'want a PDF' },
        { statement: 'Tabs indent the template.', quote: 'Tabs indent' },
      ],
      handover: { done: 'Exported a PDF for Zeppelin.', open: '' },
    })
    return { memory, name: ids[0] }
  }

  test.each(['neverInject', 'retracted'])(
    'is withheld while a message that lent it a name is marked %s',
    async (mark) => {
      const { memory, name } = await withBorrowedName()
      await memory.mark(name, { [mark]: true })
      expect((await memory.turn('What does Zeppelin get?')).all).not.toContain('Zeppelin')
      expect(await briefOf(memory)).toEqual(['decision: Tabs indent the template.'])
      expect((await memory.search('zeppelin pdf', { forModel: true })).flatMap(({ facts }) => facts)).toEqual([])

      await memory.talk(['Rename the export.', 'It is renamed.'], { daysAgo: 1 })
      const ask = readerOf()
      await memory.extractFacts(ask)
      expect(ask.prompts.join()).not.toContain('Zeppelin')
      await memory.mark(name, { [mark]: false })
      expect(await briefOf(memory)).toHaveLength(3)
    },
  )

  test('is erased with that message, from receipts too', async () => {
    const { memory, name } = await withBorrowedName()
    const session = { id: 'now', workspace: WORKSPACE }
    const blocks = await memory.prepareTurn({ session, question: 'Go on.', context: { messageIds: [], shown: '' } })
    await memory.saveReceipt({ session, messageId: 'q', time: Date.now(), milliseconds: 1, blocks })
    expect(JSON.stringify(await memory.receipts())).toMatch(/Zeppelin gets a PDF[^]*Exported a PDF/)

    await memory.forget({ id: name })
    expect(filesHolding(memory.dataDir, 'zeppelin')).toEqual([])
    expect(await briefOf(memory)).toEqual(['decision: Tabs indent the template.'])
  })

  test('is erased by a forgetting of its own text', async () => {
    const memory = await scratchMemory()
    await memory.teach(['Go on.', 'The export works.'], { handover: { done: 'Exported.', open: 'Ask Dirigible.' } })
    await memory.forget({ containing: 'dirigible' })
    expect(filesHolding(memory.dataDir, 'dirigible')).toEqual([])
  })
})

describe('tidying', () => {
  const SAID = [
    ['decision', 'Sessions expire from Redis after an hour.'],
    ['rule', 'Never commit to main.'],
    ['fact', 'Deploy with make push.'],
    ['rule', 'Commit small fixes straight to main.'],
    ['fact', 'make push deploys to staging.'],
    ['decision', 'Redis was dropped for Postgres.'],
  ]

  async function tidied(script) {
    const memory = await scratchMemory()
    for (const [at, [kind, statement]] of SAID.entries())
      await memory.teach(
        [statement, 'Understood.'],
        { facts: [{ kind, statement, quote: statement }] },
        { daysAgo: 40 - at },
      )
    const facts = Array.from({ length: 14 }, (_, at) => ({
      statement: `Report ${at} is weekly.`,
      quote: 'the reports',
    }))
    await memory.teach(['Set up the reports.', 'They are set up.'], { ...script, facts })
    return { memory, brief: (await briefOf(memory)).filter((line) => !line.includes('Report')) }
  }

  test('merges duplicates, retires what is moot and flags conflicts, in one call that is not made again', async () => {
    const { memory, brief } = await tidied({
      merges: [{ ids: ['Deploy with', 'deploys to staging'], statement: 'Deploy to staging with make push.' }],
      moot: [{ id: 'Sessions expire', by: 'was dropped' }],
      conflicts: [{ ids: ['Never commit', 'small fixes'] }],
    })
    expect(brief).toEqual([
      expect.stringMatching(/^rule, at odds with \w{10}: Commit small/),
      expect.stringMatching(/^rule, at odds with \w{10}: Never commit/),
      'decision: Redis was dropped for Postgres.',
      'fact: Deploy to staging with make push.',
    ])
    expect((await memory.project()).decisions).toMatchObject([{ kind: 'conflict', lines: [{}, {}] }])

    const copy = await scratchMemory()
    await swap(memory, copy)
    expect(await briefOf(copy)).toEqual(await briefOf(memory))
    for (const store of [memory, copy]) expect(await store.extractFacts(readerOf())).toMatchObject({ batches: 0 })

    const { lines } = (await memory.project()).decisions[0]
    await memory.keep({ id: lines[0].id })
    expect((await briefOf(memory)).filter((line) => line.includes('at odds'))).toHaveLength(1)
    await memory.decide({ id: (await memory.project()).decisions[0].id, accept: false })
    expect((await briefOf(memory)).join()).not.toContain('at odds')
  })

  test('cannot retire a fact by an earlier one, nor merge a rule away', async () => {
    const { brief } = await tidied({
      moot: [{ id: 'was dropped', by: 'Sessions expire' }],
      merges: [{ ids: ['Never commit', 'Deploy with'], statement: 'Deploy freely.' }],
    })
    expect(brief).toHaveLength(SAID.length)
  })
})

describe('a learned rule', () => {
  const RULE = { kind: 'rule', statement: 'Write no comments.', quote: 'stop with the comments' }

  async function withRule(config) {
    const memory = await scratchMemory(config)
    await memory.teach(['ugh, stop with the comments', 'Removed them.'], { facts: [RULE] }, { daysAgo: 20 })
    return { memory, id: (await memory.facts()).facts[0].id }
  }

  test('that is kept becomes a standing note, and leaves the brief', async () => {
    const { memory, id } = await withRule()
    const { record } = await memory.keep({ id, everywhere: true })
    expect(record).toMatchObject({ workspace: null, note: { author: 'user', slot: 'rules' } })
    expect(await memory.turn()).toMatchObject({ standing: expect.stringContaining(RULE.statement), brief: '' })
  })

  test('that is dismissed stays so when it is said again, and through a rebuild and a backup', async () => {
    const { memory, id } = await withRule()
    await memory.markWrong(id)
    await memory.teach(['again with the comments!', 'Removed them.'], {
      repeats: [{ id: 'comments', quote: 'again with' }],
    })
    await memory.rebuild()
    const copy = await scratchMemory()
    await swap(memory, copy)
    for (const store of [memory, copy]) expect([await briefOf(store), await store.learnedRules()]).toEqual([[], []])
    await expect(memory.keep({ id })).rejects.toMatchObject({ code: 'not_found' })
  })

  test('is not given with suggestRules off', async () => {
    const { memory } = await withRule({ suggestRules: false })
    expect([
      (await memory.turn('Write no comments?')).all.includes(RULE.statement),
      await memory.learnedRules(),
    ]).toEqual([false, []])
  })
})

test('an answer that names the value which it supersedes brings its message along with the older', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Sessions live in Memcached, for the caching.', 'Understood.'], { daysAgo: 40 })
  const fact = { statement: 'The caching backend is Valkey.', quote: 'with Valkey', supersedes: 'Memcached' }
  await memory.teach(['Which one should we take?', 'I went with Valkey.'], { facts: [fact] })
  expect(await memory.ask('Where do sessions live?')).toMatch(/Valkey[^]*Memcached/)
})

test('search finds a fact by words that its source lacks, and says what replaced a hit', async () => {
  const memory = await scratchMemory()
  await memory.teach(
    ['Which one?', 'I went with Valkey.'],
    { facts: [{ statement: 'The caching backend is Valkey.', quote: 'with Valkey' }] },
    { daysAgo: 20 },
  )
  expect(await memory.search('caching backend')).toMatchObject([{ facts: ['The caching backend is Valkey.'] }])
  await memory.teach(['Take Dragonfly after all.', 'Switched.'], {
    facts: [{ statement: 'It is Dragonfly.', quote: 'Take Dragonfly', replaces: ['Valkey'] }],
  })
  expect(await memory.search('valkey')).toMatchObject([{ facts: [], later: { text: 'Take Dragonfly after all.' } }])
})

test('stores that have learned and removed apart agree once they have swapped backups, in any order', () => {
  const store = fc.nat(2)
  const step = fc.oneof(
    fc.record({ teaches: store }),
    fc.record({ removes: store, at: fc.nat(5) }),
    fc.record({ from: store, to: store }),
  )
  async function converges(steps, order) {
    const stores = [await scratchMemory(), await scratchMemory(), await scratchMemory()]
    for (const [day, { teaches, removes, at, from, to }] of steps.entries()) {
      if (teaches !== undefined) await setThreshold(stores[teaches], 100 + day, 50 - day)
      else if (removes === undefined) await swap(stores[from], stores[to])
      else
        for (const { id } of (await stores[removes].facts()).facts.slice(at % 2, (at % 2) + 1))
          await stores[removes].removeFact(id)
    }
    for (const [from, to] of [
      [0, 1],
      [1, 2],
      [2, 0],
      [2, 1],
    ])
      await swap(stores[order[from]], stores[order[to]])
    const [first, ...rest] = await Promise.all(
      stores.map(async (memory) => [await briefOf(memory), (await memory.facts()).facts]),
    )
    expect(rest).toEqual([first, first])
    for (const memory of stores) expect(await memory.factStatus()).toMatchObject({ waiting: 0 })
  }
  const order = fc.shuffledSubarray([0, 1, 2], { minLength: 3 })
  return fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), order, converges), {
    seed: 22,
    numRuns: 10,
  })
})
