// Search, recall and silence on labelled data: node test/bench/quality.js FOLDER [CONFIG_JSON]
// docs/benchmarks.md describes the folder and the columns.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { estimateTokens } from '../../src/text/estimate.ts'
import { readJsonLines } from '../support/json-lines.js'
import { mean, rounded, withMemory, WORKSPACE } from './harness.js'

const FOREIGN_PER_SET = 400
const LEAST_EXCERPT_TOKENS = 25

const [folder, config = '{}'] = process.argv.slice(2)
const probes = JSON.parse(readFileSync(join(folder, 'probes.json'), 'utf8'))
const sets = readdirSync(folder)
  .filter((file) => file.endsWith('.jsonl.gz'))
  .map((file) => ({
    name: file.split('.')[0],
    language: file.includes('-zh.') ? 'zh' : 'en',
    stores: readJsonLines(join(folder, file)),
  }))

const plain = (text) => text.toLowerCase().split(/\s+/).join(' ').trim()

/** An excerpt must keep the literal answer where the message has it, and otherwise be of some substance. */
function delivers(excerpt, message, answer) {
  const shown = plain(excerpt?.replaceAll('…', ' ') ?? '')
  if (answer && plain(message).includes(plain(answer))) return shown.includes(plain(answer))
  return shown !== '' && estimateTokens(shown) >= Math.min(LEAST_EXCERPT_TOKENS, 0.8 * estimateTokens(plain(message)))
}

async function load(memory, store) {
  const texts = new Map()
  for (const session of store.sessions) {
    // Named speakers are all people.
    const messages = session.messages.map(({ id, role, speaker, text }, at) => ({
      id,
      time: Date.parse(session.time) + 1000 * at,
      ...(speaker ? { role: 'user', text: `${speaker}: ${text}` } : { role, text }),
    }))
    await memory.record({ id: session.id, workspace: WORKSPACE }, messages)
    for (const { id, text } of messages) texts.set(id, text)
  }
  await memory.idle()
  return texts
}

async function scoreSet({ name, language, stores }) {
  const strangers = sets
    .filter((other) => other.name !== name && other.language === language)
    .map((other) => other.stores.flatMap(({ questions }) => questions))
  const marks = { found: [], delivered: [], foreign: [], smalltalk: [], tasks: [] }
  const nextForeign = () => {
    const turn = marks.foreign.length
    const questions = strangers[turn % strangers.length]
    return questions[(turn * 7919) % questions.length].text
  }

  async function scoreStore(memory, store) {
    const texts = await load(memory, store)
    const asOf = ({ time }) => ({ workspace: WORKSPACE, now: Date.parse(time), timeZone: 'UTC' })
    for (const question of store.questions) {
      const hits = await memory.search(question.text, { ...asOf(question), limit: 10 })
      const { items } = await memory.recall(question.text, asOf(question))
      const share = (isThere) => mean(question.evidence.map((id) => +isThere(id)))
      marks.found.push(share((id) => hits.some((hit) => hit.id === id)))
      marks.delivered.push(
        share((id) => delivers(items.find((item) => item.id === id)?.text, texts.get(id), question.answer)),
      )
    }
    const probe = async (kind, text) =>
      marks[kind].push(+((await memory.recall(text, asOf(store.questions[0]))).text !== ''))
    for (let count = 0; strangers.length > 0 && count < FOREIGN_PER_SET / stores.length; count++)
      await probe('foreign', nextForeign())
    for (const kind of ['smalltalk', 'tasks']) for (const text of probes[language][kind]) await probe(kind, text)
  }

  for (const store of stores) await withMemory(JSON.parse(config), (memory) => scoreStore(memory, store))
  return Object.fromEntries(Object.entries(marks).map(([column, values]) => [column, rounded(100 * mean(values))]))
}

const rows = {}
for (const set of sets) rows[set.name] = await scoreSet(set)
const scored = Object.values(rows)
const means = Object.keys(scored[0]).map((column) => [column, rounded(mean(scored.map((row) => row[column])))])
console.table({ ...rows, mean: Object.fromEntries(means) })
