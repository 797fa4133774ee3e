// The page, blocks, search, digests and previews give one answer to one question.
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { pageReport } from '../../../lib/reports/project.ts'
import { hitsReport } from '../../../lib/reports/reports.ts'
import { withoutLabel } from '../../../src/wording/frame.ts'
import { backUp } from '../../support/files.js'
import { git, newPath, repository } from '../../support/git.js'
import { DAY, filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { readerOf } from '../../support/reader.js'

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

  test('is the start of their latest wording, and never one that they have marked wrong', async () => {
    const { memory, id, forModel } = await raised()
    const filler = 'That holds for every warehouse that we run in Europe and in Asia, whatever the season may be.'
    await memory.keep({ id, text: 'Reorder below 150.' })
    const { ref } = (await forModel())[0].later
    await memory.keep({ id: ref, text: `Reorder below 170. ${filler} ${filler} It is now 120 no more.` })
    const { later } = (await forModel())[0]
    expect(later.text).toContain('170')
    await memory.markWrong(later.ref)
    expect((await forModel())[0].later).toBeUndefined()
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
    expect(await memory.acts()).toEqual([])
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

  test('that is restored and then marked wrong is listed so', async () => {
    const { memory, ref } = await said()
    const { record } = await memory.correct({ ref, text: 'The staging port is 8150.' })
    await memory.undo(record.ref)
    await memory.mark(record.ref, { retracted: false })
    await memory.markWrong(record.ref)
    expect(textsOf((await memory.project({ workspace })).wrong)).toEqual([record.text])
  })

  test.each(['undo', 'undoVerdict'])('goes with those that followed it, by %s', async (way) => {
    const memory = await scratchMemory()
    const { record } = await memory.remember({ text: 'The port is 1111.', workspace })
    const second = await memory.correct({ ref: record.ref, text: 'The port is 2222.' })
    await memory.correct({ ref: record.ref, text: 'The port is 3333.' })
    await memory[way](second.record.ref)
    expect(textsOf((await memory.project({ workspace })).lines)).toEqual([record.text])
  })

  test('can be forgotten with thirty others of the same note', async () => {
    const memory = await scratchMemory()
    const { record } = await memory.remember({ text: 'The staging port is 8000.', workspace })
    for (let at = 1; at <= 30; at++)
      await memory.correct({ ref: record.ref, text: `The staging port is ${8000 + at}.` })
    expect(await memory.forget({ containing: 'staging port' })).toMatchObject({ erased: 31 })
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

test('a phrase that only a fact has is in the preview and the list, and finds nothing until it is undone', async () => {
  const memory = await scratchMemory()
  const rule = { kind: 'rule', statement: 'Bill monthly.', quote: 'bill them monthly', entities: ['Zanzibar'] }
  await memory.teach(['Always bill them monthly.', 'I will.'], { facts: [rule] })
  const found = async () => (await memory.search('Zanzibar', { forModel: true })).length
  expect((await memory.previewPhrase({ phrase: 'Zanzibar' })).facts).toEqual([rule.statement])
  const act = await memory.hidePhrase({ phrase: 'Zanzibar' })
  expect([await memory.acts(), await found()]).toMatchObject([[{ facts: [rule.statement] }], 0])
  await memory.undo(act)
  expect(await found()).toBe(1)
})

test('a guard that a hidden phrase has stopped is off on the page', async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'Never run npm install. Ask Priya about it.', commands: ['npm install'], workspace })
  await memory.hidePhrase({ phrase: 'Priya' })
  expect((await memory.guards({ id: 's', workspace })).guards).toEqual([])
  expect((await memory.project({ workspace })).lines[0].guard.state).toBe('off')
})

test("the assistant cannot take a rule away by retracting its own echo of the user's words", async () => {
  const memory = await scratchMemory()
  const text = 'Never run drizzle-kit push against the billing database.'
  const [, echo] = await memory.teach([text, `I will ${text.toLowerCase()}`], {
    facts: [{ kind: 'rule', statement: text, quote: text }],
  })
  await memory.retractAsAssistant(echo, true)
  expect(textsOf(await memory.learnedRules())).toEqual([text])
})

test('a fact is counted for the answer that ended its turn, though the user spoke again before that', async () => {
  const memory = await scratchMemory()
  const session = { id: 's', workspace }
  const messages = [
    { id: 'rule', role: 'user', text: 'Always use pnpm here.' },
    { id: 'steer', role: 'user', text: 'And fix the footer.', joinsTurn: true },
    { id: 'answer', role: 'assistant', text: 'I fixed the footer.' },
  ]
  await memory.record(
    session,
    messages.map((message, at) => ({ ...message, time: Date.now() - DAY + at })),
  )
  await memory.extractFacts(readerOf({ facts: [{ kind: 'rule', statement: 'Use pnpm.', quote: 'use pnpm' }] }))
  await memory.saveReceipt({ session, messageId: 'rule', time: Date.now(), milliseconds: 1, blocks: [] })
  await memory.saveAnswer(session, 'answer')
  expect(await memory.learned(session)).toEqual({ answer: 1 })
})

test('nothing is read from a paused workspace, though its session began in another', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Add a footer.', 'I added it.'], { session: 's' })
  await memory.talk(['We are buying Globex.', 'I noted that.'], { session: 's', workspace: '/work/other', daysAgo: 9 })
  await memory.setRecording({ workspace: '/work/other', on: false })
  const ask = readerOf()
  await memory.extractFacts(ask)
  expect(ask.prompts.join()).not.toContain('Globex')
})

test('a hidden closing reply leaves a digest with no outcome, and not with a guess from mid-turn', async () => {
  const memory = await scratchMemory()
  const messages = [
    { id: 'ask', role: 'user', text: 'Find out why the totals are wrong.' },
    { id: 'guess', role: 'assistant', text: 'The cause is probably the cache layer, so I will delete it.' },
    { id: 'end', role: 'assistant', text: 'It was rounding, and Priya has approved the fix.' },
  ]
  await memory.record(
    { id: 's', workspace },
    messages.map((message, at) => ({ ...message, time: Date.now() - DAY + at })),
  )
  await memory.mark('end', { neverInject: true })
  expect((await memory.sessions({ forModel: true }))[0].digest.outcome).toBeNull()
})

test('a hidden phrase and its Undo reach the words of facts through a backup too', async () => {
  const [memory, other] = [await scratchMemory(), await scratchMemory()]
  const rule = { kind: 'rule', statement: 'Bill monthly.', quote: 'bill them monthly', entities: ['Zanzibar'] }
  async function foundThere() {
    await other.importFrom(await backUp(memory))
    return (await other.search('Zanzibar', { forModel: true })).length
  }
  await memory.teach(['Always bill them monthly.', 'I will.'], { facts: [rule] })
  expect(await foundThere()).toBe(1)
  const act = await memory.hidePhrase({ phrase: 'Zanzibar' })
  expect(await foundThere()).toBe(0)
  await memory.undo(act)
  expect(await foundThere()).toBe(1)
})

test('a message that joins a turn which is off the record leaves no receipt', async () => {
  const memory = await scratchMemory()
  const session = { id: 's', workspace }
  await memory.setRecording({ session, on: false })
  await memory.record(session, [{ id: 'request', role: 'user', text: 'Between us.' }])
  await memory.setRecording({ session, on: true })
  const time = Date.now() + 1000
  await memory.saveReceipt({ session, messageId: 'steer', time, milliseconds: 1, blocks: [] })
  await memory.record(session, [{ id: 'steer', role: 'user', text: 'And Zephyr?', time, joinsTurn: true }])
  expect(await memory.receipts()).toEqual([])
})

test('a digest ends on the last turn that came to something', async () => {
  const memory = await scratchMemory()
  const texts = ['Why are the totals wrong?', 'The cause was rounding, and I fixed it.', 'Add a test.']
  const messages = [...texts, ...Array(5).fill('Now running the tests:')].map((text, at) => ({
    id: `m${at}`,
    role: at === 0 || at === 2 ? 'user' : 'assistant',
    text,
    time: Date.now() - DAY + at,
  }))
  await memory.record({ id: 's', workspace }, messages)
  expect((await memory.sessions())[0].digest.outcome.text).toBe(texts[1])
})

describe("a project's top", () => {
  async function inWorktree() {
    const [memory, root, worktree] = [await scratchMemory(), repository(), newPath('fix')]
    git(root, 'worktree', 'add', worktree)
    await memory.remember({ text: 'Never edit generated files.', workspace: root, paths: ['/gen'] })
    return { memory, root, worktree }
  }

  test("is a worktree's own, for the page as for sharing", async () => {
    const { memory, worktree } = await inWorktree()
    const session = { id: 's', workspace: worktree }
    const [line] = (await memory.project({ session })).lines
    expect((await memory.share({ session, ids: [line.id] })).path).toBe(join(worktree, 'AGENTS.md'))
    expect([line.given, (await memory.project({ session })).lines[0].given]).toEqual(['opening', 'instructions'])
  })

  test("is found through a worktree or a link, by a guard's trial as by the guard", async () => {
    const { memory, root, worktree } = await inWorktree()
    const link = newPath('link')
    symlinkSync(root, link, 'junction')
    for (const [id, folder] of Object.entries({ worktree, link })) {
      const text = `write(${JSON.stringify({ file_path: join(folder, 'gen/api.ts'), content: '' })})`
      await memory.record({ id, workspace: folder }, [{ id, role: 'tool', tool: 'write', text }])
    }
    expect(await memory.tryGuard({ workspace: root, paths: ['/gen'] })).toMatchObject({ searched: 2, count: 2 })
  })
})

test('the preview of Outdated does not name the fact that has replaced what the message says', async () => {
  const memory = await scratchMemory()
  const texts = ['The reorder threshold is 50.', 'The reorder threshold is now 120.']
  const session = 's'
  const [old] = await memory.teach(
    [texts[0], 'Set.'],
    { facts: [{ statement: texts[0], quote: 'is 50' }] },
    { session },
  )
  const second = { statement: 'The reorder threshold is 120, up from 50.', quote: 'now 120', replaces: ['is 50'] }
  await memory.teach([texts[1], 'Raised.'], { facts: [second] }, { session, daysAgo: 3 })
  const named = async (mark) => (await memory.previewMark({ ref: old, mark })).marked[0].facts
  expect(await named('retracted')).not.toContain(second.statement)
  expect(await named('neverInject')).toContain(second.statement)
})

test('a pause covers a repository inside a clone of its project, for the page and for reading', async () => {
  const remote = 'https://example.test/shop.git'
  const [memory, own, clone] = [await scratchMemory(), repository({ remote }), repository({ remote })]
  const inner = repository({ at: join(clone, 'vendor/inner') })
  for (const folder of [own, clone, inner])
    await memory.talk(['We are buying Globex.', 'Noted.'], { workspace: folder })
  await memory.setRecording({ workspace: own, on: false })
  const ask = readerOf()
  await memory.extractFacts(ask)
  expect(ask.prompts).toEqual([])
  expect((await memory.workspaces()).map(({ excluded }) => excluded)).toEqual([true, true, true])
})

test("an imported pause hides what was said in its workspace's session, though that is filed elsewhere", async () => {
  const [pausing, memory] = [await scratchMemory(), await scratchMemory()]
  await pausing.setRecording({ workspace, on: false })
  await memory.talk(['We are buying Globex.'], { session: 's', workspace: '/work/other', time: Date.now() })
  await memory.talk(['Hello.'], { session: 's' })
  await memory.importFrom(await backUp(pausing))
  expect(await memory.search('Globex', { forModel: true })).toEqual([])
})

test('a new version of a note with a hidden passage is hidden, however it is written', async () => {
  const memory = await scratchMemory()
  const passage = 'We are buying Globex in May.'
  const { record } = await memory.remember({ text: `Releases are on Monday. ${passage}` })
  await memory.mark(record.ref, { neverInject: true, passage })
  await memory.remember({ text: `Releases are on Friday. ${passage}`, replaces: record.ref })
  expect(await memory.search('Globex', { forModel: true })).not.toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('Globex') }),
  )
})

test('an erased title stays out of a fork of a fork', async () => {
  const memory = await scratchMemory()
  const say = (id, parent) =>
    memory.record({ id, parent, workspace, title: 'Buying Globex' }, [{ id, role: 'user', text: 'Go on.' }])
  await say('first')
  await memory.forget({ id: 'first' })
  await say('fork', 'first')
  await say('its fork', 'fork')
  expect((await memory.sessions()).map(({ title }) => title)).toEqual([null, null])
})

test("Restore reverses Wrong as the page's Undo does", async () => {
  const memory = await scratchMemory()
  const { record } = await memory.remember({ text: 'Releases are on Monday.', workspace })
  const { ref } = (await memory.keep({ id: record.ref, text: 'Releases are on Friday.' })).record
  await memory.markWrong(ref)
  await memory.mark(ref, { retracted: false })
  await memory.undoVerdict(ref)
  expect(textsOf((await memory.project({ workspace })).lines)).toEqual([record.text])
})

test('a search for some days finds each of them, and the notes for all workspaces', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Paint the shed.'], { daysAgo: 3 })
  await memory.remember({ text: 'Bees need water.', time: Date.now() - DAY })
  const hits = await memory.search('what did we do yesterday and 3 days ago?', { workspace, timeZone: 'UTC' })
  expect(textsOf(hits)).toEqual(['Bees need water.', 'Paint the shed.'])
})

describe('a fact that was kept', () => {
  async function kept() {
    const memory = await scratchMemory()
    const fact = { kind: 'decision', statement: 'The queue is RabbitMQ.', quote: 'go with RabbitMQ' }
    await memory.teach(['We go with RabbitMQ for the order queue.', 'Done.'], { facts: [fact] })
    const [{ id }] = (await memory.project()).lines
    return { memory, id: (await memory.keep({ id })).record.ref }
  }

  test('opens every session once it is kept for all projects too', async () => {
    const { memory, id } = await kept()
    await memory.keep({ id, everywhere: true })
    expect((await memory.standing({ workspace: '/work/other' })).text).toContain('RabbitMQ')
  })

  test('is still kept, and its words still quoted, when it has been given a guard', async () => {
    const { memory, id } = await kept()
    await memory.keep({ id, commands: ['kafka-topics'] })
    expect((await memory.project()).lines).toMatchObject([{ verdict: 'kept' }])
    expect(textsOf((await memory.digest({ workspace })).asked)).toEqual(['We go with RabbitMQ for the order queue.'])
  })
})

test('a note and a pinned message that say the same are two lines, and Wrong ends each', async () => {
  const memory = await scratchMemory()
  const text = 'Releases are on Monday.'
  await memory.mark((await memory.talk([text]))[0], { pinned: true })
  await memory.remember({ text, workspace })
  for (const { id } of (await memory.project()).lines) await memory.markWrong(id)
  expect((await memory.project()).lines).toEqual([])
})

test('the assistant cannot bring back the wording before one that the user has marked wrong', async () => {
  const memory = await scratchMemory()
  const save = (text, replaces) => memory.rememberAsAssistant({ text, slot: 'rules', workspace, replaces }, workspace)
  const { ref } = (await save('Release on Monday.')).record
  await memory.markWrong((await memory.keep({ id: ref, text: 'Release on Tuesday.' })).record.ref)
  expect((await save('Release on Monday.')).proposed).toBe('restore')
  const own = (await save('Release on Friday.', ref)).record.ref
  for (const retracted of [true, false, true]) await memory.retractAsAssistant(own, retracted)
  expect((await memory.standing()).text).toBe('')
})

test('a sentence that an instruction file has takes no room from the others in recall', async () => {
  const memory = await scratchMemory({ recallTokens: 100 })
  const written = 'The zebrafish database runs on Postgres 16 at the Frankfurt site, behind pgbouncer.'
  await memory.talk([written], { daysAgo: 200 })
  await memory.talk(['The zebrafish database is backed up nightly to the Oslo bucket.'], { daysAgo: 300 })
  const shown = '<memory kind="band">\n[0000000000]\n</memory>'
  const context = { messageIds: [], shown, instructions: [written] }
  const question = 'Where does the zebrafish database run on Postgres?'
  const blocks = await memory.prepareTurn({ session: { id: 'now', workspace }, question, context })
  expect(blocks.find(({ kind }) => kind === 'recall').text).toContain('Oslo')
})

test('no receipt is kept for a later step of a turn that began off the record', async () => {
  const memory = await scratchMemory()
  const session = { id: 's', workspace }
  await memory.setRecording({ session, on: false })
  await memory.record(session, [{ id: 'asked', role: 'user', text: 'We are buying Globex.' }])
  await new Promise((resolve) => setTimeout(resolve, 3))
  await memory.setRecording({ session, on: true })
  await memory.saveReceipt({
    session,
    messageId: 'step',
    joinsTurn: true,
    time: Date.now() + 1,
    milliseconds: 1,
    blocks: [],
  })
  expect(await memory.receipts()).toEqual([])
})

test("the page does not say that the assistant's guard asks, since it never does", async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'No npm.', workspace, author: 'model', commands: ['npm'], asks: true })
  const { guards } = await memory.guards({ id: 's', workspace })
  expect([(await memory.project({ workspace })).lines[0].guard.asks, guards[0].asks]).toEqual([false, false])
})

test('a session that names no directory is given what its stored workspace has', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Hello.'], { session: 'now' })
  await memory.remember({ text: 'Use pnpm.', workspace, slot: 'rules' })
  expect((await memory.turn('Go on.', { session: { workspace: undefined } })).standing).toContain('Use pnpm.')
})

test('recall gives a line with its correction or neither, and spends the room on others', async () => {
  const texts = [
    'The staging database port is 5433.',
    'We changed the staging database port from 5433 to 6544, because the old one clashed with the reporting replica.',
    'The staging database port needs the VPN.',
  ]
  const memory = await scratchMemory()
  for (const [at, text] of texts.entries()) await memory.talk([text], { daysAgo: 30 - at })
  for (let tokens = 50; tokens <= 130; tokens += 10) {
    const { text, items } = await memory.recall('What is the staging database port?', { workspace, tokens })
    expect(items).not.toEqual([])
    expect(text.includes('is 5433') && !text.includes('6544')).toBe(false)
    expect(items.some(({ why }) => why.signals.includes('correction')) && !text.includes('is 5433')).toBe(false)
  }
})

test('to correct one passage of a note for one workspace leaves the rest of it', async () => {
  const memory = await scratchMemory()
  const passage = 'The staging port is 8100.'
  const { ref } = (await memory.remember({ text: `${passage} Backups run nightly at two.` })).record
  await memory.correct({ ref, passage, text: 'The staging port is 9200.', workspace })
  expect(await memory.ask('When do backups run?')).toContain('nightly')
})

test("forgetting a guest's prompt erases its session's title, and a refused receipt stores no path", async () => {
  const memory = await scratchMemory()
  const prompt = { id: 'g', role: 'tool', tool: 'guest prompt', text: 'Plan the layoffs.' }
  await memory.record({ id: 's', workspace, title: 'Zorblatt layoffs' }, [prompt])
  const session = { id: 'off', workspace: '/work/zorblatt' }
  await memory.setRecording({ session, on: false })
  await memory.saveReceipt({ session, messageId: 'm', time: Date.now(), milliseconds: 1, blocks: [] })
  await memory.forget({ id: 'g' })
  expect(filesHolding(memory.dataDir, 'zorblatt')).toEqual([])
})

test("hiding a guest's prompt withholds its session's title", async () => {
  const memory = await scratchMemory()
  await memory.record({ id: 's', workspace, title: 'Zorblatt layoffs' }, [
    { id: 'g', role: 'tool', tool: 'guest prompt', text: 'Plan the layoffs.' },
  ])
  await memory.mark('g', { neverInject: true })
  expect(await memory.sessions({ forModel: true })).toMatchObject([{ title: null }])
})

test('"Still true" on another machine releases a passage that was corrected before it', async () => {
  const [one, other] = [await scratchMemory(), await scratchMemory()]
  const passage = 'The staging port is 8140.'
  const [id] = await one.talk([`${passage} Deploys go out on Fridays after lunch.`])
  await other.importFrom(await backUp(one))
  await one.correct({ ref: id, passage, text: 'The staging port is 9000.' })
  await other.mark(id, { reinstated: true })
  await other.importFrom(await backUp(one))
  expect((await other.read(id)).record.passages).toEqual([])
})

test("a learned rule that the config switches off is not in the model's search either", async () => {
  const memory = await scratchMemory({ suggestRules: false })
  await memory.teach(['Always use pnpm here.', 'OK.'], {
    facts: [{ kind: 'rule', statement: 'Use pnpm.', quote: 'use pnpm' }],
  })
  const factsOf = async (forModel) => (await memory.search('pnpm', { forModel })).flatMap(({ facts }) => facts)
  expect([await factsOf(true), await factsOf(false)]).toEqual([[], ['Use pnpm.']])
})

test('a request that opened several sessions is recalled once', async () => {
  const memory = await scratchMemory()
  for (const cause of ['the disk was full', 'a token had expired', 'the runner was offline'])
    await memory.talk(['Please look at the latest pipeline run.', `The staging deploy failed because ${cause}.`])
  const texts = textsOf((await memory.recall('Why did the staging deploy fail?', { workspace })).items)
  expect([texts.length > 1, texts]).toEqual([true, [...new Set(texts)]])
})

test('a passage of a note for all that is corrected in one workspace stays as it was in the others', async () => {
  const memory = await scratchMemory()
  const passage = 'The staging port is 8100.'
  const { ref } = (await memory.remember({ text: `${passage} Backups run nightly at two.` })).record
  await memory.correct({ ref, passage, text: 'The staging port is 9200.', workspace })
  const portsIn = async (where) =>
    (await memory.ask('What is the staging port?', { workspace: where })).match(/(?<=port is )\d+/g)
  expect([await portsIn(workspace), await portsIn('/work/lab')]).toEqual([['9200'], ['8100']])
})

test('a hidden phrase that only a tag has goes with its note, as the preview says', async () => {
  const memory = await scratchMemory()
  const { id } = (await memory.remember({ text: 'Ship on Friday.', tags: ['Zephyrine'] })).record
  await memory.hidePhrase({ phrase: 'Zephyrine' })
  expect((await memory.previewForget({ id })).phrases).toHaveLength(1)
  await memory.forget({ id })
  expect(filesHolding(memory.dataDir, 'zephyrine')).toEqual([])
})

describe('a learned decision', () => {
  const fact = { statement: 'The courier is Pemberton.', quote: 'courier is Pemberton' }
  const said = ['From today the courier is Pemberton.', 'Noted.']

  test('is named by its id as the page prints it, and Try then says why its words are left out', async () => {
    const memory = await scratchMemory()
    await memory.teach(said, { facts: [fact] })
    await memory.markWrong(`[${(await memory.project()).lines[0].id}]`, {})
    const { omitted } = await memory.tryTurn({ workspace, question: 'Who is the courier?' })
    expect(omitted.find(({ source }) => source === 'user').omission).toBe('rejected')
  })

  test.each([
    ['a note in its prompt', {}],
    ['a passage of that note', { passage: 'Ask Dana first.' }],
  ])('is asked for again if %s is forgotten while the model answers', async (_, selection) => {
    const memory = await scratchMemory()
    const { id } = (await memory.remember({ text: 'Parcels go out at noon. Ask Dana first.', workspace })).record
    await memory.talk(said)
    const echo = { ...fact, statement: 'The courier is Pemberton, if Dana agrees.' }
    await memory.extractFacts(async (request) => {
      const hasNote = request.prompt.includes('Dana')
      if (hasNote) await memory.forget({ id, ...selection })
      return readerOf({ facts: [hasNote ? echo : fact] })(request)
    })
    await memory.extractFacts(readerOf({ facts: [fact] }))
    expect((await memory.facts()).facts.map(({ statement }) => statement)).toEqual([fact.statement])
  })
})

test('the page and a trial count the opening as a session on another branch gets it', async () => {
  const [memory, root] = [await scratchMemory(), repository()]
  git(root, 'checkout', '-b', 'feature/redesign')
  const facts = [{ kind: 'fact', statement: 'The till listens on port 8140.', quote: 'listens on port 8140' }]
  await memory.teach(['The till listens on port 8140.', 'Set.'], { facts }, { workspace: root, daysAgo: 0 })
  git(root, 'checkout', '-b', 'other')
  const tokensOf = (blocks) => blocks.reduce((sum, { tokens }) => sum + tokens, 0)
  const real = await memory.prepareTurn({
    session: { id: 'new', workspace: root },
    context: { messageIds: [], shown: '' },
  })
  expect(textsOf(real).join()).toContain('feature/redesign')
  expect((await memory.project({ workspace: root })).tokens).toBe(tokensOf(real))
  expect(tokensOf((await memory.tryTurn({ workspace: root })).blocks)).toBe(tokensOf(real))
})

test('the words of a line that is marked wrong are not given, though their message is pinned', async () => {
  const memory = await scratchMemory()
  const facts = [{ statement: 'Staging listens on 8140.', quote: 'staging port is 8140' }]
  await memory.teach(['Never push to main. The staging port is 8140.', 'Set.'], { facts })
  const [{ id, said }] = (await memory.project()).lines
  await memory.mark(said[0].ref, { pinned: true })
  const opening = async () => textsOf((await memory.tryTurn({ workspace })).blocks).join()
  expect(await opening()).toContain('port is 8140')
  await memory.markWrong(id)
  expect(await opening()).not.toContain('8140')
  expect(await opening()).toMatch(/pinned.*Never push to main/)
})

test.each(['Change the database pool size to 12.', 'Lisbon is lovely this week.'])(
  'a receipt shows a fact as withheld once "%s" is hidden',
  async (passage) => {
    const memory = await scratchMemory()
    const facts = [{ statement: 'The pool has 12 connections.', quote: 'pool size to 12', always: true }]
    await memory.teach(
      ['Change the database pool size to 12. Lisbon is lovely this week.', 'Done.'],
      { facts },
      { daysAgo: 2 },
    )
    const session = { id: 'later', workspace }
    const blocks = await memory.prepareTurn({ session, question: 'Go on.', context: { messageIds: [], shown: '' } })
    await memory.saveReceipt({ session, messageId: 'q', time: Date.now(), milliseconds: 1, blocks })
    const lineOfFact = async () =>
      (await memory.receipts())[0].blocks.find(({ kind }) => kind === 'brief').lines.find(({ ref }) => ref)

    const { ref, source } = await lineOfFact()
    expect(source.isFactWithheld).toBe(false)
    await memory.mark(ref, { passage, neverInject: true })
    expect(await lineOfFact()).toMatchObject({ neverInject: true, source: { isFactWithheld: true } })
    await memory.mark(ref, { passage, neverInject: false })
    await memory.mark(ref, { passage, retracted: true })
    expect(await lineOfFact()).toMatchObject({ neverInject: false, retracted: true })
  },
)

test.each([
  ['In staging, the port is 8140. In staging, never push to main.', 'the port is 8140', 'never push to main'],
  ['Never do any of these:\n- push to main\n- delete the backups', 'Never do any of these:\n- push to main', ''],
  ['## Never\n- push to main\n- delete the backups', 'Never\n- push to main', ''],
  ['Never push to main.\n\nStaging ports:\n- 8140\n- 8141', 'Staging ports:\n- 8140', 'Never push to main'],
  ['# Ports\n- 8140\n- 8141\n# Always\n- run the linter', '# Ports', 'run the linter'],
  ['Never do these:\nOn production:\n- push\nOn staging:\n- delete the backups', 'Never do these:', ''],
  ['## Never\n### Git\n- push to main\n### Data\n- delete the backups', '## Never', ''],
  ['Never run these:\n\n```\n# wipes all\n\nrm backups\n```', 'Never run these:', ''],
  ['Use these ports:\n- 8140\n\n- 8141\n\nMarta rotates the keys.', 'Use these ports:', 'Marta rotates'],
  ['以下操作禁止执行：\n\n1、推送到主分支\n\n2、删除 backups', '以下操作禁止执行：', ''],
  ['Never do these:\n\n**Git**\n- push to main\n\n**Data**\n- delete the backups', 'Never do these:', ''],
  ['**Staging ports:**\n- 8140\n\n**Rules:**\n- never push to main', 'Staging ports:', 'never push to main'],
  ['以下操作禁止执行：\n\n1）推送到主分支\n\n2）删除 backups', '以下操作禁止执行：', ''],
  ['Never do these:\n\n1.1 push to main\n\n1.2 delete the backups', 'Never do these:', ''],
  ['Never do these:\n- push to main\n\n**On production**\n- delete the backups', 'Never do these:', ''],
  ['```\n# Never run these:\n# on production\nrm -rf backups\n```', 'Never run these:', ''],
  ['**Never do these:**\n\n**Git**\n- push to main\n\n**Data**\n- delete the backups', 'Never do these:', ''],
  ['Never do these:\n\na) push to main\n\nb) delete the backups', 'Never do these:', ''],
  ['**Never:**\n- use npm\n**Always:**\n- run the linter', 'Never:', 'run the linter'],
  ['严禁以下操作：\n- 推送到主分支\n\n**生产环境**\n- 删除 backups', '严禁以下操作：', ''],
  ['```\n# Never run these:\ngit push --force\n\nrm -rf backups\n```', 'Never run these:', ''],
  ['```\n# Staging ports:\n8140\n```\nMarta rotates the keys.', 'Staging ports:', 'Marta rotates'],
  ['The staging port is 8140.', 'staging port is 8140', ''],
])('a pinned message keeps what stands without its rejected words, as the page says: %j', async (text, quote, kept) => {
  const memory = await scratchMemory()
  await memory.teach([text, 'Set.'], { facts: [{ statement: 'Something about staging.', quote }] })
  const [{ id, said }] = (await memory.project()).lines
  await memory.mark(said[0].ref, { pinned: true })
  await memory.markWrong(id)
  const standing = (await memory.standing()).text
  expect(standing).not.toMatch(/814\d|backups/)
  expect([standing.includes(kept), standing === '']).toEqual([true, kept === ''])
  expect((await memory.project()).lines).toMatchObject([{ kind: 'note', given: kept ? 'opening' : 'never' }])
})

test('a secret is refused as a phrase to hide, in the preview too, since its marker stands for all secrets', async () => {
  const memory = await scratchMemory()
  await memory.talk(['The staging password is Xk9#mQ2vLp77 for now.'])
  for (const operation of ['previewPhrase', 'hidePhrase'])
    await expect(memory[operation]({ phrase: 'Xk9#mQ2vLp77' })).rejects.toThrow('phrase: is a secret')
  expect((await memory.previewPhrase({ phrase: 'password is Xk9#mQ2vLp77' })).related).toHaveLength(1)
})

test('the band does not repeat a standing note in another spelling, nor end on a lead-in in bold', async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'Always use pnpm for installing packages.', pinned: true, workspace })
  await memory.talk(['Fix the cart.', 'The total is rounded now.', 'And the tax?', '**Let me check the logs:**'], {
    daysAgo: 2,
  })
  await memory.talk(['always use pnpm for installing packages'], { daysAgo: 1 })
  const opening = textsOf((await memory.tryTurn({ workspace })).blocks).join()
  expect(opening.match(/pnpm|rounded|Let me check/g)).toEqual(['pnpm', 'rounded'])
})

test('an imported phrase that is a secret here hides its own messages, and not every other secret', async () => {
  const [theirs, memory] = [await scratchMemory(), await scratchMemory()]
  await theirs.talk(['The vault opens with Zq8vTr42kLm9x on the third floor. Marta has the spare key.'])
  await theirs.hidePhrase({ phrase: 'Zq8vTr42kLm9x' })
  await memory.talk([
    'The db password is Zq8vTr42kLm9x',
    'Noted.',
    'Staging on port 8140 uses password=Hw7pLq93nBz4 now.',
  ])
  expect((await memory.importFrom(await backUp(theirs))).skipped).toEqual({ phrases: 1 })
  expect(textsOf(await memory.search('spare key', { forModel: true }))).toEqual([expect.not.stringContaining('vault')])
  expect(textsOf(await memory.search('staging port', { forModel: true })).join()).toContain('8140')
})

test.each([String.raw`grep -P '\btorblax7\b' .`, 'cat <<E\ntorblax7\nE', String.raw`dir C:\clients\torblax7`])(
  'hiding a message reaches its name beside a backslash, in an earlier call: %s',
  async (command) => {
    const memory = await scratchMemory()
    const call = {
      id: 'call',
      role: 'tool',
      tool: 'bash',
      text: `bash(${JSON.stringify({ command })})`,
      time: Date.now() - DAY,
    }
    await memory.record({ id: 'earlier', workspace }, [call])
    const [said] = await memory.talk(['My client is torblax7.'])
    expect(await memory.search('torblax7', { source: 'tool' })).toHaveLength(1)
    expect((await memory.previewMark({ ref: said, mark: 'neverInject' })).related).toMatchObject([{ id: 'call' }])
  },
)

test('a line that differs from a given one only in the case of a flag is no repeat', async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'Clean up with git branch -D merged.', pinned: true, workspace })
  await memory.talk(['Clean up with git branch -d merged.'], { daysAgo: 1 })
  expect(
    textsOf((await memory.tryTurn({ workspace })).blocks)
      .join()
      .match(/-d\b/gi),
  ).toEqual(['-D', '-d'])
})

test('two notes that differ only in the case of a flag both stand', async () => {
  const memory = await scratchMemory()
  for (const flag of ['-D', '-d']) await memory.remember({ text: `Use git branch ${flag}.`, pinned: true, workspace })
  expect((await memory.standing()).text.match(/-d\b/gi)).toEqual(['-D', '-d'])
})

test('recall does not give a list without its rejected lead-in', async () => {
  const memory = await scratchMemory()
  const quote = 'Never run these on staging:'
  const items = Array.from({ length: 40 }, (_, at) => `- Restart billing worker number ${at} during office hours.\n`)
  const text = `The staging port is 8140. ${quote}\n${items.join('')}- Rotate the warehouse certificates by hand from the bastion machine.`
  await memory.teach([text, 'Noted.'], { facts: [{ statement: 'Some jobs are banned.', quote }] })
  const recalled = async () => (await memory.recall('When do I rotate the warehouse certificates?', { workspace })).text
  expect(await recalled()).toContain('bastion')
  await memory.markWrong((await memory.project()).lines[0].id)
  expect(await recalled()).not.toContain('bastion')
})

test('a line is hidden with its clause that begins with a flag', async () => {
  const memory = await scratchMemory()
  const passage = '网关启动的时候，-Dtenant=torblax 必须带上。'
  const [id] = await memory.talk([`周一发布。${passage}`])
  await memory.mark(id, { passage, neverInject: true })
  expect(textsOf(await memory.search('周一发布', { forModel: true }))).toEqual([expect.not.stringContaining('torblax')])
})

test('a repeat is found in output whose line before ends in an escape', async () => {
  const memory = await scratchMemory()
  const output = { id: 'out', role: 'tool', tool: 'bash', text: '> HTTP/1.1 200 OK\\r\\n\nMy client is torblax7.' }
  const [ref] = await memory.talk(['My client is torblax7.'])
  await memory.record({ id: 'other', workspace }, [output])
  expect((await memory.previewMark({ ref, mark: 'neverInject' })).related).toMatchObject([{ id: 'out' }])
})

describe('Wrong withholds the words of every fact that it covers', () => {
  const [older, newer] = ['Always install packages with yarnberry here.', 'Packages get installed by yarnberry only.']
  const teach = (memory, quote, statement, daysAgo) =>
    memory.teach([quote, 'OK.'], { facts: [{ kind: 'rule', statement, quote }] }, { daysAgo })
  const markWrong = async (memory) =>
    memory.markWrong((await memory.project()).lines.find(({ kind }) => kind === 'rule').id)
  const recalled = async (memory) => (await memory.recall('How do we install packages, yarnberry?', { workspace })).text

  test('one with the same statement, from older words', async () => {
    const memory = await scratchMemory()
    await teach(memory, newer, 'Install with yarnberry.', 20)
    expect(await recalled(memory)).toContain('yarnberry')
    await markWrong(memory)
    await teach(memory, older, 'Install with yarnberry.', 30)
    expect(await recalled(memory)).not.toContain('yarnberry')
  })

  test('those that were merged into it', async () => {
    const memory = await scratchMemory()
    await teach(memory, older, 'Install with yarnberry.', 30)
    await teach(memory, newer, 'Use only yarnberry.', 20)
    const facts = Array.from({ length: 20 }, (_, at) => ({
      kind: 'fact',
      statement: `Widget ${at} exists.`,
      quote: 'invoice widgets',
    }))
    const merges = [{ ids: ['Install with', 'Use only'], statement: 'Always use yarnberry to install.' }]
    await memory.teach(['Set up the invoice widgets for the ledger.', 'Done.'], { facts, merges }, { daysAgo: 10 })
    await markWrong(memory)
    expect(await recalled(memory)).not.toContain('yarnberry')
  })
})

test('Wrong on a neighbouring sentence leaves a correction standing, without that sentence', async () => {
  const memory = await scratchMemory()
  const first = { statement: 'The reorder threshold is 50.', quote: 'reorder threshold is 50' }
  const second = { statement: 'The reorder threshold is 120.', quote: 'now 120', replaces: ['is 50'] }
  const other = { statement: 'Deploys are on Friday.', quote: 'Deploys go out on Friday' }
  await memory.teach(['The reorder threshold is 50.', 'Set.'], { facts: [first] }, { daysAgo: 9 })
  await memory.teach(
    ['It is now 120. Deploys go out on Friday.', 'Raised.'],
    { facts: [second, other] },
    { daysAgo: 3 },
  )
  await memory.markWrong((await memory.project()).lines.find(({ text }) => text === other.statement).id)
  const hits = await memory.search('reorder threshold', { forModel: true })
  expect(hits.find(({ text }) => text.includes('50')).later.text).toBe('It is now 120. …')
})

test("importing a store's own backup hides no more, though its phrase has since become a secret", async () => {
  const memory = await scratchMemory()
  await memory.talk(['The vault opens with Zq8vTr42kLm9x. Staging on port 8140 uses password=Hw7pLq93nBz4 now.'])
  await memory.hidePhrase({ phrase: 'Zq8vTr42kLm9x' })
  await memory.talk(['The db password is Zq8vTr42kLm9x'])
  await memory.importFrom(await backUp(memory))
  expect(textsOf(await memory.search('staging port', { forModel: true })).join()).toContain('8140')
})

test('a reply that opens with the number of a ticket is an outcome', async () => {
  const memory = await scratchMemory()
  await memory.talk(['Fix the checkout crash.', '#412 is fixed and merged to main.'])
  expect((await memory.digest({ workspace })).outcome.text).toBe('#412 is fixed and merged to main.')
})

test('an instruction file does not say what a block of code under its ban has', async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'git push --force', pinned: true, workspace })
  const instructions = 'Never run these:\n```\nnpm publish\n\ngit push --force\n```\n'
  const { all } = await memory.turn('Go on.', {
    session: { workspace },
    context: { messageIds: [], shown: '', instructions },
  })
  expect(all).toContain('git push --force')
})

test('an imported request that a pause turns away takes its reply with it', async () => {
  const [theirs, memory] = [await scratchMemory(), await scratchMemory()]
  await memory.setRecording({ workspace, on: false })
  const time = Date.now()
  await sleep(5)
  await memory.setRecording({ workspace, on: true })
  await theirs.record({ id: 's', workspace }, [
    { id: 'asked', role: 'user', text: 'My review is with Zanzibar.', time },
    { id: 'answered', role: 'assistant', text: 'Noted: Zanzibar.', time: time + 9000 },
    { id: 'next', role: 'user', text: 'Ship it on Monday.', time: time + 10_000 },
  ])
  await memory.importFrom(await backUp(theirs))
  expect(await memory.texts()).toEqual(['Ship it on Monday.'])
})

test.each([
  ['Deploys go out on Friday', ['The reorder threshold is now 120. …']],
  ['reorder threshold is now 120', []],
])('a guessed correction goes with a rejected sentence only if it is that one: %s', async (quote, later) => {
  const memory = await scratchMemory()
  await memory.talk(['The reorder threshold is 50.', 'Set.'], { daysAgo: 9 })
  const facts = [{ statement: 'Something was decided.', quote }]
  await memory.teach(
    ['The reorder threshold is now 120. Deploys go out on Friday.', 'Raised.'],
    { facts },
    { daysAgo: 3 },
  )
  await memory.markWrong((await memory.project()).lines[0].id)
  const hits = await memory.search('reorder threshold', { forModel: true })
  expect(hits.flatMap((hit) => hit.later?.text ?? [])).toEqual(later)
})

test.each([
  ['• Use pnpm', false],
  ['1、Use pnpm', false],
  ['**Never:**\n- push to main\n\n**Before each commit**\n- Use pnpm', false],
  ['Never do these:\n- push to main\n\n**Before each commit**\n- Use pnpm', false],
  ['```\n# Bad:\nnpm install\n\n# Good:\npnpm install\n```\n- Use pnpm', false],
  ['```\n// Bad:\nUse npm\n// Good:\nUse pnpm\n```', false],
  ['You cannot:\n- Use pnpm', true],
  ['```\n# Never do this:\ntry:\n  Use pnpm\n```', true],
  ['1.Use pnpm', false],
  ['- 2.x Use pnpm', true],
  ['- (404) Use pnpm', true],
  ['Never run these:\n```sh\n# It is slow\nUse pnpm\n```', true],
  ['```\n# Never do this\nUse pnpm\n```', true],
])('whether a note is given beside the instructions %j: %s', async (instructions, isGiven) => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'Use pnpm', pinned: true, workspace })
  const { all } = await memory.turn('Go on.', {
    session: { workspace },
    context: { messageIds: [], shown: '', instructions },
  })
  expect(all.includes('Use pnpm')).toBe(isGiven)
})

test.each([
  ['is now 120', undefined],
  ['Tell Marta', 'The reorder threshold is now 120. …'],
])('of two sentences on one subject, a correction goes only with its value: %s', async (quote, later) => {
  const memory = await scratchMemory()
  await memory.talk(['The reorder threshold is 50.', 'Set.'], { daysAgo: 9 })
  const said = ['The reorder threshold is now 120. Tell Marta about the reorder threshold.', 'Raised.']
  await memory.teach(said, { facts: [{ statement: 'Something was decided.', quote }] }, { daysAgo: 3 })
  await memory.markWrong((await memory.project()).lines[0].id)
  const hits = await memory.search('reorder threshold', { forModel: true })
  expect(hits.find(({ text }) => text.includes('50')).later?.text).toBe(later)
})

test('the reply to a rejected objection is not given as the correction', async () => {
  const memory = await scratchMemory()
  const said = [
    'Set up the session cache.',
    'I set up the session cache with Memcached on port 11211.',
    "No, that's wrong, use Valkey for the session cache.",
    'I switched it over to Valkey, and the tests pass.',
  ]
  await memory.teach(said, { facts: [{ statement: 'Use Valkey.', quote: 'use Valkey' }] }, { daysAgo: 3 })
  const later = async () => (await memory.search('Memcached', { forModel: true }))[0].later?.text
  expect(await later()).toContain('Valkey')
  await memory.markWrong((await memory.project()).lines[0].id)
  expect(await later()).toBeUndefined()
})

test('restoring a note that is in force does not bring back an earlier wording', async () => {
  const memory = await scratchMemory()
  const note = async (text, replaces) => (await memory.remember({ text, workspace, replaces })).record.id
  const first = await note('The port is 8140.')
  const second = await note('The port is 8141.', first)
  await memory.mark(first, { reinstated: true })
  await memory.mark(await note('The port is 8142.', second), { retracted: false })
  expect((await memory.recent()).records.find(({ id }) => id === second).retracted).toBe(true)
})

test('the page as text tells a pinned message from a note, as the panel does', async () => {
  const memory = await scratchMemory()
  const [, reply] = await memory.talk(['Which port?', 'The staging port is 8140.'])
  await memory.mark(reply, { pinned: true })
  expect(pageReport(await memory.project(), 'en')).toMatch(/8140\. \([\d-]+; pinned\)/)
})

test.each([
  ['user', 0],
  ['tool', 2],
])('a forgotten range of %s entries treats a receipt alike, saved before it or after', async (source, count) => {
  const memory = await scratchMemory()
  const session = { id: 's', workspace }
  const save = (messageId) =>
    memory.saveReceipt({ session, messageId, time: Date.now() - DAY, milliseconds: 1, blocks: [] })
  await memory.record(session, [])
  await save('before')
  await memory.forget({ session: 's', source })
  await save('after')
  expect(await memory.receipts()).toHaveLength(count)
})

test("a line of the tool's counts as shown, though its workspace's label has a colon", async () => {
  const memory = await scratchMemory({ workspaceLabels: { [workspace]: 'shop: api (old)' } })
  await memory.talk(['The nightly job runs at two.', 'Noted.'])
  const [line] = hitsReport(await memory.search('nightly job')).match(/^\[.*/m)
  expect([line.includes('shop: api'), withoutLabel(line)]).toEqual([true, 'The nightly job runs at two.'])
})

test.each([
  'sudo -kS ls <<< Xk9mQ2vLp7Zr4Tn8Wb',
  '/usr/sbin/chpasswd <<< Xk9mQ2vLp7Zr4Tn8Wb',
  'curl --proxy-user bob:Xk9mQ2vLp7Zr4Tn8Wb example.org',
  'Xk9mQ2vLp7Zr4Tn8Wb is the passphrase',
  '| 名称 | 令牌 |\n| --- | --- |\n| ci | Xk9mQ2vLp7Zr4Tn8Wb |',
  'tool.exe /passwd:Xk9mQ2vLp7Zr4Tn8Wb',
  '令牌 = "Xk9mQ2vLp7Zr4Tn8Wb"',
  '令牌：**Xk9mQ2vLp7Zr4Tn8Wb**',
  '**访问凭证**：Xk9mQ2vLp7Zr4Tn8Wb',
  '**令牌：** Xk9mQ2vLp7Zr4Tn8Wb',
  '"访问凭证": "Xk9mQ2vLp7Zr4Tn8Wb"',
  '密钥改为 Xk9mQ2vLp7Zr4Tn8Wb',
  '密钥是「Xk9mQ2vLp7Zr4Tn8Wb」',
])('a secret is masked in each way of saying the same: %j', async (text) => {
  const memory = await scratchMemory()
  await memory.talk([text])
  expect(await memory.texts()).toEqual([text.replace('Xk9mQ2vLp7Zr4Tn8Wb', '[secret]')])
})

test('a rule that the config switches off keeps its bans on the page', async () => {
  const memory = await scratchMemory({ suggestRules: false })
  const facts = [
    { kind: 'rule', statement: 'Never use npm.', quote: 'Never run npm install', commands: ['npm install'] },
  ]
  await memory.teach(['Never run npm install here.', 'Noted.'], { facts })
  expect((await memory.project()).lines[0].guard).toMatchObject({ commands: ['npm install'], state: 'off' })
})

test('a digest keeps what the last reply says is unfinished, as the band does', async () => {
  const memory = await scratchMemory()
  const reply = `${'I moved one more table of the orders service to the new schema. '.repeat(12)}The backfill is not done yet.`
  await memory.talk(['Move the orders service to the new schema.', reply])
  expect((await memory.digest({ workspace })).outcome.text).toContain('not done yet')
})

test.each([
  '刷新令牌失败，错误码：AADSTS700082',
  '请查一下凭证号：PZ20240301001',
  '"凭证": "PZ20240115000123AB"',
  '[ERROR] com.acme.AuthTest.login  Time elapsed: 0.02 s  <<< FAILURE!',
  '/etc/passwd was overwritten.',
])('what only resembles those is left whole: %s', async (text) => {
  const memory = await scratchMemory()
  await memory.talk([text])
  expect(await memory.texts()).toEqual([text])
})

test.each([
  ["No, that's wrong. Never run make nuke-db on the staging database.", "No, that's wrong. …"],
  [
    "No, that's wrong, never run make nuke-db on it. Reset the staging database with make reset-db.",
    '… Reset the staging database with make reset-db.',
  ],
  ["No, that's wrong, never run make nuke-db on staging. Also, deploys go out on Friday.", undefined],
])(
  'what is left of a rejected objection is given only if it still disputes the reply: %s',
  async (objection, later) => {
    const memory = await scratchMemory()
    const said = [
      'How do I reset staging?',
      'Run make nuke-db to reset the staging database.',
      objection,
      'Understood.',
    ]
    await memory.teach(
      said,
      { facts: [{ statement: 'Never reset it.', quote: 'run make nuke-db on' }] },
      { daysAgo: 3 },
    )
    await memory.markWrong((await memory.project()).lines[0].id)
    const hits = await memory.search('nuke-db reset', { forModel: true })
    expect(hits.find(({ source }) => source === 'assistant').later?.text).toBe(later)
  },
)

test('Hide reaches a reply that repeats a name and says that it has replaced something', async () => {
  const memory = await scratchMemory()
  const [id] = await memory.talk(['内部项目代号是 Nightjar。', '内部项目代号是 Nightjar，README 里的旧名字已替换。'])
  await memory.mark(id, { neverInject: true })
  expect(await memory.ask('内部项目代号是什么？')).not.toContain('Nightjar')
})

test('a rule that was kept for all projects can be undone from the page of another', async () => {
  const memory = await scratchMemory()
  const facts = [{ kind: 'rule', statement: 'Never commit to main.', quote: 'Never commit to main' }]
  await memory.teach(['Never commit to main.', 'Noted.'], { facts })
  await memory.keep({ id: (await memory.project()).lines[0].id, everywhere: true })
  await memory.remember({ text: 'The lab uses uv.', workspace: '/work/lab' })
  const { lines } = await memory.project({ workspace: '/work/lab' })
  expect(lines.filter(({ mayUndo }) => mayUndo).map(({ text }) => text)).toEqual(['Never commit to main.'])
})

test('a learned rule cannot ban the whole home folder', async () => {
  const memory = await scratchMemory()
  const rule = {
    kind: 'rule',
    statement: 'Keep out of home.',
    quote: 'Never write to ~',
    paths: ['~', '~/**', '~/.ssh'],
  }
  await memory.teach(['Never write to ~ or ~/** or ~/.ssh, please.', 'Noted.'], { facts: [rule] })
  expect((await memory.project()).lines[0].guard.paths).toEqual(['~/.ssh'])
})

test('the preview of forgetting a reworded correction offers the message whose passage would return', async () => {
  const memory = await scratchMemory()
  const [ref] = await memory.talk(['The port is 5432. Deploys go out on Friday.'])
  const first = await memory.correct({ ref, passage: 'The port is 5432.', text: 'The port is 5433.' })
  const last = await memory.correct({ ref: first.record.ref, text: 'The port is 5434.' })
  const { related } = await memory.previewForget({ id: last.record.id })
  expect(related.filter(({ reason }) => reason === 'returns').map(({ id }) => id)).toEqual([first.record.id, ref])
  await memory.forget({ id: first.record.id })
  expect((await memory.previewForget({ id: last.record.id })).related).toMatchObject([{ id: ref, reason: 'returns' }])
})

test('a correction that spells its workspace otherwise has not moved, and Undo brings the note back', async () => {
  const memory = await scratchMemory()
  const { record } = await memory.remember({ text: 'The staging port is 8140.', workspace })
  const corrected = await memory.correct({
    ref: record.ref,
    text: 'The staging port is 8150.',
    workspace: `${workspace}/`,
  })
  await memory.undoVerdict(corrected.record.ref)
  expect(textsOf((await memory.project({ workspace })).lines)).toEqual(['The staging port is 8140.'])
})
