// Which fact holds after replacements, merges, dismissals and erasures, on one machine and on two.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { filesHolding, scratchDir, scratchMemory } from '../../support/memory.js'
import { readerOf } from '../../support/reader.js'

const REPLY = 'Understood, I will keep to that.'
const REPORTS = Array.from({ length: 20 }, (_, at) => ({ statement: `Report ${at} is weekly.`, quote: 'the reports' }))

const layDown = (memory, said, statement, daysAgo, more = {}) =>
  memory.teach([said, REPLY], { facts: [{ kind: 'rule', statement, quote: said, ...more }] }, { daysAgo })
const tidy = (memory, script) =>
  memory.teach(['Set up the reports.', 'They are set up.'], { ...script, facts: REPORTS }, { daysAgo: 3 })
const rulesOf = async (memory) =>
  [...((await memory.turn()).brief ?? '').matchAll(/ rule: (.*)/g)].map(([, rule]) => rule)

async function swap(one, other) {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ]) {
    const path = join(scratchDir(), 'swap.backup')
    await from.exportTo(path)
    await to.importFrom(path)
  }
}

describe('a reversal that borrowed a word from the reply', () => {
  const PNPM = { kind: 'rule', statement: 'Use pnpm.', quote: 'we moved to pnpm', replaces: ['Use npm'] }

  async function reversed() {
    const memory = await scratchMemory()
    await layDown(memory, 'we use npm here', 'Use npm.', 30)
    const talk = ['we moved to pnpm', 'Understood. Ping Dana at Globex about the lockfile.']
    const [, reply] = await memory.teach(talk, { facts: [{ ...PNPM, entities: ['Globex'] }] }, { daysAgo: 10 })
    return { memory, reply }
  }

  test('does not bring the old rule back when that is hidden', async () => {
    const { memory, reply } = await reversed()
    await memory.mark(reply, { neverInject: true })
    expect(await rulesOf(memory)).toEqual([])
  })

  test('is learned again when that is forgotten', async () => {
    const { memory, reply } = await reversed()
    await memory.forget({ id: reply })
    expect([await rulesOf(memory), filesHolding(memory.dataDir, 'globex')]).toEqual([[], []])
    await memory.extractFacts(readerOf({ facts: [PNPM] }))
    expect(await rulesOf(memory)).toEqual(['Use pnpm.'])
  })
})

describe('a rule outlasts', () => {
  const ASK = 'Ask before adding dependencies.'

  test("the assistant's words, though a word of the user's is cited beside them", async () => {
    const memory = await scratchMemory()
    await layDown(memory, 'ask before adding deps', ASK, 30)
    const fact = { statement: 'Packages are added freely.', quote: 'add packages freely', also: [{ quote: 'fix' }] }
    const talk = ['fix the date bug', 'Done. I now add packages freely, so I installed dayjs.']
    await memory.teach(talk, { facts: [{ ...fact, replaces: [ASK] }] }, { daysAgo: 5 })
    expect(await rulesOf(memory)).toEqual([ASK])
  })

  test('a tidying that finds it moot by what is no rule', async () => {
    const memory = await scratchMemory()
    await layDown(memory, 'ask before adding deps', ASK, 30)
    const facts = [{ statement: 'Dates use dayjs.', quote: 'use dayjs' }]
    await memory.teach(['use dayjs for this', 'Done, it is installed.'], { facts }, { daysAgo: 20 })
    await tidy(memory, { moot: [{ id: ASK, by: 'dayjs' }] })
    expect(await rulesOf(memory)).toEqual([ASK])
  })

  test('a reversal that was said before its last repeat, and read after', async () => {
    const memory = await scratchMemory()
    await layDown(memory, 'we use npm here', 'Use npm.', 30)
    const repeats = [{ id: 'Use npm', quote: 'I said npm' }]
    await memory.teach(['I said npm, stop it', 'Switched back to npm.'], { repeats }, { daysAgo: 2 })
    await layDown(memory, 'try pnpm from now on', 'Use pnpm.', 10, { replaces: ['Use npm'] })
    expect(await rulesOf(memory)).toEqual(['Use npm.'])
  })

  test.each([
    ['dismissed', (memory, id) => memory.markWrong(id), ['Never commit to main.']],
    ['kept', (memory, id) => memory.keep({ id }), []],
  ])('a successor that is dismissed, but not one that is kept: %s', async (_, act, rules) => {
    const memory = await scratchMemory()
    await layDown(memory, 'never commit to main', 'Never commit to main.', 30)
    await layDown(memory, 'just push this one to main', 'Commit to main.', 20, { replaces: ['Never commit'] })
    await act(memory, (await memory.learnedRules())[0].id)
    expect(await rulesOf(memory)).toEqual(rules)
  })
})

describe('a merge', () => {
  const [FIRST, SECOND] = ['Install with npm.', 'Use only npm.']
  const mergeAs = (memory, statement) => tidy(memory, { merges: [{ ids: [FIRST, SECOND], statement }] })

  async function twoMachines() {
    const [one, other] = [await scratchMemory(), await scratchMemory()]
    const [older] = await layDown(one, 'we use npm here', FIRST, 30)
    await layDown(one, 'npm only please', SECOND, 20)
    await swap(one, other)
    return { one, other, older }
  }

  test('in the words of one of its facts leaves that one as it was', async () => {
    const { one, older } = await twoMachines()
    await mergeAs(one, SECOND)
    expect(await rulesOf(one)).toEqual([SECOND])
    await one.forget({ id: older })
    expect(await rulesOf(one)).toEqual([SECOND])
  })

  test('that is dismissed brings back none of its facts', async () => {
    const { one } = await twoMachines()
    await mergeAs(one, 'Always install with npm.')
    await one.markWrong((await one.learnedRules())[0].id)
    expect(await rulesOf(one)).toEqual([])
  })

  test.each([
    [
      'replaced',
      (memory) => layDown(memory, 'we moved to pnpm', 'Use pnpm.', 1, { replaces: [FIRST, SECOND] }),
      ['Use pnpm.'],
    ],
    ['dismissed', async (memory) => memory.markWrong((await memory.learnedRules())[0].id), []],
  ])('ends with its facts, when another machine has %s them', async (_, act, rules) => {
    const { one, other } = await twoMachines()
    await mergeAs(one, 'Always install with npm.')
    await act(other)
    await swap(one, other)
    expect([await rulesOf(one), await rulesOf(other)]).toEqual([rules, rules])
  })
})

test('the repeat of a value is not quoted without what replaced it', async () => {
  const memory = await scratchMemory()
  const facts = [{ statement: 'The low stock threshold is 50.', quote: 'threshold to 50' }]
  await memory.teach(['set the low stock threshold to 50', 'It is set in alerts.ts.'], { facts }, { daysAgo: 30 })
  const repeats = [{ id: 'is 50', quote: 'under 50 units' }]
  await memory.teach(['as I said, the warehouse pager fires under 50 units', REPLY], { repeats }, { daysAgo: 20 })
  const raised = [{ statement: 'The low stock threshold is 120.', quote: 'bump to 120', replaces: ['is 50'] }]
  await memory.teach(['too low, bump to 120', 'I raised it in alerts.ts.'], { facts: raised }, { daysAgo: 10 })
  expect(await memory.ask('when does the warehouse pager fire?')).toMatch(/is 120[^]*under 50 units/)
})

test('rules that do not fit one update come in the next', async () => {
  const memory = await scratchMemory()
  await layDown(memory, 'we use npm here', 'Use npm.', 30)
  let shown = (await memory.turn()).all
  const modules = 'invoice refund basket coupon ledger parcel courier voucher tariff catalog'.split(' ')
  const facts = modules.map((name) => ({
    kind: 'rule',
    quote: 'house rules',
    statement: `Before changing anything under src/${name}, run its contract tests with make check-${name} and show the user the output rather than a summary.`,
  }))
  await memory.teach(['here are the house rules for each module', REPLY], { facts }, { daysAgo: 0.01 })
  const missing = []
  for (let turn = 0; turn < 2; turn++) {
    shown += `\n${(await memory.turn('go on with it', { shown })).all}`
    missing.push(modules.some((name) => !shown.includes(`src/${name}`)))
  }
  expect(missing).toEqual([true, false])
})
