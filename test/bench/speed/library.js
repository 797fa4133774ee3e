import assert from 'node:assert'
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { bytesIn, millisecondsOf, openPlainFts5, WORKSPACE as workspace } from '../harness.js'
import { timed } from './workload.js'

const newSession = () => ({ session: { id: randomUUID(), workspace }, context: { messageIds: [], shown: '' } })

async function* loading(memory, dataDir, bench) {
  let [milliseconds, bytes] = [0, 0]
  for (const { id, messages } of bench.sessions()) {
    milliseconds += await millisecondsOf(() => memory.record({ id, workspace }, messages))
    for (const { text } of messages) bytes += Buffer.byteLength(text)
  }
  yield ['load, s', (milliseconds + (await millisecondsOf(() => memory.idle()))) / 1000]
  yield ['text, MB', bytes / 1e6]
  yield ['disk / text', bytesIn(dataDir) / bytes]
}

async function* asking(memory, { questions, pastes }) {
  yield timed('question', questions, (text) => memory.recall(text, { workspace }))
  yield timed('paste', pastes, (text) => memory.recall(text, { workspace }))
}

export async function* load(bench) {
  const memory = await bench.open()
  yield* loading(memory, bench.dataDir, bench)
  await memory.close()
}

export async function* plain(bench) {
  const dataDir = bench.folder('plain')
  const memory = openPlainFts5({ dataDir })
  yield* loading(memory, dataDir, bench)
  yield* asking(memory, bench)
  memory.close()
}

export async function* library(bench) {
  const { questions, hugeMessage, errors, curedErrors, size } = bench
  const memory = await bench.open()
  await memory.idle()
  // Elsewhere, so that a store which is kept measures the same next time.
  const record = (text) =>
    memory.record({ id: 'writes', workspace: '/writes' }, [{ id: randomUUID(), role: 'user', text }])
  yield* asking(memory, bench)
  yield timed('first turn', questions, (question) => memory.prepareTurn({ ...newSession(), question }))
  yield timed('turn of a million characters', 5, async (at) => {
    // DSH may store the message first.
    void record(at + hugeMessage.slice(1))
    await memory.prepareTurn({ ...newSession(), question: hugeMessage })
  })
  await memory.idle()
  const some = Array.from({ length: 20 }, (_, at) => `m${Math.floor((at * size) / 20)}`)
  const remedyFor = (output) => memory.prepareRemedies({ ...newSession(), outputs: [output] })
  const { lines } = await memory.project({ workspace }).catch(() => ({ lines: [] }))
  const facts = lines.filter(({ fact }) => fact).slice(0, 10)
  const operations = [
    ['project page', 10, () => memory.project({ workspace })],
    ['keep', facts, ({ id }) => memory.keep({ id })],
    ['undo a keep', facts, ({ id }) => memory.undoVerdict(id)],
    ['wrong', facts, ({ id }) => memory.markWrong(id)],
    ['undo a wrong', facts, ({ id }) => memory.undoVerdict(id)],
    ['guards', 10, () => memory.guards(newSession().session)],
    ['trial of a guard', 5, () => memory.tryGuard({ workspace, commands: ['git push'] })],
    ['facts', 10, () => memory.facts({ workspace })],
    ['remedy, none to find', errors, remedyFor],
    ['remedy, found', curedErrors, async (output) => assert((await remedyFor(output))[0].text)],
    ['search', questions, (text) => memory.search(text, { workspace })],
    ['read', some, (id) => memory.read(id)],
    ['sessions', 5, () => memory.sessions({ workspace })],
    ['digest of the workspace', 3, () => memory.digest({ workspace })],
    ['record', 40, () => record('Go on.')],
    ['remember', 20, (at) => memory.remember({ text: `Bench number ${at} is green.`, workspace: '/writes' })],
    ['mark', [...some, ...some].entries(), ([at, id]) => memory.mark(id, { neverInject: at < some.length })],
    ['preview of one entry', some, (id) => memory.previewForget({ id })],
    ['preview of a mark', some, (ref) => memory.previewMark({ ref, mark: 'neverInject' })],
    ['preview of containing', 1, () => memory.previewForget({ containing: 'Zanzibar' })],
  ]
  // An earlier build lacks some.
  for (const operation of operations) yield timed(...operation).catch(({ message }) => [`${operation[0]}: ${message}`])
  await memory.close()
}

export async function* forgetting(bench) {
  const memory = await bench.open()
  const [{ id }] = (await memory.recent({ workspace, limit: 1 })).records
  await memory.prepareTurn({ ...newSession(), question: 'warm up' })
  await memory.idle()
  let isDone = false
  const erasing = millisecondsOf(() => memory.forget({ id })).finally(() => (isDone = true))
  const turns = []
  for (const isOver = () => isDone; !isOver(); await sleep(100)) {
    const question = bench.questions[turns.length % bench.questions.length]
    turns.push(await millisecondsOf(() => memory.prepareTurn({ ...newSession(), question })))
  }
  yield ['one entry, s', (await erasing) / 1000]
  yield ['slowest first turn meanwhile, ms', Math.max(...turns)]
  const [next] = (await memory.recent({ workspace, limit: 1 })).records
  yield ["the panel's wait for it, s", (await millisecondsOf(() => memory.startForgetting({ id: next.id }))) / 1000]
  await memory.idle()
  await memory.close()
}
