// What is kept of a model's answer: good, malformed and lying.
import { expect, test } from 'vitest'
import { filesHolding, scratchMemory } from '../../support/memory.js'
import { linesOf, readerOf } from '../../support/reader.js'

const TALK = ['Which one should we take?', 'I went with the second: Valkey, since its licence is open.']
const VALKEY = {
  kind: 'decision',
  statement: 'The caching backend is Valkey.',
  entities: ['Valkey', 'Zeppelin'],
  quote: 'Valkey, since its   licence is open',
}

async function answered(wrap, talk = TALK) {
  const memory = await scratchMemory()
  await memory.talk(talk)
  const outcome = await memory.extractFacts(async ({ prompt }) => wrap(linesOf(prompt).map(({ ref }) => ref)))
  return { memory, outcome }
}

test.each([
  ['an object', (fact) => JSON.stringify({ facts: [fact] })],
  ['a bare list', (fact) => JSON.stringify([fact])],
  ['a fence', (fact) => `Here you are:\n\`\`\`json\n${JSON.stringify({ facts: [fact], repeats: [] })}\n\`\`\``],
  ['thinking', (fact) => `<think>{maybe [none]}</think>${JSON.stringify({ facts: [fact] })}`],
  [
    'slips in lesser fields',
    (fact) => JSON.stringify({ facts: [{ ...fact, always: 'yes', until: null, replaces: 'k1' }], handover: 7 }),
  ],
])('an answer is read from %s', async (_, wrap) => {
  const { memory, outcome } = await answered((refs) => wrap({ ...VALKEY, ref: refs[1] }))
  expect(outcome).toEqual({ batches: 1, facts: 1, rejected: 0 })
  expect((await memory.turn()).brief).toContain(VALKEY.statement)
})

test.each([
  ['a quotation that is not in its source', { quote: 'Valkey is free of charge' }],
  ["a rule from the assistant's words", { kind: 'rule' }],
  ['a ref that was not sent', { ref: '0000000000' }],
  ['an unknown kind', { kind: 'handover' }],
  ['a statement that is no text', { statement: 7 }],
])('%s is counted, and stored nowhere', async (_, fault) => {
  const { memory } = await answered((refs) => JSON.stringify({ facts: [{ ...VALKEY, ref: refs[1], ...fault }] }))
  expect(await memory.factStatus()).toMatchObject({ facts: 0, rejected: 1, waiting: 0 })
  expect(filesHolding(memory.dataDir, 'zeppelin')).toEqual([])
})

test.each(['Rate limited, see [1]', '{"error":"overloaded"}', '{"facts": [{"kind":"fix","entities":["a"]', ''])(
  '%j is a failure, and its batch still waits',
  async (text) => {
    const memory = await scratchMemory()
    await memory.talk(TALK)
    await expect(memory.extractFacts(async () => text)).rejects.toThrow(/not the JSON/)
    expect(await memory.factStatus()).toMatchObject({ waiting: 1 })
    expect((await memory.condition()).problems).toMatchObject([{ kind: 'facts' }])
  },
)

test('a fact may cite several messages, and a rule then quotes the one that the user said', async () => {
  const memory = await scratchMemory()
  const rule = {
    kind: 'rule',
    statement: 'Squash each branch.',
    quote: 'squash every branch',
    also: [{ quote: 'yes, always' }],
  }
  const ids = await memory.teach(['How do we merge?', 'Shall I squash every branch?', 'yes, always', 'Will do.'], {
    facts: [rule],
  })
  expect((await memory.facts({ ref: ids[2] })).facts).toMatchObject([
    { quote: 'yes, always', also: [{ id: ids[1], quote: 'squash every branch' }] },
  ])
  await memory.forget({ id: ids[1] })
  expect((await memory.facts()).facts).toEqual([])
})

test('a secret that the model writes is masked', async () => {
  const memory = await scratchMemory()
  const leak = 'The password is hunter2hunter2.'
  await memory.teach(TALK, { facts: [{ statement: leak, quote: 'Valkey' }], handover: { done: leak, open: leak } })
  expect((await memory.turn()).all).toContain('[secret]')
  expect(filesHolding(memory.dataDir, 'hunter2')).toEqual([])
})

test('what is forgotten while the model reads leaves no fact, be it a message or a known fact', async () => {
  const memory = await scratchMemory()
  const known = { statement: 'The Zeppelin service is ours.', quote: 'Zeppelin service' }
  const [earlier] = await memory.teach(
    ['We own the Zeppelin service.', 'Understood.'],
    { facts: [known] },
    { daysAgo: 20 },
  )
  const [asked] = await memory.talk(['Which one should Dirigible take?', TALK[1]])
  const echoes = { [earlier]: 'Zeppelin uses Valkey.', [asked]: 'Dirigible uses Valkey.' }
  await memory.extractFacts(async (request) => {
    const [id, statement] = Object.entries(echoes)[0]
    delete echoes[id]
    await memory.forget({ id })
    return readerOf({ facts: [{ statement, quote: 'Valkey' }] })(request)
  })
  expect(['zeppelin', 'dirigible'].flatMap((word) => filesHolding(memory.dataDir, word))).toEqual([])
  expect(echoes).toEqual({})
})
