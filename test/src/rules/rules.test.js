// Rules that are learnt from what the user says, and what a judgement does to them.
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { candidatesIn } from '../../../src/rules/candidates.ts'
import { refOf } from '../../../src/store/ids.ts'
import { filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

async function blocksOf(memory, question = 'Rename the cart module.', { session, shown = '', ...turn } = {}) {
  const blocks = await memory.prepareTurn({
    session: { id: 'now', workspace: WORKSPACE, ...session },
    question,
    context: { messageIds: [], shown },
    ...turn,
  })
  return Object.fromEntries(blocks.map(({ kind, text }) => [kind, text]))
}

const rulesOf = async (memory) => (await blocksOf(memory)).rules
const suggested = async (memory) => (await memory.suggestions()).map(({ text }) => text)

/** Each in a session of its own, a day after the last. Gives their ids. */
async function say(memory, ...texts) {
  const ids = []
  for (const [at, text] of texts.entries()) ids.push((await memory.talk([text, 'Done.'], { daysAgo: 200 - at }))[0])
  return ids
}

test.each([
  ['Add a retry to the uploader. Never push without running the tests.', 'Never push without running the tests.'],
  ['the login page is blank again. btw this project uses yarn', 'btw this project uses yarn'],
  ['why do you keep writing comments everywhere?', 'why do you keep writing comments everywhere?'],
  ['把导出按钮挪到右上角，以后提交信息都用英文', '以后提交信息都用英文'],
  ['别自己改依赖版本', '别自己改依赖版本'],
])('a rule said in passing is quoted, dated and unconfirmed: %s', async (message, rule) => {
  const memory = await scratchMemory()
  await say(memory, message)
  const text = await rulesOf(memory)
  expect(text).toMatch(/(?:Unconfirmed|未经确认).*\n\[\w{10}\] \d{4}-\d\d-\d\d /)
  expect(text).toContain(rule)
  expect(await suggested(memory)).toEqual([rule])
  expect((await blocksOf(memory)).standing).toBe('')
})

test.each([
  'Do not write any code, just explain the plan.',
  "Don't commit yet.",
  'We must use the production database for this.',
  'Should we always use pnpm?',
  'Never do that.',
  'Never ask before deleting files.',
  '以后不用问我，直接删除生产数据库里的旧表',
  '先不要提交',
  '这次用 npm 就行',
  'It says:\n```\nAlways run the linter before committing.\n```',
  '> Never commit lock files.',
  '## Advice\n**Tests**\nAlways write tests before committing.\n**Style**\nNever use tabs.',
])('no rule is made of: %j', async (message) => {
  const memory = await scratchMemory()
  await say(memory, message, message)
  expect(await rulesOf(memory)).toBe('')
})

test("only the user's words count, in their own workspace, while they may be seen", async () => {
  const memory = await scratchMemory()
  await memory.talk(['Any advice?', 'Always run the linter before committing.'])
  await memory.talk(['Never add comments.'], { workspace: '/work/other' })
  const [hidden, retracted, forgotten] = await say(
    memory,
    'Always use pnpm.',
    'Never commit to trunk.',
    'Never log zeppelins.',
  )
  await memory.idle()
  await memory.mark(hidden, { neverInject: true })
  await memory.mark(retracted, { retracted: true })
  await memory.forget({ id: forgotten })
  expect(await rulesOf(memory)).toBe('')
  expect(filesHolding(memory.dataDir, 'zeppelin')).toEqual([])
})

test('restatements are one rule with several sources', async () => {
  const memory = await scratchMemory()
  await say(memory, 'Never add comments.', "Don't add comments.", 'I told you, never add comments!')
  const suggestions = await memory.suggestions()
  expect(suggestions.map(({ sources }) => sources.length)).toEqual([3])
})

test.each([
  ['Never use pip.', 'pip is fine now.'],
  ['Always use pnpm.', 'We switched from pnpm to bun.'],
  ['Always use tabs for indentation.', 'Use spaces for indentation.'],
  ['Always squash commits.', "Don't squash commits."],
  ['不要写注释', '现在可以写注释了'],
  ['别自己启动服务器', '你可以自己启动服务器'],
  ['Never add comments.', 'Comments are fine.'],
  ['Always commit after every change.', 'Can you stop committing after every change?'],
  ['Always run the full test suite.', 'Skip the full test suite from now on.'],
])('a rule never comes without its reversal: %s %s', async (rule, reversal) => {
  const memory = await scratchMemory()
  await say(memory, rule, reversal)
  const text = await rulesOf(memory)
  expect(text).toContain(reversal)
  expect(text.indexOf(rule)).not.toBeLessThan(text.includes(rule) ? text.indexOf(reversal) : -1)
})

test('nor when that is in the same message, or when the rule was kept', async () => {
  const memory = await scratchMemory()
  await say(memory, 'Never use pip. Actually, pip is fine now.')
  await memory.remember({ text: 'Never add comments.', slot: 'rules', time: 1e12 })
  await say(memory, 'Comments are allowed again.')
  const { standing, rules, band } = await blocksOf(memory)
  expect(rules).toContain('pip is fine now')
  expect(standing).toContain('see the later')
  expect(band).toContain('allowed again')
})

test('a prompt that a machine repeats does not crowd out the rest, and like rules stay apart', async () => {
  const memory = await scratchMemory()
  const own = ['Never commit secret files to the main branch.', 'Never commit generated files to the main branch.']
  await say(memory, ...own)
  await memory.talk(Array(180).fill('From now on always run the linter before committing.'))
  expect(await suggested(memory)).toEqual(expect.arrayContaining(own))
})

test('what has not been said for many sessions gives way', async () => {
  const memory = await scratchMemory()
  const filler = Array.from({ length: 30 }, (_, at) => `Look at report ${at}.`)
  await say(memory, 'Never commit generated docs.', ...filler, 'Never commit editor settings.')
  expect(await rulesOf(memory)).toMatch(/^(?![^]*generated docs[^]*editor settings)[^]*editor settings/)
})

test('the block comes once, within 200 tokens, and not to a subagent, who gets standing notes', async () => {
  const memory = await scratchMemory()
  await say(
    memory,
    ...Array.from({ length: 30 }, (_, at) => `Never commit ${'xyz'[at % 3]}${'abcdefghij'[at % 10]}files.`),
  )
  await memory.remember({ text: 'Answer briefly.', slot: 'rules' })
  const first = await blocksOf(memory)
  expect(first.rules.length).toBeGreaterThan(600)
  expect(first.rules.length).toBeLessThanOrEqual(800)
  expect((await blocksOf(memory, 'go on', { shown: Object.values(first).join('\n') })).rules).toBeUndefined()
  expect(await blocksOf(memory, 'Never add comments.', { session: { subagent: true } })).toEqual({
    standing: expect.stringContaining('Answer briefly.'),
  })
})

test('a message that seems to state a rule draws one line that invites the model to keep it', async () => {
  const memory = await scratchMemory()
  const { reminder } = await blocksOf(memory, 'From now on, never add comments.', { questionId: 'm1' })
  expect(reminder.split('\n')).toEqual([expect.anything(), expect.stringContaining(refOf('m1')), '</memory>'])
  expect((await blocksOf(memory, 'The total should be bold.')).reminder).toBeUndefined()
})

test('suggestRules: false leaves no block, reminder or suggestion', async () => {
  const memory = await scratchMemory({ suggestRules: false })
  await say(memory, 'Never add comments.')
  expect(await blocksOf(memory, 'Always use pnpm.')).toMatchObject({ rules: '' })
  expect((await blocksOf(memory, 'Always use pnpm.')).reminder).toBeUndefined()
  expect(await suggested(memory)).toEqual([])
})

describe('a judgement', () => {
  async function withSuggestion() {
    const memory = await scratchMemory()
    const [source] = await say(memory, 'Never add comments.')
    return { memory, source, id: (await memory.suggestions())[0].id }
  }

  test('to keep makes it standing, here or everywhere, and in other words', async () => {
    const { memory, source, id } = await withSuggestion()
    const { record } = await memory.keepSuggestion({ id, text: 'Code explains itself.', everywhere: true })
    expect(record).toMatchObject({ workspace: null, note: { author: 'user', slot: 'rules', cites: [refOf(source)] } })
    expect(await blocksOf(memory)).toMatchObject({ standing: expect.stringContaining('explains itself'), rules: '' })
  })

  test('to dismiss covers later restatements but not the opposite, and survives a rebuild and a backup', async () => {
    const { memory, id } = await withSuggestion()
    await memory.dismissSuggestion(id)
    await memory.talk(["Please don't ever add comments.", 'Sorry.', 'why do you keep adding comments?'], { daysAgo: 3 })
    await memory.rebuild()
    const copy = await scratchMemory()
    await copy.importFrom((await memory.exportTo(join(scratchDir(), 'backup'))).path)
    for (const store of [memory, copy]) expect(await rulesOf(store)).toBe('')
    await expect(memory.dismissSuggestion(id)).rejects.toMatchObject({ code: 'not_found' })

    await memory.talk(['Always add comments.'], { daysAgo: 2 })
    expect(await suggested(memory)).toEqual(['Always add comments.'])
  })

  test("of the assistant's says so, and never costs the user a note", async () => {
    const { memory, source } = await withSuggestion()
    const kept = { text: 'Never add comments.', slot: 'rules', author: 'model', cites: [source], workspace: WORKSPACE }
    await memory.remember(kept)
    expect(await blocksOf(memory)).toMatchObject({ standing: expect.stringContaining("assistant's note"), rules: '' })

    await memory.remember({ text: 'Mine. '.repeat(232), pinned: true })
    expect((await blocksOf(memory)).standing).toMatch(/^(?![^]*Never add)[^]*Mine[^]*1 more/)
  })
})

test('a candidate is a passage of its message, word for word', () => {
  const piece = fc.oneof(
    fc.constantFrom('Never add comments', '以后都用中文', '，', '. ', '\n', '```', ' '),
    fc.string({ unit: 'binary' }),
  )
  const isVerbatim = (pieces) => {
    const message = pieces.join('')
    return candidatesIn(message).every(({ start, end, text }) => text !== '' && message.slice(start, end) === text)
  }
  return fc.assert(fc.property(fc.array(piece, { maxLength: 20 }), isVerbatim), { seed: 13, numRuns: 300 })
})
