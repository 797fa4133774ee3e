// A project's page, and what Keep, Edit, Wrong and Undo do to a new session.
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { backUp } from '../../support/files.js'
import { DAY, HOUR, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { linesOf, readerOf } from '../../support/reader.js'

const RULE = { kind: 'rule', statement: 'Write no comments.', quote: 'stop with the comments' }

const textsOf = (lines) => lines.map(({ text }) => text)

function later(milliseconds) {
  vi.setSystemTime(Date.now() + milliseconds)
  onTestFinished(() => vi.useRealTimers())
}

async function withRule(config) {
  const memory = await scratchMemory(config)
  await memory.teach(['ugh, stop with the comments', 'Removed them.'], { facts: [RULE] }, { daysAgo: 2 })
  return { memory, id: (await memory.learnedRules())[0].id }
}

test('a line has the words that it came from, each time that it was said, and what it replaced', async () => {
  const memory = await scratchMemory()
  const said = (text, script, daysAgo) => memory.teach([text, 'Done.'], script, { daysAgo })
  await said('use npm here', { facts: [{ kind: 'rule', statement: 'Use npm.', quote: 'use npm' }] }, 30)
  const pnpm = { kind: 'rule', statement: 'Use pnpm.', quote: 'moved to pnpm', replaces: ['Use npm'] }
  await said('we moved to pnpm', { facts: [pnpm] }, 20)
  const handover = { done: 'Redid the lockfile.', open: 'CI still calls npm.' }
  await said('I said pnpm!', { repeats: [{ id: 'pnpm', quote: 'I said pnpm' }], handover }, 10)
  await memory.remember({ text: 'The sandbox resets at night.', workspace: WORKSPACE })
  await memory.remember({ text: 'Of another project.', workspace: '/work/other' })

  const { lines, handovers } = await memory.project({ workspace: WORKSPACE })
  expect(lines).toMatchObject([
    { kind: 'note', text: 'The sandbox resets at night.', given: 'opening' },
    {
      text: 'Use pnpm.',
      given: 'opening',
      said: [{ text: 'I said pnpm' }, { text: 'moved to pnpm' }],
      replaced: [{ text: 'Use npm.' }],
    },
  ])
  expect(handovers).toMatchObject([{ text: handover.done, open: handover.open }])
})

test('it says of each line whether a new session opens with it', async () => {
  const memory = await scratchMemory({ briefTokens: 300 })
  const facts = Array.from({ length: 24 }, (_, at) => ({
    statement: `Report ${at} goes to desk ${at}.`,
    quote: 'reports',
  }))
  await memory.teach(['Set up the reports.', 'They are set up.'], { facts })
  const { brief } = await memory.turn('')
  const { opening, recall } = Object.groupBy((await memory.project()).lines, ({ given }) => given)
  expect(opening.every(({ text }) => brief.includes(text))).toBe(true)
  expect(recall.some(({ text }) => brief.includes(text))).toBe(false)
})

test('what was learned since the last visit is new, until the visit after', async () => {
  const { memory } = await withRule()
  async function visit() {
    later(HOUR)
    await memory.noteVisit(WORKSPACE)
    return textsOf((await memory.project()).lines.filter(({ isNew }) => isNew))
  }
  expect(await visit()).toEqual([])
  await memory.teach(['the port is 81', 'Set.'], { facts: [{ statement: 'The port is 81.', quote: 'port is 81' }] })
  expect([await visit(), await visit()]).toEqual([['The port is 81.'], []])
})

describe('a learned line', () => {
  test.each([
    ['marked wrong', (memory, id) => memory.markWrong(id)],
    ['reworded', (memory, id) => memory.keep({ id, text: 'Comment only what is not obvious.' })],
  ])('that is %s comes in no block, in its old words either, until that is undone', async (_, act) => {
    const { memory, id } = await withRule()
    await act(memory, id)
    for (const question of ['continue', 'What did I say about the comments?'])
      expect((await memory.turn(question)).all).not.toMatch(/no comments|stop with the comments/)
    await memory.undoVerdict(id)
    expect(textsOf((await memory.project()).lines)).toEqual([RULE.statement])
    expect((await memory.turn()).brief).toContain(RULE.statement)
  })

  test('that is wrong is not learned again from older words, but is from later ones', async () => {
    const { memory, id } = await withRule()
    await memory.markWrong(id)
    const again = { facts: [{ ...RULE, quote: 'no comments' }] }
    await memory.talk(['no comments please', 'Fine.'], { daysAgo: 1 })
    const ask = readerOf(again)
    await memory.extractFacts(ask)
    expect(linesOf(ask.prompts[0])).toContainEqual(expect.objectContaining({ wrong: RULE.statement }))
    expect(await memory.learnedRules()).toEqual([])
    await memory.talk(['really, no comments now', 'Fine.'], { daysAgo: 0 })
    later(HOUR)
    await memory.extractFacts(ask)
    expect(textsOf(await memory.learnedRules())).toEqual([RULE.statement])
  })

  test.each(['fact', 'note'])('that was kept and then edited is gone once the %s is marked wrong', async (which) => {
    const { memory, id } = await withRule()
    const { record } = await memory.keep({ id })
    const edited = await memory.keep({ id: record.ref, text: 'Write few comments.' })
    await memory.markWrong(which === 'fact' ? id : edited.record.ref)
    expect((await memory.turn()).all).not.toMatch(/Write \w+ comments/)
  })

  test('that was kept, edited and marked wrong goes back a step with each Undo', async () => {
    const { memory, id } = await withRule()
    const { record } = await memory.keep({ id: (await memory.keep({ id })).record.ref, text: 'Write few comments.' })
    await memory.markWrong(record.ref)
    for (const text of ['Write few comments.', RULE.statement]) {
      await memory.undoVerdict(record.ref)
      expect(textsOf((await memory.project()).lines)).toEqual([text])
    }
  })

  test('that is kept ends when it would have', async () => {
    const memory = await scratchMemory()
    await memory.teach(['stop with the comments', 'Fine.'], { facts: [{ ...RULE, until: '2099-01-01' }] })
    const { record } = await memory.keep({ id: (await memory.learnedRules())[0].id })
    expect(record.note.expiresAt).toBe(Date.parse('2099-01-02'))
  })

  test('that is kept holds here, or everywhere', async () => {
    const { memory, id } = await withRule()
    const elsewhere = async () => (await memory.turn('Go on.', { session: { id: 'o', workspace: '/work/other' } })).all
    const { record } = await memory.keep({ id })
    expect((await memory.project()).lines).toMatchObject([{ verdict: 'kept', said: [{ text: RULE.quote }] }])
    expect(await elsewhere()).not.toContain(RULE.statement)
    await memory.keep({ id: record.ref, everywhere: true })
    expect(await elsewhere()).toContain(RULE.statement)
  })
})

describe("the user's notes", () => {
  test('for this workspace are in the brief, before learned facts; those for all stay with recall', async () => {
    const { memory } = await withRule()
    const time = Date.now() - 2 * DAY
    await memory.remember({ text: 'Never edit anything under src/legacy.', workspace: WORKSPACE, time })
    await memory.remember({ text: 'My cat is called Miso.', time })
    const { brief, all } = await memory.turn('run prettier over everything')
    expect(brief).toMatch(/src\/legacy[^]*Write no comments/)
    expect(all).not.toContain('Miso')
  })

  test('that overflow their block go into the brief, and the newest is the last to', async () => {
    const { memory } = await withRule()
    const rules = Array.from(
      { length: 16 },
      (_, at) => `Rule ${at}: ${'check the ledger twice and sign it, '.repeat(3)}ok.`,
    )
    for (const [at, text] of rules.entries())
      await memory.remember({ text, slot: 'rules', time: Date.now() - DAY + at })
    const { standing, brief, all } = await memory.turn()
    expect(standing).toContain('Rule 15:')
    expect(brief).toMatch(/Rule 0:[^]*Write no comments/)
    expect(rules.map((rule) => all.split(rule).length - 1)).toEqual(rules.map(() => 1))
  })

  test('stand once, when two stores that kept the same rule are merged', async () => {
    const [one, other] = [await scratchMemory(), await scratchMemory()]
    for (const memory of [one, other]) await memory.remember({ text: 'Use pnpm.', slot: 'rules', workspace: WORKSPACE })
    await one.importFrom(await backUp(other))
    expect((await one.turn()).all.match(/Use pnpm/g)).toHaveLength(1)
    const { lines } = await one.project({ workspace: WORKSPACE })
    expect(lines).toHaveLength(1)
    await one.markWrong(lines[0].id)
    expect((await one.turn()).all).not.toContain('Use pnpm')
  })

  test("are not joined by another person's about themselves", async () => {
    const [mine, theirs] = [await scratchMemory(), await scratchMemory()]
    await theirs.remember({ text: 'I am a designer.', slot: 'user' })
    await theirs.remember({ text: 'Call me Bob.', pinned: true })
    await theirs.remember({ text: 'Use pnpm.', slot: 'rules', workspace: WORKSPACE })
    await mine.importFrom(await backUp(theirs), { isOwn: false })
    const { items } = await mine.standing()
    expect(items).toMatchObject([{ text: 'Use pnpm.' }])
    expect((await mine.read(items[0].id)).record.note.author).toBe('import')
  })
})

test('an answer has the facts that its turn taught', async () => {
  const memory = await scratchMemory()
  const said = ['Add a footer.', 'Added.', 'ugh, stop with the comments', 'Removed them.']
  const [, , messageId, answer] = await memory.teach(said, { facts: [RULE] }, { session: 's' })
  await memory.saveReceipt({ session: { id: 's' }, messageId, time: Date.now(), milliseconds: 1, blocks: [] })
  await memory.saveAnswer({ id: 's' }, answer)
  expect(await memory.learned({ id: 's' })).toEqual({ [answer]: 1 })
  expect(textsOf(await memory.learnedFrom(answer))).toEqual([RULE.statement])
})
