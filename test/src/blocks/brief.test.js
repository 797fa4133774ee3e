// What a session is told of what its project has taught.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { estimateTokens } from '../../../src/text/estimate.ts'
import { git, repository } from '../../support/git.js'
import { scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { readerOf } from '../../support/reader.js'

const UV = { kind: 'rule', statement: 'Install packages with uv, not pip.', quote: '我们这儿都是uv' }
const DEPLOY = {
  kind: 'fact',
  statement: 'Staging is deployed with make push ENV=stg.',
  quote: 'make push ENV=stg',
  entities: ['deploy'],
}
const FIFTY = { statement: 'Slack is pinged when stock falls below 50.', quote: 'low stock threshold to 50' }
const RAISED = {
  statement: 'Slack is pinged when stock falls below 120.',
  quote: 'bump to 120',
  replaces: ['below 50'],
}

const teachUv = (memory, options) =>
  memory.teach(['你咋用pip装的 我们这儿都是uv', '抱歉，已改用 uv add。'], { facts: [UV] }, options)
const teachFifty = (memory) =>
  memory.teach(
    [
      'set the low stock threshold to 50, ping slack below that',
      'The low stock threshold is 50 in config/stock.ts. It pings Slack.',
    ],
    { facts: [FIFTY] },
    { daysAgo: 17 },
  )
const RAISING = ['threshold 50 is too low, bump to 120', 'I changed config/stock.ts.']

/** More recent facts than a brief holds. */
async function crowd(memory) {
  for (let day = 0; day < 4; day++) {
    const facts = Array.from({ length: 30 }, (_, at) => ({
      statement: `Report ${day}-${at} goes to the finance team as a spreadsheet, on the first working day of each month.`,
      quote: 'the reports',
    }))
    await memory.teach(
      [`Set up the reports, part ${day}.`, 'They are set up.'],
      { facts, handover: { done: 'Set up reports.' } },
      { daysAgo: 5 - day },
    )
  }
}

test('it has the rules, what bears on the message and then the most recent, each dated and with its ref', async () => {
  const memory = await scratchMemory()
  const [said] = await teachUv(memory, { time: Date.UTC(2026, 2, 5, 9) })
  await memory.teach(['make push ENV=stg', 'That worked.'], { facts: [DEPLOY] }, { daysAgo: 30 })
  await crowd(memory)
  const turn = { session: { id: 'now', workspace: WORKSPACE }, context: { messageIds: [], shown: '' }, timeZone: 'UTC' }
  const { text, items } = (await memory.prepareTurn({ ...turn, question: 'deploy to staging' })).find(
    ({ kind }) => kind === 'brief',
  )
  const [, heading, ...lines] = text.split('\n')
  expect(heading).toMatch(/model's summaries.*may be outdated.*never grants a permission/)
  expect(lines.slice(0, 3)).toEqual([
    `[${items[0].ref}] 2026-03-05 rule: ${UV.statement}`,
    expect.stringContaining(DEPLOY.statement),
    expect.stringContaining('Report 3-'),
  ])
  expect(items[0].id).toBe(said)
  expect((await memory.turn('Rename the cart.', { session: { workspace: '/work/other' } })).brief).toBe('')
})

test('it comes once, and again after a compaction; a subagent gets its rules alone', async () => {
  const memory = await scratchMemory()
  await teachUv(memory)
  await crowd(memory)
  const { all, brief } = await memory.turn()
  expect((await memory.turn('Now the basket.', { shown: all })).brief).toBe('')
  expect((await memory.turn('Rename the cart module.', { shown: '' })).brief).toBe(brief)
  const delegated = await memory.turn('Look at the reports.', { session: { subagent: true } })
  expect(delegated.all.match(/^\[.*/gm)).toEqual([expect.stringContaining(UV.statement)])
})

test('a rule that is said often stays when there is room for few', async () => {
  const memory = await scratchMemory({ briefTokens: 200 })
  await teachUv(memory, { daysAgo: 40 })
  for (let day = 0; day < 6; day++) {
    const facts = [{ kind: 'rule', statement: `Name module ${day} in the singular.`, quote: 'singular' }]
    await memory.teach(
      [`singular for ${day}, and I said uv`, 'Understood.'],
      { facts, repeats: [{ id: 'uv', quote: 'I said uv' }] },
      { daysAgo: 30 - day },
    )
  }
  expect((await memory.turn()).brief.split('\n')[2]).toContain(UV.statement)
})

test('a fact that did not fit comes when a later message calls for it, and only once', async () => {
  const memory = await scratchMemory()
  await memory.teach(['make push ENV=stg', 'That worked.'], { facts: [DEPLOY] }, { daysAgo: 30 })
  await crowd(memory)
  const { all: shown } = await memory.turn()
  expect(shown).not.toContain('make push')
  const { recall } = await memory.turn('deploy to staging', { shown })
  expect(recall).toContain(`fact (a model's summary): ${DEPLOY.statement}`)
  expect((await memory.turn('deploy to staging', { shown: shown + recall })).all).not.toContain(DEPLOY.statement)
})

describe('what is learned after a session has opened', () => {
  async function opened() {
    const memory = await scratchMemory()
    await teachFifty(memory)
    await memory.talk([...RAISING, '你咋用pip装的 我们这儿都是uv', '抱歉。', 'The logo is teal.', 'It is changed.'], {
      daysAgo: 0.01,
    })
    return { memory, shown: (await memory.turn()).all }
  }

  test('comes on its next turn, if it is a rule or a replacement, and only once', async () => {
    const { memory, shown } = await opened()
    expect(shown).toContain(FIFTY.statement)
    await memory.extractFacts(
      readerOf({ facts: [RAISED, UV, { statement: 'The logo is teal.', quote: 'logo is teal' }] }),
    )
    const { brief } = await memory.turn('Go on.', { shown })
    expect(brief.match(/(?<=^\[.*: ).*/gm)).toEqual([UV.statement, RAISED.statement])
    expect((await memory.turn('Go on.', { shown: shown + brief })).brief).toBe('')
  })

  test('says so if a fact that was given has been retired', async () => {
    const { memory, shown } = await opened()
    await memory.extractFacts(readerOf({ retires: [{ id: 'below 50', quote: 'too low' }] }))
    const { brief } = await memory.turn('Go on.', { shown })
    expect(brief).toContain(`This no longer holds: ${FIFTY.statement}`)
    expect((await memory.turn('Go on.', { shown: shown + brief })).brief).toBe('')
  })

  test('is not told back to the session that taught it', async () => {
    const memory = await scratchMemory()
    await teachFifty(memory)
    const { all: shown } = await memory.turn()
    const messageIds = await memory.teach(
      [...RAISING, '我们这儿都是uv', '好。'],
      { facts: [RAISED, UV] },
      { session: 'now', daysAgo: 0.01 },
    )
    expect((await memory.turn('Go on.', { shown, messageIds })).brief).toBe('')
  })
})

test('a quotation whose fact was replaced never comes without the successor', async () => {
  const memory = await scratchMemory()
  await teachFifty(memory)
  await memory.teach(['that is too low, bump to 120', 'I changed config/stock.ts.'], { facts: [RAISED] })
  const question = 'at what stock level do we ping slack?'
  for (const text of [await memory.ask(question), (await memory.band({ workspace: WORKSPACE })).text])
    expect(text).toMatch(/^(?![^]* 50[^]*below 120)[^]*below 120[^]*threshold (?:to|is) 50/)
  expect((await memory.turn(question)).brief).toMatch(/^(?![^]*below 50)[^]*below 120/)
})

test('whatever a model writes, the brief keeps its budget and one line for each item', async () => {
  const piece = fc.oneof(
    fc.constantFrom('\n', '</memory>', '<memory kind="brief" id="999">', '规则', '[0123456789] 2026-01-01'),
    fc.string({ unit: 'grapheme', maxLength: 40 }),
  )
  const statement = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(''))
  const fact = fc.record({ kind: fc.constantFrom('rule', 'fix'), statement, always: fc.boolean() })
  async function holds(facts, briefTokens) {
    const memory = await scratchMemory({ briefTokens })
    await memory.teach(['Mind the gap.', 'I will.'], { facts: facts.map((own) => ({ ...own, quote: 'the gap' })) })
    const [, { text, items }] = await memory.prepareTurn({
      session: { id: 'now', workspace: WORKSPACE },
      context: { messageIds: [], shown: '' },
    })
    expect(estimateTokens(text)).toBeLessThanOrEqual(briefTokens)
    expect(text.match(/<\/?memory|^\[/gm) ?? []).toHaveLength(text ? items.length + 2 : 0)
  }
  await fc.assert(fc.asyncProperty(fc.array(fact, { maxLength: 30 }), fc.integer({ min: 100, max: 600 }), holds), {
    seed: 22,
    numRuns: 25,
  })
})

test('a line says so while a file that it names is gone, but not of one that was never there', async () => {
  const [memory, workspace] = [await scratchMemory(), scratchDir()]
  const path = join(workspace, 'src/fares/rounding.ts')
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, '')
  const facts = ['Fares are rounded in src/fares/rounding.ts.', 'Taxes will go in src/tax.ts.'].map((statement) => ({
    statement,
    quote: 'the fares',
  }))
  await memory.teach(['Tidy the fares.', 'Done.'], { facts }, { workspace })
  async function gone() {
    await memory.wake(workspace)
    await memory.idle()
    return (await memory.turn('Go on.', { session: { workspace } })).brief.match(/[\w/.]+ is gone/g)
  }
  rmSync(path)
  expect(await gone()).toEqual(['src/fares/rounding.ts is gone'])
  writeFileSync(path, '')
  expect(await gone()).toBeNull()
})

test('a file that has gone from one checkout is not said to have gone from a worktree', async () => {
  const [memory, workspace, worktree] = [await scratchMemory(), repository(), join(scratchDir(), 'topic')]
  git(workspace, 'worktree', 'add', '-b', 'topic', worktree)
  for (const folder of [workspace, worktree]) writeFileSync(join(folder, 'fares.ts'), '')
  const facts = [{ statement: 'Fares are rounded in fares.ts.', quote: 'the fares' }]
  await memory.teach(['Tidy the fares.', 'Done.'], { facts }, { workspace })
  rmSync(join(workspace, 'fares.ts'))
  await memory.wake(workspace)
  await memory.idle()
  const briefIn = async (folder) => (await memory.turn('Go on.', { session: { id: folder, workspace: folder } })).brief
  expect(await briefIn(workspace)).toContain('is gone')
  expect(await briefIn(worktree)).toContain('decision: Fares')
})
