// An act reaches a list that can be seen, changed and undone.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { storedUnderOlderRules } from '../../support/older-rules.js'

const told = async (memory, question, session) => (await memory.turn(question, { session })).all
const swap = async (from, to) => to.importFrom((await from.exportTo(join(scratchDir(), 'backup'))).path)
const listOf = async (memory) =>
  (await memory.acts({ id: (await memory.acts())[0].id }))[0].related.flatMap(({ id, sentences }) =>
    sentences.map((sentence) => ({ id, ...sentence })),
  )

const PORT = 'The Redis cache runs on port 6380.'
const NOTED = 'Noted. I updated config/cache.yml to use port 6380. The linter is happy with src/cache.ts.'
const ASK = 'Which port does the Redis cache use?'
const INTERVIEW = 'I have a job interview at Globex on Tuesday'

async function withPort(said = PORT) {
  const memory = await scratchMemory()
  const [ref, reply] = await memory.talk([said, NOTED])
  return { memory, ref, reply }
}

describe.each([
  ['an entry', PORT, undefined],
  ['a passage', `${PORT} Exports are encoded as GB18030.`, PORT],
])('the correction of %s', (_, said, passage) => {
  async function corrected() {
    const stored = await withPort(said)
    const { record } = await stored.memory.correct({
      ref: stored.ref,
      passage,
      text: 'The Redis cache runs on port 6390.',
    })
    return { ...stored, note: record.id }
  }
  const portsIn = async (memory) => [...new Set((await told(memory, ASK)).match(/63\d0/g))]

  test('takes the reply that has the old value along, but for its other sentences', async () => {
    const { memory } = await corrected()
    expect(await portsIn(memory)).toEqual(['6390'])
    expect(await memory.ask('Is the linter happy with src/cache.ts?')).toContain('linter is happy')
  })

  test.each([
    ['Undo', async ({ memory }) => memory.undo((await memory.acts())[0].id)],
    ['Still true', ({ memory, ref }) => memory.mark(ref, { reinstated: true })],
    ['Restore', ({ memory, ref }) => memory.mark(ref, { retracted: false, passage: PORT })],
    ['Outdated on the note', ({ memory, note }) => memory.mark(note, { retracted: true })],
    [
      'Forget on the note, with what is ticked',
      async ({ memory, note }) => {
        const { related } = await memory.previewForget({ id: note })
        await memory.forget({ ids: [note, ...related.filter(({ ticked }) => ticked).map(({ id }) => id)] })
      },
    ],
  ])('is reversed whole by %s', async (_name, reverse) => {
    const stored = await corrected()
    await reverse(stored)
    expect([await portsIn(stored.memory), await stored.memory.acts()]).toEqual([['6380'], []])
    expect((await stored.memory.read(stored.reply)).record.passages).toEqual([])
  })

  test('still holds when it has been corrected in turn, and is then forgotten', async () => {
    const { memory, ref, note } = await corrected()
    await memory.correct({ ref, passage, text: 'The Redis cache runs on port 6370.' })
    await memory.forget({ id: note })
    expect(await portsIn(memory)).toEqual(['6370'])
  })

  test('is what a second correction starts from, and each has its own Undo', async () => {
    const { memory, ref, note } = await corrected()
    const { record } = await memory.correct({ ref, passage, text: 'The Redis cache runs on port 6370.' })
    expect([record.note.replaces, await portsIn(memory)]).toEqual([(await memory.read(note)).record.ref, ['6370']])
    await memory.undo(record.ref)
    expect(await portsIn(memory)).toEqual(['6390'])
  })
})

test('two clauses of one line are corrected and outdated apart', async () => {
  const memory = await scratchMemory()
  const [ref] = await memory.talk([
    '端口是 5433，负责人是王小明。',
    '好的，已记下：数据库端口 5433，负责人王小明。配置在 config/db.yml。',
  ])
  await memory.correct({ ref, passage: '端口是 5433', text: '端口是 5434。' })
  await memory.mark(ref, { retracted: true, passage: '负责人是王小明' })
  expect(await told(memory, '数据库端口是多少，负责人是谁？')).toMatch(/^(?![^]*(?:5433|王小明))[^]*5434/)
})

test('a corrected rule is still a rule, and the correction of an echo reaches the statement', async () => {
  const memory = await scratchMemory()
  const facts = [{ kind: 'rule', statement: 'Indent with 4 spaces.', quote: 'indent with 4 spaces' }]
  const [rule] = await memory.teach(['we indent with 4 spaces here', 'Understood.'], { facts })
  await memory.correct({ ref: rule, text: 'Indent with 2 spaces.' })
  const [, echo] = await memory.talk([PORT, 'Noted, the Redis cache is on port 6380.'])
  await memory.correct({ ref: echo, text: 'The Redis cache is on port 6390.' })
  const { standing, all } = await memory.turn(ASK)
  expect([standing.includes('2 spaces'), /4 spaces|6380/.test(all)]).toEqual([true, false])
})

test('what is left unticked comes with a label, and Outdated stays in its workspace', async () => {
  const memory = await scratchMemory()
  const [ref] = await memory.talk(['The staging port is 8140.'])
  await memory.talk(['The production port is 8140.'])
  await memory.talk(['The staging port is 8140.'], { workspace: '/work/other' })
  await memory.mark(ref, { retracted: true })
  expect(await memory.ask('What is the production port?')).toContain(
    '(8140 may be outdated): The production port is 8140.',
  )
  expect(await memory.ask('What is the staging port?', { workspace: '/work/other' })).toContain(
    'user: The staging port is 8140.',
  )
})

test('an untick and a release outlast a rebuild, a backup in either order and the forgetting of the original', async () => {
  const [memory, copy] = [await scratchMemory(), await scratchMemory()]
  const [ref] = await memory.talk([INTERVIEW, 'Good luck at Globex!'], { daysAgo: 20 })
  await memory.talk(['Anything else?', 'You mentioned the Globex interview.'])
  const [, last] = await memory.talk(['And this week?', 'The Globex interview is on Tuesday.'])
  await swap(memory, copy)
  const { related } = await memory.previewMark({ ref, mark: 'neverInject' })
  const { start, end } = related.find(({ id }) => id === last).sentences[0]
  await memory.mark(ref, { neverInject: true, ticks: [{ id: last, start, end, ticked: false }] })
  await swap(memory, copy)
  const luck = (await listOf(memory)).find(({ text }) => text.includes('luck'))
  await copy.changeTicks((await copy.acts())[0].id, [{ ...luck, ticked: false }])
  await memory.forget({ id: ref })
  await swap(memory, copy)
  await swap(copy, memory)
  for (const store of [memory, copy]) {
    await store.rebuild()
    const found = await store.search('Globex', { forModel: true })
    expect(found.map(({ text }) => text).sort()).toEqual([
      'Good luck at Globex!',
      'The Globex interview is on Tuesday.',
    ])
    await store.undo((await store.acts())[0].id)
    expect(await store.search('Globex', { forModel: true })).toHaveLength(3)
  }
})

test("a later repeat joins the list, however many marks have come since, and the user's own words do not", async () => {
  const memory = await scratchMemory()
  const [ref] = await memory.talk([INTERVIEW], { daysAgo: 20 })
  await memory.mark(ref, { neverInject: true })
  for (const id of await memory.talk(Array.from({ length: 210 }, (_, at) => `Parcel p${at}q was lost.`)))
    await memory.mark(id, { neverInject: true })
  await memory.talk(['The Globex interview went well.', 'You mentioned the Globex interview before.'], {
    time: Date.now() + 1000,
  })
  expect((await memory.search('Globex', { forModel: true })).map(({ source }) => source)).toEqual(['user'])
}, 30_000)

test('a reply is not shown before it has been checked', async () => {
  const memory = await scratchMemory()
  const [ref] = await memory.talk([INTERVIEW], { daysAgo: 20 })
  await memory.mark(ref, { neverInject: true })
  // More than a turn waits to have indexed.
  await memory.talk([...Array(598).fill('Go on.')], { daysAgo: 2 })
  await memory.talk(['Go on.', 'Done.', 'What else is there to plan?', 'You mentioned the Globex interview.'], {
    daysAgo: 0.01,
  })
  expect(await told(memory, 'continue')).not.toContain('Globex')
})

test('showing an entry leaves its hidden passage hidden', async () => {
  const { memory, ref } = await withPort(`${PORT} Exports are encoded as GB18030.`)
  await memory.mark(ref, { neverInject: true, passage: PORT })
  await memory.mark(ref, { neverInject: true })
  for (let click = 0; click < 2; click++) await memory.mark(ref, { neverInject: false })
  expect((await memory.read(ref, { forModel: true })).record.text).toMatch(/^…\s+Exports/)
})

test("a person's own digest has the hidden ending, with its mark", async () => {
  const memory = await scratchMemory()
  const ids = await memory.talk(['Run the checks.', 'All 42 tests pass.', 'Deploy it.', 'The deploy failed on mon-01.'])
  await memory.mark(ids[3], { neverInject: true })
  expect((await memory.sessions())[0].digest.outcome).toMatchObject({
    text: 'The deploy failed on mon-01.',
    mark: 'neverInject',
  })
  expect(JSON.stringify(await memory.sessions({ forModel: true }))).not.toContain('mon-01')
})

test("a hidden phrase withholds every sentence, fact and title that has it, now and later, the user's too", async () => {
  const [memory, copy] = [await scratchMemory(), await scratchMemory()]
  const facts = [{ statement: 'The export is for Globex.', quote: 'Add an export' }]
  await memory.teach(['Add an export.', 'It is in src/export.ts.'], { facts })
  await memory.record({ id: 't', workspace: WORKSPACE, title: 'Globex plans' }, [
    { id: 'm', role: 'user', text: 'Plan the week. Call GLOBEX first.' },
  ])
  const id = await memory.hidePhrase({ phrase: 'globex' })
  await memory.talk(['Globex wrote back. Sort the imports.'], { daysAgo: 0 })
  await swap(memory, copy)
  for (const store of [memory, copy]) {
    const seen = [
      await told(store, 'What about the Globex export?'),
      await store.sessions({ forModel: true }),
      await store.search('week imports export', { forModel: true }),
    ]
    expect(JSON.stringify(seen)).toMatch(/^(?![^]*globex)[^]*Sort the imports/i)
  }
  await memory.undo(id)
  expect(await told(memory, 'continue')).toContain('Globex wrote back')
})

test('a hidden sentence after a secret stays hidden when an import masks that', async () => {
  const HIDDEN = 'My manager Dana is leaving.'
  const dataDir = await storedUnderOlderRules([
    `The password is hunter2hunter2hunter2Zq9!x for the build box. ${HIDDEN} Sort the imports.`,
  ])
  const [memory, copy] = [await scratchMemory({ dataDir }), await scratchMemory()]
  await memory.mark('m0', { neverInject: true, passage: HIDDEN })
  await swap(memory, copy)
  expect((await copy.read('m0')).record).toMatchObject({
    text: expect.stringContaining('[secret]'),
    passages: [{ text: HIDDEN }],
  })
})

test("a person's tick outlasts a second Hide, here or elsewhere, and an earlier Still true spares nothing", async () => {
  const [memory, other] = [await scratchMemory(), await scratchMemory()]
  const LEAVING = 'Good luck with leaving your employer.'
  const [ref, reply] = await memory.talk([
    INTERVIEW,
    `${LEAVING} Your job interview at Globex is on Tuesday. The build is green.`,
  ])
  await memory.mark(reply, { reinstated: true })
  await swap(memory, other)
  await memory.mark(ref, { neverInject: true, ticks: [{ id: reply, start: 0, end: LEAVING.length, ticked: true }] })
  for (const store of [memory, other]) await store.mark(ref, { neverInject: true })
  await swap(other, memory)
  expect((await memory.read(reply, { forModel: true })).record.text).toMatch(/^[…\s]+The build is green/)
})
