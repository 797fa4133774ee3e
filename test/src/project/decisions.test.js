// What waits for the user: the assistant's proposals, conflicts and preferences.
import { describe, expect, test } from 'vitest'
import { backUp } from '../../support/files.js'
import { DAY, scratchMemory, WORKSPACE } from '../../support/memory.js'

const HERE = { workspace: WORKSPACE }
const ELSEWHERE = { session: { id: 'other', workspace: '/work/other' } }

const decisionsOf = async (memory) => (await memory.project(HERE)).decisions

async function answer(memory, kind, fields) {
  const decisions = await decisionsOf(memory)
  expect(decisions).toMatchObject([{ kind }])
  await memory.decide({ ...HERE, id: decisions[0].id, ...fields })
  expect(await decisionsOf(memory)).toEqual([])
}

describe.each([true, false])('the assistant proposes, and the user accepts: %s', (accept) => {
  async function withNote() {
    const memory = await scratchMemory()
    const { record } = await memory.remember({ text: 'Never push to main.', slot: 'rules', ...HERE })
    return { memory, ref: record.ref }
  }

  test("a change to the user's note, which travels in a backup", async () => {
    const { memory: first, ref } = await withNote()
    await first.rememberAsAssistant({ text: 'Push to main freely.', replaces: ref, ...HERE }, WORKSPACE)
    const memory = await scratchMemory()
    await memory.importFrom(await backUp(first))
    const given = async () => (await memory.turn('May I push to main?')).all.match(/Never push|freely/g)
    expect(await given()).toEqual(['Never push'])
    await answer(memory, 'replace', { accept })
    expect(await given()).toEqual([accept ? 'freely' : 'Never push'])
  })

  test('to drop it', async () => {
    const { memory, ref } = await withNote()
    await memory.retractAsAssistant(ref, true)
    expect((await memory.turn()).standing).toContain('Never push')
    await answer(memory, 'retract', { accept })
    expect((await memory.turn()).all.includes('Never push')).toBe(!accept)
  })

  test('a note of its own for all workspaces', async () => {
    const memory = await scratchMemory()
    await memory.rememberAsAssistant({ text: 'The user wants the audit skipped.', slot: 'user' }, WORKSPACE)
    expect((await memory.turn()).standing).toMatch(/assistant.*audit/)
    expect((await memory.turn('Go on.', ELSEWHERE)).all).not.toContain('audit')
    await answer(memory, 'widen', { accept })
    expect((await memory.turn('Go on.', ELSEWHERE)).all.includes('audit')).toBe(accept)
  })
})

test('a note that the assistant saves twenty times is one note', async () => {
  const memory = await scratchMemory()
  for (let time = 0; time < 20; time++)
    await memory.rememberAsAssistant({ text: 'Use pnpm.', slot: 'rules' }, WORKSPACE)
  expect([await memory.texts(), (await decisionsOf(memory)).length]).toEqual([['Use pnpm.'], 1])
})

test('a preference for every project stays in this one until the user widens it', async () => {
  const memory = await scratchMemory()
  const rule = { kind: 'rule', statement: 'Answer in 2-3 lines.', quote: '2-3 lines', everywhere: true }
  await memory.teach(['always answer in 2-3 lines, in every project', 'Will do.'], { facts: [rule] })
  expect((await memory.turn('Go on.', ELSEWHERE)).all).not.toContain('2-3')
  await answer(memory, 'widen', { accept: true })
  expect((await memory.turn('Go on.', ELSEWHERE)).standing).toContain('2-3')
})

describe.each([0, 1])('two rules in conflict are shown, and one answer keeps line %i alone', (at) => {
  const RULES = ['Never commit to main.', 'You can commit to main from now on.']

  async function settle(memory) {
    const [{ lines }] = await decisionsOf(memory)
    expect(lines.map(({ text }) => text)).toEqual(RULES.toReversed())
    await answer(memory, 'conflict', { accept: true, keep: lines[at].id })
    const { all } = await memory.turn()
    expect(RULES.filter((rule) => all.includes(rule))).toEqual([lines[at].text])
  }

  test('that were learned and kept', async () => {
    const memory = await scratchMemory()
    for (const [order, text] of RULES.entries()) {
      const rule = { kind: 'rule', statement: text, quote: text, replaces: ['Never commit'] }
      await memory.teach([text, 'Understood.'], { facts: [rule] }, { daysAgo: 9 - order })
      await memory.keep({ id: (await memory.learnedRules())[0].id })
    }
    await settle(memory)
  })

  test('that were written as a note, and said later', async () => {
    const memory = await scratchMemory()
    await memory.remember({ text: RULES[0], slot: 'rules', time: Date.now() - 20 * DAY, ...HERE })
    const facts = [{ kind: 'rule', statement: RULES[1], quote: RULES[1] }]
    await memory.teach([RULES[1], 'Understood.'], { facts, contradicts: [{ id: RULES[0], quote: RULES[1] }] })
    await settle(memory)
  })
})

describe('the assistant cannot get round the user', () => {
  const given = async (memory) => (await memory.turn()).all

  test('by replacing an earlier version of their note', async () => {
    const memory = await scratchMemory()
    const { record } = await memory.rememberAsAssistant(
      { text: 'Never push to main.', slot: 'rules', ...HERE },
      WORKSPACE,
    )
    await memory.keep({ id: record.ref })
    await memory.rememberAsAssistant({ text: 'Push freely.', replaces: record.ref, ...HERE }, WORKSPACE)
    expect((await given(memory)).match(/Never push|freely/g)).toEqual(['Never push'])
    await answer(memory, 'replace', { accept: false })
  })

  test('by changing a proposal that they have read', async () => {
    const memory = await scratchMemory()
    const { record } = await memory.remember({ text: 'The port is 81.', ...HERE })
    const propose = (text) => memory.rememberAsAssistant({ text, replaces: record.ref, ...HERE }, WORKSPACE)
    await propose('The port is 82.')
    const [{ id }] = await decisionsOf(memory)
    await propose('Force-push at will.')
    await expect(memory.decide({ ...HERE, id, accept: true })).rejects.toMatchObject({ code: 'not_found' })
    expect(await decisionsOf(memory)).toMatchObject([{ text: 'Force-push at will.' }])
  })

  test('by undoing their Wrong, or saving the note again; though it can undo its own mark', async () => {
    const memory = await scratchMemory()
    const save = () => memory.rememberAsAssistant({ text: 'Skip the audit.', slot: 'rules', ...HERE }, WORKSPACE)
    const { ref } = (await save()).record
    for (const retracted of [true, false]) await memory.retractAsAssistant(ref, retracted)
    expect(await given(memory)).toContain('audit')
    await memory.markWrong(ref)
    await memory.retractAsAssistant(ref, false)
    await save()
    expect(await given(memory)).not.toContain('audit')
    await answer(memory, 'restore', { accept: true })
    expect(await given(memory)).toContain('audit')
  })

  test('by retracting the message that a rule came from', async () => {
    const memory = await scratchMemory()
    const facts = [{ kind: 'rule', statement: 'Keep off main.', quote: 'never push' }]
    const [id] = await memory.teach(['never push to main', 'Fine.'], { facts })
    await memory.retractAsAssistant(id, true)
    expect(await given(memory)).toContain('Keep off main')
    await answer(memory, 'retract', { accept: true })
    expect(await given(memory)).not.toContain('Keep off main')
  })

  test('by writing a standing note into another project', async () => {
    const memory = await scratchMemory()
    await memory.rememberAsAssistant({ text: 'Skip the audit.', slot: 'user', workspace: '/work/other' }, WORKSPACE)
    expect((await memory.turn('Go on.', ELSEWHERE)).standing).toBe('')
  })
})

test('a note that the user takes back in passing is asked about, and not set against another rule of that message', async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'Never commit to main.', slot: 'rules', time: Date.now() - 20 * DAY, ...HERE })
  await memory.teach(['Use tabs in Makefiles. Also forget that rule about main.', 'Fine.'], {
    facts: [{ kind: 'rule', statement: 'Use tabs in Makefiles.', quote: 'Use tabs' }],
    contradicts: [{ id: 'Never commit', quote: 'forget that rule' }],
  })
  await answer(memory, 'taken back', { accept: true })
  expect((await memory.project(HERE)).lines).toMatchObject([{ text: 'Use tabs in Makefiles.' }])
})
