// Forgetting part of an entry has all the promises of forgetting.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { storedUnderOlderRules } from '../../support/older-rules.js'
import { readerOf } from '../../support/reader.js'

const backupOf = async (memory) => (await memory.exportTo(join(scratchDir(), 'backup'))).path
const swap = async (from, to) => to.importFrom(await backupOf(from))
const textOf = async (memory, id = 'm') => (await memory.read(id)).record.text

const [FIRST, SECOND, THIRD] = [
  'The buyer is Zanzibarine.',
  'The office is in Quillhaven.',
  'Exports are encoded as GB18030.',
]
const SESSION = { id: 's', workspace: WORKSPACE, title: 'Zanzibarine deal' }
const MESSAGE = { id: 'm', role: 'user', text: `${FIRST} ${SECOND} ${THIRD}`, time: 1_700_000_000_000 }

async function stored() {
  const memory = await scratchMemory()
  await memory.record(SESSION, [MESSAGE])
  return memory
}

test('no byte of a passage is left, nothing brings it back, and the rest is still known', async () => {
  const memory = await stored()
  const facts = [
    { statement: 'Zanzibarine buys it.', quote: 'The buyer' },
    { statement: 'Exports use GB18030.', quote: 'encoded as GB18030' },
  ]
  await memory.extractFacts(readerOf({ facts, handover: { done: 'Named Zanzibarine.', open: '' } }))
  await memory.mark('m', { retracted: true, passage: SECOND })
  const old = await backupOf(memory)
  expect(await memory.forget({ id: 'm', passage: FIRST })).toMatchObject({ erased: 1, scrubbed: true })
  await memory.record(SESSION, [MESSAGE])
  await memory.importFrom(old)
  expect((await memory.read('m')).record).toMatchObject({
    text: `[forgotten] ${SECOND} ${THIRD}`,
    passages: [{ text: SECOND }],
  })
  expect(filesHolding(memory.dataDir, 'zanzibarine')).toEqual([])

  await memory.mark('m', { retracted: false, passage: SECOND })
  expect((await memory.turn()).brief).toContain('Exports use GB18030.')
})

test.each([
  ['is absent', { id: 'm', passage: 'The seller' }, /passage: is no part/],
  ['is there twice', { id: 'm', passage: ' is ' }, /more than once/],
  ['has no id', { passage: FIRST }, /goes with one id/],
])('a passage that %s is refused', async (_, selection, error) => {
  const memory = await stored()
  await expect(memory.forget(selection)).rejects.toThrow(error)
  expect(await textOf(memory)).toBe(MESSAGE.text)
})

test('erasures on two machines merge as a union', async () => {
  const [one, other] = [await stored(), await stored()]
  await one.forget({ id: 'm', passage: FIRST })
  await other.forget({ id: 'm', passage: 'Quillhaven' })
  await swap(one, other)
  await swap(other, one)
  for (const memory of [one, other]) {
    expect(await textOf(memory)).toBe(`[forgotten] The office is in [forgotten]. ${THIRD}`)
    expect(['zanzibarine', 'quillhaven'].flatMap((word) => filesHolding(memory.dataDir, word))).toEqual([])
  }
})

test('an erasure that cannot be placed hides the entry, and says so', async () => {
  const memory = await stored()
  const path = join(scratchDir(), 'other.jsonl')
  const row = {
    type: 'message',
    ...MESSAGE,
    session: 's',
    text: '[forgotten] Something else.',
    gaps: [{ start: 0, end: 11 }],
  }
  appendFileSync(path, JSON.stringify(row))
  expect((await memory.importFrom(path)).advice).toEqual([expect.stringContaining('now hidden from the model')])
  expect((await memory.read('m')).record).toMatchObject({ text: MESSAGE.text, neverInject: true })
})

test('a secret that is confirmed on one machine is masked on the other', async () => {
  const text = 'The password is hunter2Zq9!x for the build box.'
  const open = async () => scratchMemory({ dataDir: await storedUnderOlderRules([text]) })
  const [one, other] = [await open(), await open()]
  await one.maskSecrets(['m0'])
  await swap(one, other)
  expect([await textOf(other, 'm0'), filesHolding(other.dataDir, 'hunter2')]).toEqual([await textOf(one, 'm0'), []])
})

test('a line takes only what it quotes, and a repeat only its sentence', async () => {
  const memory = await stored()
  const report = 'The build is green. I sent the invoice to the buyer Zanzibarine. The docs are next.'
  const [, reply] = await memory.talk(['Go on.', report])
  const { sample, related } = await memory.previewForget({ id: 'm', line: `[ref] user: ${FIRST}…` })
  const passages = [...sample, ...related].flatMap(({ id, sentences }) =>
    sentences.map(({ text, start }) => ({ id, text, start })),
  )
  await memory.forget({ passages })
  expect([await textOf(memory), await textOf(memory, reply)]).toEqual([
    `[forgotten] ${SECOND} ${THIRD}`,
    'The build is green. [forgotten] The docs are next.',
  ])
})

test('forgetting a text erases the phrase that hid it, for good, and the preview says so', async () => {
  const memory = await stored()
  await memory.hidePhrase({ phrase: 'Zanzibarine' })
  const old = await backupOf(memory)
  expect((await memory.previewForget({ containing: 'zanzibarine' })).phrases).toEqual(['Zanzibarine'])
  await memory.forget({ containing: 'zanzibarine' })
  await memory.importFrom(old)
  expect([await memory.acts(), filesHolding(memory.dataDir, 'zanzibarine')]).toEqual([[], []])
})

test("a range's preview names its notes first, and every row can be read", async () => {
  const memory = await scratchMemory()
  await memory.remember({ text: 'Releases are on Thursdays.', pinned: true, workspace: WORKSPACE, time: 1 })
  await memory.talk(Array.from({ length: 24 }, (_, at) => `Step ${at} is done.`))
  const pages = [
    await memory.previewForget({ workspace: WORKSPACE }),
    await memory.previewForget({ workspace: WORKSPACE }, 20),
  ]
  const rows = pages.flatMap(({ sample }) => sample)
  expect([rows[0].pinned, new Set(rows.map(({ id }) => id)).size]).toEqual([true, 25])
})

test('a phrase stays hidden while any sentence has it, and goes with the last', async () => {
  const memory = await stored()
  const [other] = await memory.talk(['Zanzibarine made an offer. Sort the imports.'], { workspace: '/work/other' })
  await memory.hidePhrase({ phrase: 'Zanzibarine' })
  await memory.forget({ containing: 'Zanzibarine', workspace: WORKSPACE })
  expect(await memory.search('Zanzibarine', { forModel: true })).toEqual([])
  await memory.forget({ id: other, line: 'Zanzibarine made an offer.' })
  expect(filesHolding(memory.dataDir, 'zanzibarine')).toEqual([])
})

test('a line does not take a sentence that only begins like its own', async () => {
  const memory = await scratchMemory()
  const [failed, passed] = ['staging and it failed', 'production and it passed'].map(
    (end) => `I ran the migration for the billing service on ${end}.`,
  )
  const [id] = await memory.talk([`${failed} ${passed}`])
  await memory.forget({ id, line: failed })
  expect(await textOf(memory, id)).toBe(`[forgotten] ${passed}`)
})

test('an erasure across two withheld sentences releases neither, and takes the tags that it had', async () => {
  const memory = await scratchMemory()
  const reply =
    'Good luck with the Globex interview, Sam. Sam, your interview at Globex is at noon. The build is green.'
  const [said, id] = await memory.talk(['I have an interview at Globex.', reply])
  await memory.mark(said, { neverInject: true })
  await memory.forget({ id, passage: 'Sam. Sam' })
  expect((await memory.read(id, { forModel: true })).record.text).not.toContain('Globex')

  const { record } = await memory.remember({ text: `${SECOND} ${THIRD}`, tags: ['quillhaven-office', 'exports'] })
  await memory.forget({ id: record.id, passage: SECOND })
  expect([(await memory.read(record.id)).record.note.tags, filesHolding(memory.dataDir, 'quillhaven')]).toEqual([
    ['exports'],
    [],
  ])
})

test('a phrase that one machine has forgotten the last of still hides what another has, and goes with that too', async () => {
  const [one, other] = [await stored(), await scratchMemory()]
  await one.hidePhrase({ phrase: 'Zanzibarine' })
  await swap(one, other)
  await other.talk(['Zanzibarine will pay 4 million.'])
  await one.forget({ id: 'm' })
  expect(await one.acts()).toEqual([])
  await swap(one, other)
  await swap(other, one)
  for (const memory of [one, other]) expect(await memory.search('Zanzibarine million', { forModel: true })).toEqual([])
  await one.forget({ containing: 'Zanzibarine' })
  await swap(one, other)
  await swap(other, one)
  for (const memory of [one, other]) expect(filesHolding(memory.dataDir, 'zanzibarine')).toEqual([])
})

test('a phrase stays while a tag has it, and is known however a call or Markdown spells it', async () => {
  const memory = await stored()
  const { record } = await memory.remember({ text: THIRD, tags: ['Zanzibarine'] })
  const text = String.raw`Ask **Dana** Smith. "Dana\nSmith". "\u738b\u5c0f\u660e". Done.`
  await memory.record(SESSION, [{ id: 'call', role: 'tool', text }])
  for (const phrase of ['Zanzibarine', 'Dana Smith', '王小明']) await memory.hidePhrase({ phrase })
  await memory.forget({ id: 'm' })
  expect((await memory.read(record.id, { forModel: true })).record.note.tags).toEqual([])
  expect((await memory.read('call', { forModel: true })).record.text).toMatch(/^[…\s]+Done\.$/)
})

test.each(['Sam. Your interview at Globex is at noon.', 'Sam. Your'])(
  'erasing "%s" does not widen a release',
  async (passage) => {
    const memory = await scratchMemory()
    const released = 'Your interview at Globex is at noon.'
    const reply = `Good luck with the Globex interview, Sam. ${released} The build is green.`
    const [said, id] = await memory.talk(['I have an interview at Globex.', reply])
    const start = reply.indexOf(released)
    await memory.mark(said, { neverInject: true, ticks: [{ id, start, end: start + released.length, ticked: false }] })
    await memory.forget({ id, passage })
    expect(JSON.stringify(await memory.search('luck Globex build', { forModel: true }))).not.toContain('Good luck')
  },
)

test('a hidden phrase goes with the secret that it was, and with the last fact that had it', async () => {
  const memory = await scratchMemory({ dataDir: await storedUnderOlderRules(['The password is tr0ub4dor&3x here.']) })
  await memory.hidePhrase({ phrase: 'tr0ub4dor&3x' })
  await memory.maskSecrets(['m0'])
  expect(filesHolding(memory.dataDir, 'tr0ub4dor')).toEqual([])

  await memory.teach(['Add an export.'], {
    facts: [{ statement: 'The export is for Zanzibarine.', quote: 'an export' }],
  })
  const [id] = await memory.talk(['The buyer is Zanzibarine.'])
  await memory.hidePhrase({ phrase: 'Zanzibarine' })
  await memory.forget({ id })
  await memory.removeFact((await memory.facts()).facts[0].id)
  expect(filesHolding(memory.dataDir, 'Zanzibarine')).toEqual([])
})

test('a released sentence stays so when the one before it is forgotten, and Show releases no other', async () => {
  const memory = await scratchMemory()
  const [id] = await memory.talk(['My salary is 185000. The supplier is Vandelay. Vandelay owes us money.'])
  await memory.hidePhrase({ phrase: 'Vandelay' })
  await memory.mark(id, { neverInject: false, passage: 'The supplier is Vandelay.' })
  await memory.forget({ id, passage: 'My salary is 185000.' })
  expect((await memory.read(id, { forModel: true })).record.text).toMatch(/The supplier is Vandelay\.[\s…]*$/)
})

test('a text that only a title has is in the preview, and is erased', async () => {
  const memory = await scratchMemory()
  await memory.record({ id: 's', workspace: WORKSPACE, title: 'Zorblat merger' }, [
    { id: 'm', role: 'user', text: 'Draft the notes.' },
  ])
  expect(await memory.previewForget({ containing: 'zorblat' })).toMatchObject({
    isEmpty: false,
    names: ['Zorblat merger'],
  })
  await memory.forget({ containing: 'zorblat' })
  expect(filesHolding(memory.dataDir, 'zorblat')).toEqual([])
})

test('a hidden phrase withholds the title of a session that has it, as a hidden passage does', async () => {
  const memory = await scratchMemory()
  const text = 'My landlord Zorblat is suing me. Please draft a reply.'
  await memory.record({ id: 's', workspace: WORKSPACE, title: 'The lawsuit' }, [{ id: 'm', role: 'user', text }])
  const title = async () => (await memory.sessions({ forModel: true }))[0].title
  expect(await title()).toBe('The lawsuit')
  await memory.hidePhrase({ phrase: 'Zorblat' })
  expect(await title()).toBeNull()
})

test.each([
  [{ neverInject: true }, null],
  [{ neverInject: true, passage: 'My landlord is suing me.' }, null],
  [{ pinned: true }, 'The lawsuit'],
])("a session's note that is marked %j leaves the model the title %j", async (marks, title) => {
  const memory = await scratchMemory()
  await memory.record({ id: 's', workspace: WORKSPACE, title: 'The lawsuit' }, [
    { id: 'm', role: 'user', text: 'Draft a reply.' },
  ])
  const text = 'My landlord is suing me. The hearing is in Basel.'
  const { record } = await memory.remember({ text, session: 's', workspace: WORKSPACE })
  await memory.mark(record.id, marks)
  expect((await memory.sessions({ forModel: true }))[0].title).toBe(title)
})
