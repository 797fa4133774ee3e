// Two stores go through random histories, and must agree with a plain model of what they promise.
// PROMISES_RUNS and PROMISES_SEED search further; PROMISES_COMMANDS=record,mark keeps to the commands named.
import { hash } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { SEEDED } from '../../support/arbitrary.js'
import { findInFiles, HOUR, scratchDir, scratchMemory } from '../../support/memory.js'
import { MARKS, Model, SESSIONS, START, WORKSPACES } from '../../support/promises-model.js'

const RUNS = Number(process.env.PROMISES_RUNS ?? 50)
const SEED = Number(process.env.PROMISES_SEED ?? SEEDED.seed)
/** Shrinking a failure can take minutes, and one that is half shrunk says more than a timeout. */
const PATIENCE_MS = 30_000 + RUNS * 8000
const CHOSEN = process.env.PROMISES_COMMANDS?.split(',')

/** Long enough for early entries to leave the band, and be left to recall. */
const STEP = 3 * HOUR
/** So many pinned entries surely fit the standing block. */
const ROOM_FOR_PINS = 8

const LETTERS = 'bcdfghjkmnpqrtvz'

/** No vowels, so no stemmer cuts it; unlike beginnings, so the index seldom stores it without its first letters. */
function newWord({ words }) {
  const word = Array.from(hash('sha256', `${words.length}`, 'buffer').subarray(0, 9), (byte) => LETTERS[byte % 16])
  words.push(word.join(''))
  return words.at(-1)
}

/** Nothing but the word has content, so that no entry seems to repeat or correct another. */
const textOf = (word) => `And then there was ${word}.`
/** An echo says again what the entry with the other word said. */
const textOfEntry = ({ word, echoes, aside, isGapped }) =>
  [textOf(word), echoes && `Good luck with ${echoes}.`, aside && (isGapped ? '[forgotten]' : textOf(aside))]
    .filter(Boolean)
    .join(' ')
const wordsOf = (entries) => entries.map(({ word }) => word)
const wordsIn = ({ words }, value) => words.filter((word) => JSON.stringify(value).toLowerCase().includes(word))
const without = (words, others) => words.filter((word) => !others.includes(word))
const pick = (items, back) => items.at(-1 - (back % items.length))

/** On or just beside the moment of a step so far, which is where exclusions begin and end. */
const momentOf = ({ back, nudge }) => Math.min(Date.now(), Math.max(START, Date.now() - back * STEP) + nudge)

async function offer(world, store, message, word = message.word) {
  const { id, source: role, time, session, titled } = message
  const text = textOfEntry({ ...message, word })
  world.log(store, 'record', { ...message, word })
  const { stored } = await store.memory.record({ ...SESSIONS[session], ...(titled && { title: text }) }, [
    { id, role, time, text, ...(role === 'tool' && { tool: 'bash' }) },
  ])
  expect(stored, 'messages stored').toBe(Number(store.model.record(message)))
}

function say(world, store, fields) {
  const word = newWord(world)
  const message = { id: `m${world.said.length}`, word, workspace: SESSIONS[fields.session].workspace, ...fields }
  world.said.push(message)
  return offer(world, store, message)
}

/** As at every start of the host. It is what tells a message that only waited from one that is barred. */
async function backfill(world, store) {
  for (const message of world.said) if (!store.model.entries.has(message.id)) await offer(world, store, message)
}

async function write(world, store, { place, author = 'user', pinned, time = Date.now(), replaces }) {
  const workspace = SESSIONS[place.session]?.workspace ?? place.workspace
  const fields = { session: place.session, workspace, author, pinned, time, replaces }
  const note = { ...fields, source: 'note', word: newWord(world) }
  world.log(store, 'remember', note)
  const written = store.memory.remember({ ...fields, text: textOf(note.word) })
  if (store.model.refusesNote(note)) await expect(written).rejects.toMatchObject({ code: 'refused' })
  else {
    const { id } = (await written).record
    store.model.remember({ ...note, id })
    world.notes.push({ id, replaces })
  }
}

async function switchRecording(world, store, { session, workspace }, on) {
  world.log(store, on ? 'resume' : 'pause', { session, workspace })
  await store.memory.setRecording({ session: SESSIONS[session], workspace, on })
  store.model[on ? 'resume' : 'pause']({ session, workspace }, Date.now())
}

async function forgetRange(world, store, range) {
  world.log(store, 'forget', range)
  const { erased, scrubbed } = await store.memory.forget(range)
  expect({ erased, scrubbed }).toEqual({ erased: store.model.forgetRange(range, Date.now()), scrubbed: true })
}

async function exportFile(world, store, format) {
  const path = join(world.folder, `${world.files.length}.${format}`)
  world.log(store, 'export', { file: world.files.length, format })
  await store.memory.exportTo(path, { format })
  world.files.push({ path, contents: store.model.export() })
  return world.files.at(-1)
}

async function importFile(world, store, file) {
  world.log(store, 'import', { file: world.files.indexOf(file) })
  await store.memory.importFrom(file.path)
  store.model.import(file.contents)
}

const withAside = ({ model }, back) =>
  pick(
    [...model.entries.values()].filter(({ aside, isGapped }) => aside && !isGapped),
    back,
  )

/** The promises do not say which rivals "Still true" takes back, nor which versions past one that has gone. */
function isStillTrueOpen({ notes }, { model }, id) {
  const after = (earlier) =>
    notes.filter(({ replaces }) => replaces === earlier).flatMap((note) => [note.id, ...after(note.id)])
  const hasGone = (version) => model.entries.get(version)?.marks.retracted.value ?? true
  return model.hasRival(id) || after(id).some((version) => hasGone(version) && after(version).length > 0)
}

const listed = async ({ memory }) => (await memory.recent({ limit: 200 })).records

async function expectNoChange(world, store, name, act) {
  world.log(store, name)
  const before = await listed(store)
  await act()
  expect(await listed(store), `entries after a ${name}`).toEqual(before)
  await compareViews(world, store)
}

const back = fc.nat(11)
const moment = fc.record({ back, nudge: fc.constantFrom(0, -1, 1) })
const session = fc.constantFrom('main', ...Object.keys(SESSIONS))
const workspace = fc.constantFrom(...WORKSPACES)
const source = fc.constantFrom('user', 'user', 'assistant', 'tool')
const format = fc.constantFrom('backup', 'jsonl')
const scope = fc.oneof(fc.record({ session }), fc.record({ workspace }))
const place = fc.oneof(fc.constant({}), scope)
const pinned = fc.boolean()

/** Each is its weight, its arguments and what it does. One with nothing to act on does nothing. */
const COMMANDS = {
  record: [8, { session, source }, (world, store, fields) => say(world, store, { ...fields, time: Date.now() })],
  // The two come together, so nothing stands between the request and its reply.
  exchange: [
    3,
    { session },
    async (world, store, { session }) => {
      await say(world, store, { session, source: 'user', time: Date.now() + 2 })
      await say(world, store, { session, source: 'assistant', time: Date.now() + 3, echoes: world.words.at(-1) })
      vi.setSystemTime(Date.now() + 10)
    },
  ],
  report: [
    3,
    { session, source: fc.constantFrom('user', 'assistant') },
    (world, store, fields) => say(world, store, { ...fields, time: Date.now(), aside: newWord(world) }),
  ],
  markPassage: [
    4,
    { back, mark: fc.constantFrom('retracted', 'neverInject') },
    async (world, store, { back, mark }) => {
      const entry = withAside(store, back)
      if (!entry) return
      world.log(store, 'mark passage', { aside: entry.aside, mark })
      await store.memory.mark(entry.id, { [mark]: true, passage: textOf(entry.aside) })
      const [{ id }] = await store.memory.acts()
      store.model.acts.set(id, { entry: entry.id, mark, isUndone: false })
    },
  ],
  forgetPassage: [
    2,
    { back },
    async (world, store, { back }) => {
      const entry = withAside(store, back)
      if (!entry) return
      world.log(store, 'forget passage', { aside: entry.aside })
      expect(await store.memory.forget({ id: entry.id, passage: textOf(entry.aside) })).toMatchObject({
        scrubbed: true,
      })
      store.model.eraseAside(entry.id)
    },
  ],
  undo: [
    3,
    { back },
    async (world, store, { back }) => {
      const { memory, model } = store
      const act = pick(await memory.acts({ limit: 200 }), back)
      // Once the original is forgotten, the promises leave its echoes open.
      if (!act?.marked[0]) return
      // Nor do they say which later versions go when a forgotten correction is undone.
      if (act.mark === 'retracted' && !act.correction && model.hasErasedCorrection(act.marked[0].id)) return
      world.log(store, 'undo', { mark: act.mark, of: act.marked[0].id })
      await memory.undo(act.id)
      if (model.acts.has(act.id)) model.acts.get(act.id).isUndone = true
      else if (act.correction) model.undoCorrection(act.correction.id, Date.now())
      else model.mark(act.marked[0].id, act.mark, false, Date.now())
    },
  ],
  late: [
    5,
    { session, source, moment },
    (world, store, { moment, ...fields }) => say(world, store, { ...fields, time: momentOf(moment) }),
  ],
  // The host draws a session's title from its first message.
  opening: [
    1,
    { session },
    async (world, store, { session }) => {
      if (world.said.some((message) => message.session === session && message.titled)) return
      await say(world, store, { session, source: 'user', time: SESSIONS[session].createdAt, titled: true })
    },
  ],
  replay: [
    4,
    { back, reworded: fc.boolean() },
    async (world, store, { back, reworded }) => {
      const message = pick(world.said, back)
      if (!message) return
      if (reworded && store.model.knows(message.id)) {
        await offer(world, store, { ...message, titled: false }, newWord(world))
      } else await offer(world, store, message)
    },
  ],
  backfill: [2, {}, backfill],
  note: [
    3,
    { place, pinned, moment: fc.option(moment, { freq: 2 }) },
    (world, store, { moment, ...note }) =>
      write(world, store, { ...note, time: moment ? momentOf(moment) : undefined }),
  ],
  modelNote: [2, { session }, (world, store, place) => write(world, store, { place, author: 'model' })],
  replace: [
    3,
    { place, back, ofNote: fc.boolean() },
    async (world, store, { place, back, ofNote }) => {
      // The promises do not say what a note takes over from an entry that is reinstated, or hidden in any part.
      const partlyHidden = (await listed(store)).flatMap(({ id, passages }) =>
        passages.some(({ mark }) => mark === 'neverInject') ? id : [],
      )
      const plain = store.model
        .visible()
        .filter(({ id, marks }) => !marks.reinstated.value && !partlyHidden.includes(id))
      const entry = pick(ofNote ? plain.filter(({ source }) => source === 'note') : plain, back)
      if (entry) await write(world, store, { place, replaces: entry.id })
    },
  ],
  mark: [
    8,
    // Few entries, so that both stores often mark the same one.
    { at: fc.nat(3), newest: fc.boolean(), mark: fc.constantFrom(...MARKS), value: fc.constantFrom(true, true, false) },
    async (world, store, { at, newest, mark, value }) => {
      const entries = [...store.model.entries.values()].sort((a, b) => a.time - b.time)
      const entry = pick(newest ? entries : entries.reverse(), at)
      if (!entry || (mark === 'reinstated' && value && isStillTrueOpen(world, store, entry.id))) return
      // Nor whether a note's undone earlier version returns with it.
      if (mark === 'retracted' && !value && store.model.hasUndoneVersion(entry.id)) return
      world.log(store, 'mark', { word: entry.word, [mark]: value })
      const marked = store.memory.mark(entry.id, { [mark]: value })
      if (store.model.refusesMark(entry.id, mark, value)) return expect(marked).rejects.toThrow(/tool output/)
      await marked
      store.model.mark(entry.id, mark, value, Date.now())
    },
  ],
  // The promises do not say what pausing twice does, nor resuming a session that is off only through its parent.
  pause: [
    2,
    { scope },
    async (world, store, { scope }) => {
      if (store.model.openPausesOf(scope).length === 0) await switchRecording(world, store, scope, false)
    },
  ],
  resume: [
    4,
    { back, catchUp: fc.boolean() },
    async (world, store, { back, catchUp }) => {
      const pause = pick(store.model.openPauses(), back)
      if (!pause) return
      await switchRecording(world, store, pause, true)
      if (catchUp) await backfill(world, store)
    },
  ],
  forgetId: [
    2,
    { back },
    async (world, store, { back }) => {
      const entry = pick([...store.model.entries.values()], back)
      if (!entry) return
      world.log(store, 'forget', { word: entry.word })
      expect(await store.memory.forget({ id: entry.id })).toMatchObject({ erased: 1, scrubbed: true })
      store.model.forgetId(entry.id)
    },
  ],
  forgetSession: [1, { session }, forgetRange],
  forgetWorkspace: [1, { workspace }, forgetRange],
  forgetDates: [
    2,
    { where: fc.record({ session, workspace }, { requiredKeys: [] }), moment, steps: fc.integer({ min: 1, max: 6 }) },
    (world, store, { where, moment, steps }) =>
      forgetRange(world, store, { ...where, from: momentOf(moment), to: momentOf(moment) + steps * STEP }),
  ],
  export: [2, { format }, (world, store, { format }) => exportFile(world, store, format)],
  import: [
    3,
    { back },
    async (world, store, { back }) => {
      if (world.files.length > 0) await importFile(world, store, pick(world.files, back))
    },
  ],
  // Chance alone seldom has an import follow the other store's export closely.
  sync: [
    5,
    { format },
    async (world, store, { format }) => {
      const other = world.stores.find((one) => one !== store)
      await importFile(world, store, await exportFile(world, other, format))
    },
  ],
  rebuild: [1, {}, (world, store) => expectNoChange(world, store, 'rebuild', () => store.memory.rebuild())],
  restart: [
    1,
    {},
    (world, store) =>
      expectNoChange(world, store, 'restart', async () => {
        await store.memory.close()
        store.memory = await scratchMemory({ dataDir: store.memory.dataDir })
      }),
  ],
}

const stepsOf = (names) =>
  fc.array(
    fc.oneof(
      ...names.map((name) => {
        const [weight, fields] = COMMANDS[name]
        return { weight, arbitrary: fc.tuple(fc.constant(name), fc.nat(1), fc.record(fields)) }
      }),
    ),
    { maxLength: 80, size: 'max' },
  )

/** Among all the commands, the four or five that a rule needs seldom meet. So most histories keep to a theme. */
const THEMES = [
  Object.keys(COMMANDS),
  Object.keys(COMMANDS),
  ['late', 'backfill', 'modelNote', 'pause', 'resume', 'sync', 'restart'],
  ['late', 'backfill', 'pause', 'resume', 'export', 'import', 'sync'],
  ['late', 'note', 'backfill', 'forgetSession', 'forgetWorkspace', 'forgetDates', 'export', 'import'],
  ['exchange', 'mark', 'undo', 'replace', 'forgetId', 'sync', 'rebuild'],
  ['report', 'markPassage', 'forgetPassage', 'mark', 'undo', 'backfill', 'export', 'import', 'sync', 'rebuild'],
  ['opening', 'mark', 'export', 'import', 'sync'],
  ['note', 'replace', 'mark', 'forgetId', 'sync', 'rebuild'],
]
const steps = fc.oneof(...(CHOSEN ? [CHOSEN] : THEMES).map(stepsOf))

async function compareEntries(store) {
  const rowOf = ({ id, source, time, session, workspace }, text, valueOf) => [
    id,
    { text, source, time, session: session ?? null, workspace: workspace ?? null, marks: MARKS.filter(valueOf) },
  ]
  const stored = (await listed(store)).map((entry) => rowOf(entry, entry.text, (mark) => entry[mark]))
  const promised = [...store.model.entries.values()].map((entry) =>
    rowOf(entry, textOfEntry(entry), (mark) => entry.marks[mark].value),
  )
  expect(Object.fromEntries(stored), `entries of ${store.name}`).toEqual(Object.fromEntries(promised))
}

async function compareBlocks(world, { name, memory, model }, word) {
  for (const workspace of WORKSPACES) {
    const blocks = await memory.prepareTurn({
      session: { id: 'asker', workspace },
      question: word && `What about ${word}?`,
      context: { messageIds: [], shown: '' },
    })
    for (const { kind, text } of blocks) if (wordsIn(world, text).length > 0) world.quoting.add(kind)
    const quoted = wordsIn(
      world,
      blocks.map(({ text }) => text),
    )
    const where = `${name}'s blocks in ${workspace}, asked for ${word ?? 'nothing'}`
    const allowed = model.mayInject(workspace)
    expect(without(quoted, model.wordsSaidBy(allowed, ['retracted', 'neverInject'])), `wrongly in ${where}`).toEqual([])
    if (allowed.filter(({ marks }) => marks.pinned.value).length <= ROOM_FOR_PINS) {
      expect(without(wordsOf(model.mustInject(workspace)), quoted), `missing from ${where}`).toEqual([])
    }
  }
}

async function compareViews(world, store) {
  const { name, memory, model } = store
  const forModel = { forModel: true }
  const visible = wordsOf(model.visible())
  const expectOnlyVisible = (what, value) =>
    expect(
      without(wordsIn(world, value), model.wordsSaidBy(model.visible(), ['neverInject'])),
      `wrongly in ${name}'s ${what}`,
    ).toEqual([])

  for (const { id, word } of model.entries.values()) {
    await compareBlocks(world, store, word)
    const finds = (hits) => hits.some((hit) => hit.id === id)
    expect(finds(await memory.search(word)), `${name} finds ${word} for a person`).toBe(true)
    const hits = await memory.search(word, forModel)
    expect(finds(hits), `${name} finds ${word} for the model`).toBe(visible.includes(word))
    expectOnlyVisible('search', hits)
    if (visible.includes(word)) expectOnlyVisible('reading', await memory.read(id, forModel))
    else await expect(memory.read(id, forModel)).rejects.toMatchObject({ code: 'not_found' })
  }
  for (const aside of model.asidesOf(model.visible(), ['neverInject']))
    expect(await memory.search(aside, forModel), `${name} finds the passage ${aside} for the model`).not.toEqual([])
  expectOnlyVisible('sessions', await memory.sessions(forModel))
  for (const range of [{}, ...WORKSPACES.map((workspace) => ({ workspace }))]) {
    expectOnlyVisible('digest', await memory.digest(range))
  }
}

/** The files hold the words of the stored entries, and no others. */
async function compareBytes(world) {
  const places = []
  for (const { name, memory, model } of world.stores) {
    const folder = join(world.folder, `export of ${name}`)
    mkdirSync(folder)
    await memory.exportTo(join(folder, 'memory.jsonl'), { format: 'jsonl' })
    const entries = [...model.entries.values()]
    const words = [...entries.flatMap(({ word, echoes }) => [word, echoes ?? word]), ...model.asidesOf(entries, [])]
    places.push({ what: `${name}'s files`, folder: memory.dataDir, words }, { what: `${name}'s export`, folder, words })
  }
  for (const { what, folder, words } of world.words.length > 0 ? places : []) {
    const found = findInFiles(folder, world.words).map(({ text }) => text.toLowerCase())
    expect(new Set(found), `words in ${what}`).toEqual(new Set(words))
  }
}

async function live(history, folder, quoting) {
  const lines = []
  const log = ({ name }, action, details = {}) =>
    lines.push(`${Date.now()} ${name} ${action} ${JSON.stringify(details)}`)
  const world = { folder, quoting, log, stores: [], words: [], said: [], files: [], notes: [] }
  const open = async (name) => {
    world.stores.push({ name, memory: await scratchMemory({ dataDir: join(folder, name) }), model: new Model() })
    return world.stores.at(-1)
  }

  vi.setSystemTime(START)
  try {
    const pair = [await open('A'), await open('B')]
    for (const { memory } of pair) for (const fields of Object.values(SESSIONS)) await memory.record(fields, [])
    for (const [name, side, fields] of history) {
      vi.setSystemTime(Date.now() + STEP)
      await COMMANDS[name][2](world, pair[side], fields)
      await compareEntries(pair[side])
      await compareBlocks(world, pair[side])
    }
    for (const store of pair) await compareViews(world, store)

    // Whatever a store holds and excludes, its backup restores whole.
    const restored = await open('C')
    await importFile(world, restored, await exportFile(world, pair[0], 'backup'))
    expect(restored.model.entries).toEqual(pair[0].model.entries)
    await compareEntries(restored)
    // There every exclusion is a learned one, which an older file may or may not list.
    for (const file of world.files.slice(0, -1)) {
      await importFile(world, restored, file)
      await compareEntries(restored)
    }
    await compareBlocks(world, restored)
    await compareBytes(world)
  } catch (error) {
    // The counterexample only has indexes; this says what they came to.
    error.message += `\n${lines.join('\n')}`
    throw error
  } finally {
    for (const { memory } of world.stores) await memory.close()
    rmSync(folder, { recursive: true, force: true })
  }
}

test('two stores keep their promises through any history', { timeout: 2 * PATIENCE_MS }, async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  const quoting = new Set()
  await fc.assert(
    fc.asyncProperty(steps, (history) => live(history, scratchDir(), quoting)),
    { seed: SEED, numRuns: RUNS, plugins: [fc.interruptAfterTimeLimit(PATIENCE_MS, { failOnInterrupt: true })] },
  )
  // Blocks that quoted nothing would pass for discreet ones.
  if (!CHOSEN) expect([...quoting]).toEqual(expect.arrayContaining(['standing', 'band', 'recall']))
})
