// A person's word is about a fact, and not about a row.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { DAY, filesHolding, scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'

const session = { id: 'now', workspace: WORKSPACE }
const blocksOf = (memory, question) => memory.prepareTurn({ session, question, context: { messageIds: [], shown: '' } })
const told = async (memory, question) => (await blocksOf(memory, question)).map(({ text }) => text).join('\n')
const swap = async (from, to) => to.importFrom((await from.exportTo(join(scratchDir(), 'backup'))).path)

describe.each([
  {
    talk: [
      'I have a job interview at Globex on Tuesday',
      'Good luck at Globex! The build cache lives in /var/cache/shop.',
    ],
    later: ['Anything coming up?', 'You have the interview at Globex on Tuesday.'],
    question: 'Where is my interview, at Globex?',
    name: 'Globex',
    other: 'Where does the build cache live?',
  },
  {
    talk: ['我周二要去字节跳动面试', '祝你在字节跳动一切顺利！构建缓存放在 /var/cache/shop。'],
    later: ['最近有什么安排？', '你周二要去字节跳动面试。'],
    question: '我要去字节跳动面试吗？',
    name: '字节',
    other: '构建缓存放在哪里？',
  },
])('the replies that repeat $name', ({ talk, later, question, name, other }) => {
  async function stored() {
    const memory = await scratchMemory()
    const ids = await memory.talk(talk, { daysAgo: 0.5 })
    await memory.talk(later, { daysAgo: 0.2 })
    return { memory, ids }
  }

  test.each(['neverInject', 'retracted'])(
    'go with the mark %s, but for their other sentences, and come back',
    async (mark) => {
      const { memory, ids } = await stored()
      await memory.mark(ids[0], { [mark]: true })
      expect(await told(memory, question)).not.toContain(name)
      expect(await memory.ask(other)).toContain('/var/cache/shop')
      expect(JSON.stringify(await memory.sessions({ forModel: true }))).not.toContain(name)
      expect((await memory.read(ids[1])).record.text).toBe(talk[1])

      await memory.mark(ids[0], { [mark]: false })
      expect(await told(memory, question)).toContain(talk[1].slice(0, 10))
    },
  )

  test('go with a correction', async () => {
    const { memory, ids } = await stored()
    await memory.remember({ text: 'The interview is at Initech.', replaces: ids[0], workspace: WORKSPACE })
    expect(await told(memory, question)).not.toContain(name)
  })

  test('are kept from the tool too, once it is hidden', async () => {
    const { memory, ids } = await stored()
    await memory.mark(ids[0], { neverInject: true })
    expect(await memory.search(name, { forModel: true })).toEqual([])
    expect(JSON.stringify(await memory.read(ids[1], { forModel: true }))).not.toContain(name)
  })

  test('are offered when it is forgotten, each with its passage', async () => {
    const { memory, ids } = await stored()
    const { related } = await memory.previewForget({ id: ids[0] })
    expect(related.map(({ reason, passage }) => [reason, passage.includes(name), passage.includes('cache')])).toEqual([
      ['repeats', true, false],
      ['repeats', true, false],
    ])
  })
})

test.each([
  ['The database pool size is 10.', 'The database pool size is 30 now.'],
  ['The database is MySQL.', 'I migrated the database from MySQL to PostgreSQL.'],
  ['We deploy on Fridays.', 'We no longer deploy on Fridays.'],
  ['数据库端口是 3306。', '数据库端口已从 3306 改为 3307。'],
])('a new value is no repeat of a retracted one: %s', async (old, news) => {
  const memory = await scratchMemory()
  const [id] = await memory.talk([old, news], { daysAgo: 0.5 })
  await memory.mark(id, { retracted: true })
  expect(await told(memory, old)).toContain(news)
})

test.each([
  ['我上周确诊了抑郁症，最近进度会慢一些。', '抑郁症需要好好休息，请按自己的节奏来。', '你说过你有抑郁症。', '抑郁'],
  [
    'Zanzibarine is the company we plan to buy.',
    'Best of luck with the zanzibarine people there!',
    'You told me it is Zanzibarine.',
    'anzibarine',
  ],
])('a word that does not look like a name is covered too: %s', async (said, reply, later, word) => {
  const memory = await scratchMemory()
  const [id] = await memory.talk([said, reply], { daysAgo: 0.5 })
  await memory.mark(id, { neverInject: true })
  expect(await told(memory, 'hello')).not.toContain(word)
  await memory.talk(['Remind me?', later], { daysAgo: 0.1 })
  expect((await memory.previewForget({ id })).related).toMatchObject([{ reason: 'repeats' }, { reason: 'repeats' }])
})

test.each([
  ['Please remember that I was diagnosed with diabetes.', 'You were diagnosed with diabetes.'],
  ['帮我记一下，我下周五要去字节跳动面试。', '你下周五要去字节跳动面试。'],
  ['My salary is 185000.', 'Your salary is 185,000.'],
  ['I am pregnant.', 'You told me that you are pregnant.'],
])('a later restatement of "%s" is offered, and withheld', async (said, later) => {
  const memory = await scratchMemory()
  const [id] = await memory.talk([said], { daysAgo: 20 })
  await memory.talk(['Remind me?', later])
  expect((await memory.previewForget({ id })).related).toMatchObject([{ passage: later, ticked: true }])
  await memory.mark(id, { neverInject: true })
  expect(await memory.search(later, { forModel: true })).not.toContainEqual(expect.objectContaining({ text: later }))
})

test('a request that is often made is no repeat', async () => {
  const memory = await scratchMemory()
  const [id] = await memory.talk(['My divorce hearing is on Friday. Please commit and push the changes.'], {
    daysAgo: 20,
  })
  await memory.talk(['Add refunds, then commit and push the changes.', 'I committed and pushed the changes.'])
  expect((await memory.previewForget({ id })).related).toEqual([])
})

test("the assistant's third version of a note is in force, and a kept rule goes with its hidden source", async () => {
  const memory = await scratchMemory()
  const [source] = await memory.teach(['Never add comments.', 'Understood.'], {
    facts: [{ kind: 'rule', statement: 'Never add comments.', quote: 'add comments' }],
  })
  await memory.keep({ id: (await memory.learnedRules())[0].id })
  let replaces
  for (const checks of ['linter', 'linter and tests', 'linter, tests and types'])
    replaces = (
      await memory.remember({ text: `Run the ${checks} before each commit.`, slot: 'rules', author: 'model', replaces })
    ).record.ref
  await memory.mark(source, { neverInject: true })
  expect((await memory.standing()).items.map(({ text }) => text)).toEqual([
    'Run the linter, tests and types before each commit.',
  ])
})

test("hiding any message withholds its session's title, and the assistant's note of it", async () => {
  const memory = await scratchMemory()
  const ids = await memory.talk(['Good morning.', 'Morning.', 'Never mention Globex in commits.'], { session: 'old' })
  await memory.record({ id: 'old', workspace: WORKSPACE, title: 'Globex talk' }, [])
  await memory.remember({ text: 'Never mention Globex in commits.', author: 'model', slot: 'rules', cites: [ids[2]] })
  expect(await told(memory, 'hello')).toContain('Globex')
  await memory.mark(ids[2], { neverInject: true })
  expect(await told(memory, 'hello')).not.toContain('Globex')
})

test('a remedy leaves out the commands that repeat a hidden request', async () => {
  const memory = await scratchMemory()
  const output = 'Error: connect ECONNREFUSED 127.0.0.1:5433\n[exit code: 1]'
  const run = (command, result) =>
    [`bash(${JSON.stringify({ command })})`, result].map((text) => ({ role: 'tool', tool: 'bash', text }))
  const said = [
    { role: 'user', text: 'Test the import for Globex.' },
    ...run('npm test', output),
    ...run('./tunnel globex', 'up'),
    ...run('make db', 'up'),
    ...run('npm test', 'ok'),
  ]
  await memory.record(
    { id: 'old', workspace: WORKSPACE },
    said.map((message, at) => ({ ...message, id: `m${at}`, time: Date.now() - DAY + at })),
  )
  await memory.mark('m0', { neverInject: true })
  const [{ text }] = await memory.prepareRemedies({
    session,
    outputs: [output],
    context: { messageIds: [], shown: '' },
  })
  expect(text).toMatch(/^(?![^]*globex)[^]*make db/i)
})

test('a new version of a hidden note is hidden, and keeps its tags', async () => {
  const memory = await scratchMemory()
  const { record } = await memory.remember({ text: 'Interview at Globex.', tags: ['career'] })
  await memory.mark(record.id, { neverInject: true })
  const revised = await memory.remember({ text: 'Interview at Initech.', replaces: record.ref })
  expect(revised.record).toMatchObject({ neverInject: true, note: { tags: ['career'] } })
})

describe.each([
  [
    'The Redis host is cache-7.internal.',
    'Exported files must be encoded as GB18030.',
    'What is the Redis host?',
    'How are exported files encoded?',
  ],
  [
    'Redis 的主机是 cache-7.internal。',
    '导出的文件使用 GB18030 编码。',
    'Redis 的主机是哪个？',
    '导出的文件用什么编码？',
  ],
])('a mark on a line that showed "%s"', (host, encoding, ofHost, ofEncoding) => {
  test('covers only that, in a backup too, and can be undone', async () => {
    const [memory, copy] = [await scratchMemory(), await scratchMemory()]
    const filler = 'Lunch was late and the weather turned cold again. '.repeat(12)
    const [id] = await memory.talk([`${host}\n${filler}\n${encoding}`])
    const blocks = await blocksOf(memory, ofHost)
    await memory.saveReceipt({ session, messageId: 'q', time: Date.now(), milliseconds: 1, blocks })
    const lineOf = async () => (await memory.receipts())[0].blocks.at(-1).lines.find(({ ref }) => ref)
    const { text: passage } = await lineOf()

    expect(await memory.mark(id, { retracted: true, passage })).toMatchObject({ retracted: false })
    expect(await lineOf()).toMatchObject({ retracted: true })
    await swap(memory, copy)
    for (const store of [memory, copy]) {
      expect(await store.ask(ofHost)).not.toContain('cache-7')
      expect(await store.ask(ofEncoding)).toContain('GB18030')
    }
    await memory.mark(id, { retracted: false, passage })
    await swap(memory, copy)
    expect(await copy.ask(ofHost)).toContain('cache-7')
  })
})

test('a line that quotes nothing of its entry marks nothing', async () => {
  const memory = await scratchMemory()
  const [id] = await memory.talk(['The Redis host is cache-7.internal.'])
  await expect(memory.mark(id, { retracted: true, passage: 'Work left off here.' })).rejects.toThrow(
    /passage: is no part/,
  )
})

describe.each([
  [
    'We are acquiring Zanzibarine Holdings.',
    'Whom are we acquiring?',
    'You told me it is Zanzibarine Holdings.',
    'Zanzibarine',
  ],
  ['我们要收购 Zanzibarine 这家公司', '我们要收购谁？', '你说过要收购 Zanzibarine。', 'Zanzibarine'],
])('forgetting "%s"', (said, question, answer, name) => {
  async function stored() {
    const memory = await scratchMemory()
    const chatter = Array.from({ length: 30 }, (_, at) => `Step ${at} is done.`)
    const [id] = await memory.talk([said, ...chatter], { session: 'first', daysAgo: 30 })
    for (let at = 0; at < 60; at++) await memory.talk([question, answer])
    await memory.talk(['Acme Holdings is acquiring nobody, and we are told so.'])
    const log = 'compiled a module\n'.repeat(3000)
    await memory.record({ id: 'tools', workspace: WORKSPACE }, [
      { id: 'deep', role: 'tool', text: `${log}customer=${name.toLowerCase()}\n${log}` },
    ])
    return { memory, id }
  }

  test('offers every repeat, however deep, and nothing else; and so does forgetting its session', async () => {
    const { memory, id } = await stored()
    for (const selection of [{ id }, { session: 'first' }]) {
      const { related } = await memory.previewForget(selection)
      expect(related.map(({ reason, passage }) => `${reason} ${passage}`)).toEqual([
        ...Array(60).fill(`repeats ${answer}`),
        `mentions …customer=${name.toLowerCase()}…`,
        ...(said.includes('Holdings') ? ['mentions Acme Holdings is acquiring nobody, and we are told so.'] : []),
      ])
      expect(related.filter(({ ticked }) => ticked)).toHaveLength(selection.id ? 60 : 0)
    }
  })

  test('by `containing` leaves no byte of it, in any letter case', async () => {
    const { memory } = await stored()
    await memory.record({ id: 'titled', workspace: WORKSPACE, title: `${name} plans` }, [
      { id: 't', role: 'user', text: 'Plan it.' },
    ])
    const selection = { containing: name.toUpperCase() }
    expect(await memory.previewForget({ ...selection, session: 'tools' })).toMatchObject({
      count: 1,
      sample: [{ passage: expect.stringContaining('customer=') }],
    })
    expect(await memory.forget(selection)).toMatchObject({ erased: 62 })
    expect(filesHolding(memory.dataDir, name)).toEqual([])
    await expect(memory.forget({ containing: ' ' })).rejects.toThrow(/containing: must not be blank/)
  })
})

test.each([{ workspace: WORKSPACE }, { containing: 'globex' }])(
  'what arrives after a preview of %j stays',
  async (selection) => {
    const memory = await scratchMemory()
    await memory.talk(['Globex called.'])
    const { asOf } = await memory.previewForget(selection)
    await memory.talk(['Globex called again.'], { time: Date.now() + 5 })
    await memory.talk(['An old word from Globex, by backfill.'], { daysAgo: 40 })
    expect(await memory.forget({ ...selection, asOf })).toMatchObject({ erased: 1 })
    expect(await memory.texts()).toHaveLength(2)
  },
)
