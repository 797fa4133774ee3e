// The page, blocks, search, digests and previews give one answer to one question.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

const workspace = WORKSPACE
const textsOf = (lines) => lines.map(({ text }) => text)

describe('what has overtaken a quotation', () => {
  async function raised() {
    const memory = await scratchMemory()
    const first = { statement: 'The reorder threshold is 50.', quote: 'reorder threshold is 50' }
    const second = { statement: 'The reorder threshold is 120.', quote: 'now 120', replaces: ['is 50'] }
    await memory.teach(['The reorder threshold is 50.', 'Set.'], { facts: [first] }, { daysAgo: 9 })
    await memory.teach(['The reorder threshold is now 120.', 'Raised.'], { facts: [second] }, { daysAgo: 3 })
    const { id } = (await memory.project()).lines.find(({ text }) => text === second.statement)
    const forModel = async () => {
      const hits = await memory.search('reorder threshold', { forModel: true })
      const digests = (await memory.sessions({ forModel: true })).flatMap(({ digest }) => digest.asked)
      return [hits.find(({ text }) => text.includes('50')), ...digests]
    }
    return { memory, id, forModel }
  }

  test("is the user's wording, once they have edited it", async () => {
    const { memory, id, forModel } = await raised()
    await memory.keep({ id, text: 'Reorder below 150.' })
    expect((await forModel()).map(({ later }) => later?.text)).toEqual(['Reorder below 150.', 'Reorder below 150.'])
  })

  test('is nothing, once they have marked it wrong', async () => {
    const { memory, id, forModel } = await raised()
    expect((await forModel())[0].later.text).toContain('120')
    await memory.markWrong(id)
    expect((await forModel()).map(({ text, later }) => [text.includes('120'), later])).toEqual([
      [false, undefined],
      [false, undefined],
    ])
  })
})

describe('notes that say the same', () => {
  const text = 'Use tabs everywhere.'

  test('are two lines if one is for all workspaces', async () => {
    const memory = await scratchMemory()
    await memory.remember({ text, slot: 'rules' })
    const { record } = await memory.remember({ text, slot: 'rules', workspace })
    expect(textsOf((await memory.project({ workspace })).lines)).toEqual([text, text])
    await memory.markWrong(record.ref)
    const { lines, wrong } = await memory.project({ workspace })
    expect([lines, wrong]).toMatchObject([[{ entry: { workspace: null } }], [{ entry: { workspace } }]])
  })

  test('are shown by the copy that a session opens with', async () => {
    const memory = await scratchMemory()
    const { record } = await memory.remember({ text, slot: 'rules', workspace })
    await memory.remember({ text, pinned: true, workspace })
    expect((await memory.project({ workspace })).lines).toMatchObject([{ id: record.ref, given: 'opening' }])
  })
})

describe('an instruction file', () => {
  async function instructed(text) {
    const folder = scratchDir()
    writeFileSync(join(folder, 'AGENTS.md'), text)
    return { memory: await scratchMemory(), folder }
  }

  test("that has a rule's own words is named by Wrong, as by the page", async () => {
    const { memory, folder } = await instructed('Always use pnpm in this repository.')
    const rule = { kind: 'rule', statement: 'Install with pnpm only.', quote: 'Always use pnpm in this repository.' }
    await memory.teach([rule.quote, 'I will.'], { facts: [rule] }, { workspace: folder })
    const [{ id, given }] = await memory.learnedRules(folder)
    expect([given, await memory.markWrong(id)]).toMatchObject(['instructions', { isWritten: true }])
  })

  test('that has a long standing note keeps it from overflowing', async () => {
    const text = Array.from({ length: 150 }, (_, at) => `Check gauge ${at} first.`).join(' ')
    const { memory, folder } = await instructed(text)
    expect((await memory.remember({ text, slot: 'rules', workspace: folder })).overflow).toEqual([])
    expect((await memory.remember({ text, slot: 'rules', workspace })).overflow).toHaveLength(1)
  })
})

describe('a correction', () => {
  async function said() {
    const memory = await scratchMemory()
    const [ref] = await memory.talk(['The staging port is 8140.'])
    return { memory, ref }
  }

  test("is made here, though another workspace's note replaces the entry there", async () => {
    const { memory, ref } = await said()
    await memory.remember({ text: 'The staging port is 9000.', replaces: ref, workspace: '/work/other' })
    await memory.correct({ ref, text: 'The staging port is 8150.' })
    expect(await memory.ask('What is the staging port?')).not.toContain('8140')
    expect(await memory.ask('What is the staging port?', { workspace: '/work/other' })).toContain('9000')
  })

  test('that is undone is not listed as wrong', async () => {
    const { memory, ref } = await said()
    await memory.correct({ ref, text: 'The staging port is 8150.' })
    await memory.undo((await memory.acts())[0].id)
    expect(await memory.project({ workspace })).toMatchObject({ lines: [], wrong: [] })
  })

  test('has no repeats in the preview of marking it outdated, since that only undoes it', async () => {
    const { memory, ref } = await said()
    const { record } = await memory.correct({ ref, text: 'The staging port is 8150.' })
    await memory.talk(['The staging port is 8150.'])
    const listed = async (mark) => (await memory.previewMark({ ref: record.ref, mark })).related.length
    expect([await listed('retracted'), await listed('neverInject')]).toEqual([0, 2])
  })
})

describe('the preview of forgetting', () => {
  const fact = { statement: 'The package manager is pnpm.', quote: 'We use pnpm.' }

  async function learned() {
    const memory = await scratchMemory()
    const [id] = await memory.teach(['We use pnpm. Lunch is at noon.', 'Understood.'], { facts: [fact] })
    return { memory, id, left: async () => (await memory.facts()).facts.length }
  }

  test('lists a fact that alone has the text', async () => {
    const { memory, left } = await learned()
    const selection = { containing: 'package manager' }
    expect(await memory.previewForget(selection)).toMatchObject({ count: 0, facts: [fact.statement] })
    await memory.forget(selection)
    expect(await left()).toBe(0)
  })

  test.each([
    ['Lunch is at noon.', 0],
    ['We use pnpm.', 1],
  ])('of the passage %j lists just the %i facts that go', async (passage, count) => {
    const { memory, id, left } = await learned()
    expect((await memory.previewForget({ id, passage })).sample[0].facts).toHaveLength(count)
    await memory.forget({ id, passage })
    expect(await left()).toBe(1 - count)
  })
})

test('a hand-over that is withheld covers nothing', async () => {
  const memory = await scratchMemory()
  const rule = 'From now on never touch the legacy billing tables.'
  const talk = Array.from({ length: 7 }, (_, at) => [
    at === 1 ? rule : `Add a filter for column ${at} to the orders page.`,
    at === 1 ? 'Understood.' : `The orders page now filters by column ${at}, and its tests pass.`,
  ])
  const ids = await memory.teach(talk.flat(), { handover: { done: 'Added filters.', open: '' } }, { daysAgo: 0.1 })
  await memory.mark(ids.at(-1), { neverInject: true })
  const { band } = await memory.turn()
  expect([band.includes(rule), band.includes('Added filters.')]).toEqual([true, false])
})
