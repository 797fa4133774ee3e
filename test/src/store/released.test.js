// What the released build wrote must stay readable. Whatever is derived or guessed is free to change, and is not checked.
import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import Database from 'better-sqlite3'
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { startEmbedder } from '../../support/embedder.js'
import { cloneOf, repository } from '../../support/git.js'
import { scratchDir, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { readerOf } from '../../support/reader.js'

const fixture = (name, format = 1) => join(import.meta.dirname, `../../fixtures/format-${format}`, name)
const expected = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'))
const ALL = { limit: 200 }

// Expiry and open pauses depend on the day.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: expected.now, shouldAdvanceTime: true }))
afterEach(() => void vi.useRealTimers())

function justOpened(config, format, name = 'memory') {
  const dataDir = scratchDir()
  writeFileSync(join(dataDir, 'memory.db'), gunzipSync(readFileSync(fixture(`${name}.db.gz`, format))))
  return scratchMemory({ ...config, dataDir })
}

async function opened(...args) {
  const memory = await justOpened(...args)
  await memory.idle()
  return memory
}

async function imported(name, format) {
  const memory = await scratchMemory()
  await memory.importFrom(fixture(name, format))
  return memory
}

const march = (day, time) => Date.parse(`2026-03-${day}T${time}Z`)
const entryOf = (start) => expected.entries.find(({ text }) => text.startsWith(start))
const keyed = (key, rows) => Object.fromEntries(rows.map((row) => [row[key], row]))
const found = async (memory, query, options) => (await memory.search(query, options)).map(({ id }) => id)

/** Whether a message gets into the store. */
async function takes(memory, session, { id = crypto.randomUUID(), time = Date.now() } = {}) {
  const message = { id, time, role: 'user', text: 'A zeppelin went by.' }
  return (await memory.record({ workspace: WORKSPACE, ...session }, [message])).stored === 1
}

describe.each([
  ['the released store', () => opened()],
  ['its backup, imported', () => imported('memory.backup.gz')],
  ['its JSON Lines, imported', () => imported('memory.jsonl')],
  ['the store in format 2', () => opened({}, 2)],
  ['the backup in format 2', () => imported('memory.backup.gz', 2)],
  ['the store in format 3', () => opened({}, 3)],
  ['the backup in format 3', () => imported('memory.backup.gz', 3)],
  ['the store in format 4', () => opened({}, 4)],
  ['the backup in format 4', () => imported('memory.backup.gz', 4)],
])('%s', (_, open) => {
  test('has every entry, with its marks', async () => {
    const memory = await open()
    const stored = expected.entries.map(
      ({ supersededBy, holdsFrom, holdsUntil, happened, workspaceLabel, ...entry }) => entry,
    )
    const { records } = await memory.recent(ALL)
    expect(records).toHaveLength(stored.length)
    expect(keyed('id', records)).toMatchObject(keyed('id', stored))

    const { records: count, chars, bySource, newestAt } = expected.totals
    await memory.idle()
    expect(await memory.stats()).toMatchObject({ records: count, chars, bySource, newestAt })
    expect((await memory.condition()).problems).toEqual([])
  })

  test('has every session, with its title and compactions', async () => {
    const extentOf = ({ period, messages, tools }) => ({ period, messages, tools })
    expect(await (await open()).sessions(ALL)).toMatchObject(
      expected.sessions.map(({ id, title, workspace, digest, compactions }) => ({
        id,
        title,
        workspace,
        digest: extentOf(digest),
        compactions: compactions.map(extentOf),
      })),
    )
  })

  test("has the workspaces, and the user's labels, rules and synonyms", async () => {
    const memory = await open()
    // The garden's label is the host's title, which an export leaves to the host.
    const workspaces = expected.workspaces.map(({ label, ...rest }) =>
      rest.path === '/work/garden' ? rest : { ...rest, label },
    )
    expect(keyed('path', await memory.workspaces())).toMatchObject(keyed('path', workspaces))

    const rules = await memory.rules()
    const own = ({ builtIn }) => !builtIn
    expect(rules.filter(own)).toMatchObject(expected.rules.filter(own))
    const switches = expected.rules.map(({ id, enabled }) => ({ id, enabled }))
    expect(keyed('id', rules)).toMatchObject(keyed('id', switches))
    expect(await memory.synonyms()).toMatchObject(expected.synonyms)
  })

  test('can be searched at once, and after its background work', async () => {
    const memory = await open()
    const searches = async () => {
      expect(await found(memory, 'mascot')).toContain('mascot')
      expect(await found(memory, '正文字体')).toContain('font')
      expect(await found(memory, '评论区')).toContain('traditional')
      expect(await found(memory, 'ECONNRESET')).toContain('smoke-result')
      expect(await found(memory, 'canopy')).toContain('before-pause')
      expect(await found(memory, 'lantern')).toContain('unembedded')
      expect(await found(memory, 'Thursdays')).toContain(entryOf('Releases are cut').id)
      expect(await found(memory, 'pennies', { workspace: 'C:\\Users\\Mei\\Projects\\Ledger' })).toContain('ledger-1')
      expect(await found(memory, 'zeppelin')).toEqual([])
    }
    await searches()
    await memory.idle()
    await searches()
  })

  test('takes new messages, and none that it has already', async () => {
    const memory = await open()
    expect(await takes(memory, { id: 'setup' }, { id: 'mascot' })).toBe(false)
    // A stand-in holds the place of the real message of its session, time and role.
    expect(await takes(memory, { id: 'imported' }, { time: entryOf('The sitemap is rebuilt').time })).toBe(false)
    expect(await takes(memory, { id: 'setup' }, { id: 'new' })).toBe(true)
    expect(await found(memory, 'zeppelin')).toEqual(['new'])
  })

  test('keeps forgotten ids out, and an erased title erased', async () => {
    const memory = await open()
    for (const id of ['forgotten', 'in-forgotten-session', 'in-forgotten-workspace', 'in-forgotten-day'])
      expect(await takes(memory, { id: 'elsewhere' }, { id }), id).toBe(false)

    await memory.record({ id: 'partly-forgotten', workspace: WORKSPACE, title: 'Zeppelin and shelves' }, [])
    expect(keyed('id', await memory.sessions(ALL))['partly-forgotten'].title).toBeNull()
  })

  test.each([
    ['session', { id: 'resumed' }, 14],
    ['workspace', { id: 'another', workspace: '/work/garden' }, 16],
  ])('keeps out only what was said during the closed pause of a %s', async (_, session, day) => {
    const memory = await open()
    expect(await takes(memory, session, { time: march(day, '10:30') })).toBe(false)
    expect(await takes(memory, session, { time: march(day, '09:30') })).toBe(true)
    expect(await takes(memory, session)).toBe(true)
  })

  test.each([
    ['a paused session', { id: 'paused' }],
    ['its fork', { id: 'another', parent: 'paused' }],
    ['a fork made during a pause', { id: 'born-in-pause' }],
    ['an excluded workspace', { id: 'another', workspace: '/work/diary' }],
  ])('leaves %s off the record', async (_, session) => {
    const memory = await open()
    expect(await memory.isRecording({ workspace: WORKSPACE, ...session })).toBe(false)
    expect(await takes(memory, session)).toBe(false)
  })

  test('hides from the model what was hidden', async () => {
    const memory = await open()
    for (const word of ['Marigold', 'Featherstone']) {
      const { id } = expected.entries.find(({ text }) => text.includes(word))
      expect(await found(memory, word)).toContain(id)
      expect(await found(memory, word, { forModel: true })).not.toContain(id)
      await expect(memory.read(id, { forModel: true })).rejects.toMatchObject({ code: 'not_found' })
    }
    expect(await memory.ask('Where is the surprise party?')).not.toContain('Marigold')
    await memory.mark('hidden', { neverInject: false })
    expect(await memory.ask('Where is the surprise party?')).toContain('Marigold')
  })

  test('withholds what was retracted, replaced or has expired, and recalls the rest', async () => {
    const memory = await open()
    expect(await memory.ask('When does the courier collect parcels?')).not.toContain('noon')
    await memory.mark('retracted', { retracted: false })
    expect(await memory.ask('When does the courier collect parcels?')).toContain('noon')

    expect(await memory.ask('Is the showroom closed?')).not.toContain('repainting')
    expect(await memory.ask('Is the showroom closed?', { now: march('08', '12:00') })).toContain('repainting')

    const supplier = await memory.ask('Who is our packaging supplier?')
    expect(supplier).toContain('Brindlewood')
    expect(supplier).not.toContain('Hartwell')
    const { record } = await memory.read(entryOf('Our packaging supplier').id)
    expect(record.supersededBy).toBe(entryOf('Brindlewood').ref)

    expect(await memory.ask('What is our printer named?')).toContain('Gutenberg')
    expect(await memory.ask('How long does our forklift lease run?')).toContain('winter')
  })

  test('puts the standing and pinned entries in every session', async () => {
    const { text } = await (await open()).standing({ workspace: WORKSPACE })
    for (const words of ['Quill', 'Thursdays', 'without JavaScript', 'Gift wrapping', 'Lighthouse'])
      expect(text).toContain(words)
  })
})

describe('of what no export carries, the released store', () => {
  test('has the receipts, the usage, the card report and the titles of the host', async () => {
    const memory = await opened()
    const receipts = expected.receipts.map(({ key, blocks, ...receipt }) => ({
      ...receipt,
      blocks: blocks.map(({ kind, lines }) => ({ kind, lines: lines.map(({ text, ref }) => ({ text, ref })) })),
    }))
    expect(await memory.receipts(ALL)).toMatchObject(receipts)
    // The release counted notes among a day's messages.
    const days = expected.totals.days.map(({ day, tokens }) => ({ day, tokens }))
    expect(await memory.stats({ now: expected.now, timeZone: 'UTC' })).toMatchObject({ ...expected.totals, days })
    expect(keyed('path', await memory.workspaces())).toMatchObject(keyed('path', expected.workspaces))
  })

  test('has the dates that entries stated', async () => {
    // They were read in UTC, and stay so in any zone.
    const entries = keyed('id', (await (await opened()).recent(ALL)).records)
    expect(entries).toMatchObject({
      dated: { happened: { from: march('05', '00:00'), to: march('06', '00:00') } },
      'zh-dated': { happened: { from: march('03', '00:00'), to: march('04', '00:00') } },
      from: { holdsFrom: march('07', '00:00') },
      until: { holdsUntil: Date.parse('2026-04-21T00:00Z') },
    })
  })

  test('has backfill read every session again, for the goals and answers that were passed over', async () => {
    expect(await (await opened()).backfilled()).toEqual({})
  })

  test.each([
    ['session', { id: 'forgotten-session' }, 10],
    ['workspace', { id: 'another', workspace: '/work/gone' }, 11],
    ['day', { id: 'another' }, 12],
  ])('keeps out the unseen past of a forgotten %s, but not what comes later', async (_, session, day) => {
    const memory = await opened()
    expect(await takes(memory, session, { time: march(day, '10:00') })).toBe(false)
    expect(await takes(memory, session)).toBe(true)
  })

  test("keeps out a fork's copy of what was said off the record", async () => {
    const memory = await opened()
    const said = { id: 'off-the-record', time: march(14, '10:01') }
    expect(await takes(memory, { id: 'another', seedIds: [said.id] }, said)).toBe(false)
    expect(await takes(memory, { id: 'yet-another' }, said)).toBe(false)
  })

  test('keeps its vectors, and embeds what was still waiting', async () => {
    const embedder = await startEmbedder({ topics: [/beagle|动物/] })
    onTestFinished(() => embedder.close())
    const memory = await opened({ embeddings: embedder.config })
    await memory.idle()
    expect(embedder.sent()).toContain(entryOf('The window display').text)
    expect(embedder.sent()).not.toContain(entryOf('Biscuit').text)
    expect(await found(memory, '我养的动物叫什么？')).toContain('beagle')
  })
})

test('its repositories are followed from then on, and two that it kept apart are only offered', async () => {
  const remote = 'git@example.test:team/shop.git'
  const [shop, diary] = [repository({ remote }), repository()]
  const garden = cloneOf(shop, { remote })
  const dataDir = scratchDir()
  const file = join(dataDir, 'memory.db')
  writeFileSync(file, gunzipSync(readFileSync(fixture('memory.db.gz'))))
  const db = new Database(file)
  for (const [old, path] of Object.entries({ [WORKSPACE]: shop, '/work/diary': diary, '/work/garden': garden })) {
    db.prepare('update workspace set path = ? where path = ?').run(path, old)
    db.prepare('update setting set id = ? where id = ?').run(path, old)
  }
  db.close()
  const memory = await scratchMemory({ dataDir })
  await memory.idle()

  for (const path of [shop, diary]) renameSync(path, `${path}2`)
  expect([
    await takes(memory, { id: 'a', workspace: `${shop}2` }),
    await takes(memory, { id: 'b', workspace: `${diary}2` }),
  ]).toEqual([true, false])
  expect(keyed('label', await memory.workspaces())).toMatchObject({
    'The Shop': { path: `${shop}2`, entries: 42, alike: [garden] },
    Allotment: { path: garden, entries: 1 },
  })
})

describe.each([
  ['store', () => opened({}, 4, 'learned')],
  ['backup', () => imported('learned.backup.gz', 4)],
])('what the release had learned, in its %s', (_, open) => {
  test('is in force: its facts, and the rule that was kept', async () => {
    const { standing, brief } = await (await open()).turn()
    expect(standing).toContain('Never commit to trunk.')
    expect(brief).toMatch(/rule: Write TypeScript without semicolons[^]*decision: The caching backend is Valkey/)
    expect(brief).not.toContain('Postwing')
  })

  test('keeps a dismissed or kept rule out of the brief when a model reads its words, and has nothing read twice', async () => {
    const memory = await open()
    const rules = ['Never commit to trunk.', 'Never add comments.'].map((quote) => ({
      kind: 'rule',
      statement: `Rule: ${quote}`,
      quote,
    }))
    const ask = readerOf({ facts: rules })
    expect(await memory.extractFacts(ask)).toMatchObject({ facts: 2 })
    expect(ask.prompts.join()).not.toMatch(/Ugh|Which cache/)
    expect((await memory.turn()).brief).not.toContain('Rule:')
  })

  test('is not read unasked', async () => {
    const defaultModel = { provider: 'deepseek', model: 'flash' }
    expect(await (await open()).nextFactBatch({ defaultModel, runningMs: 0 })).toBeNull()
  })
})

test("a receipt of the release's rules block is kept, as the brief's", async () => {
  const [{ blocks }] = await (await opened({}, 4, 'learned')).receipts()
  expect(blocks.map(({ kind, lines }) => [kind, lines.length])).toEqual([
    ['brief', 6],
    ['band', 4],
  ])
})

describe.each([
  ['store, as soon as it is open', () => justOpened({}, 4, 'learned')],
  ['store', () => opened({}, 4, 'learned')],
  ['backup', () => imported('learned.backup.gz', 4)],
])("the release's marks, in its %s", (_, open) => {
  test('keep what they reached from the model, and have lists that can be undone', async () => {
    const memory = await open()
    const { all } = await memory.turn(
      'Is Dana leaving, is there a Globex interview, and what are the Redis and staging ports?',
    )
    expect(all).not.toMatch(/Dana|Globex|6380|8140/)
    await memory.idle()
    expect(await memory.search('Dana Globex', { forModel: true })).toEqual([])
    const [interview] = await memory.acts({ ref: 'interview-0' })
    expect((await memory.acts({ id: interview.id }))[0].related.map(({ id }) => id)).toContain('later-1')
    await memory.undo(interview.id)
    expect((await memory.read('later-1', { forModel: true })).record.text).toContain('Globex')
    expect((await memory.read('private-0')).record.passages.map(({ mark }) => mark).sort()).toEqual([
      'neverInject',
      'retracted',
    ])
  })
})
