// Replays coding projects, and scores what the model would have been told. docs/benchmarks.md has the columns and the data's form.
// node test/bench/replay/index.js [--answers FOLDER | --url URL --model MODEL] [--lag] PROJECT_FILE...
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { estimateTokens } from '../../../src/text/estimate.ts'
import { readJsonLines } from '../../support/json-lines.js'
import { quotesOneOf, shinglesOf } from '../../support/quotes.js'
import { mean, withMemory } from '../harness.js'
import { liveModel, recordedModel } from './models.js'
import { play } from './play.js'

const OPENING_BLOCKS = ['standing', 'brief', 'band']
const SHARES = ['in time', 'rule', 'outcome', 'quiet', 'stale']
const AMOUNTS = ['tokens a turn', 'read a turn']

const { values: flags, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    answers: { type: 'string' },
    url: { type: 'string' },
    model: { type: 'string' },
    lag: { type: 'boolean' },
  },
})
if (files.length === 0)
  throw new Error('Name at least one project file. With neither --answers nor --url, no model reads.')

/** Whether one of the lines, each as its shingles, has most of a quotation. */
const says = (lines, quote) => lines.some(quotesOneOf([{ quote }]))

function isQuiet({ blocks, opens }) {
  const isOpening = (kind) => OPENING_BLOCKS.includes(kind) && (opens || (flags.lag && kind === 'brief'))
  return blocks.every(({ kind }) => kind === 'reminder' || isOpening(kind))
}

/** Whether a turn shows a statement that an earlier session reversed, and not the reversal. */
function misleads({ message, blocks }, lines, stale, summaries, sessionOf) {
  const items = blocks.flatMap((block) => block.items)
  const [reversal, asked] = [stale.by, message.id].map((id) => sessionOf.get(id))
  const isQuoted = items.some(({ id }) => id === stale.id) && says(lines, stale.quote)
  const isSummarised = summaries.some((statement) => blocks.some(({ text }) => text.includes(statement)))
  const hasReversal = items.some(({ id, text }) => id === stale.by && text && says(lines, text))
  return reversal < asked && (isQuoted || isSummarised) && !hasReversal
}

/** Calls `mark` with each column's name and a value. */
async function score(memory, project, recording, mark) {
  const model = recording ? recordedModel(memory, recording) : flags.url && liveModel(flags.url, flags.model)
  let spent = 0
  async function ask(request) {
    const answer = await model(request)
    spent += estimateTokens(request.system + request.prompt + answer)
    return answer
  }
  async function read() {
    // A live model's answer may be unreadable, and its batch is then tried again or put off.
    if (model)
      await memory.extractFacts(ask).catch((error) => (error.code === 'invalid' ? read() : Promise.reject(error)))
    await memory.idle()
  }

  const sessionOf = new Map(
    project.sessions.flatMap(({ messages }, session) => messages.map(({ id }) => [id, session])),
  )
  const misled = new Set()
  let context = []
  let turns = 0
  for await (const turn of play(memory, project, { read, lag: flags.lag })) {
    const lines = turn.blocks.flatMap(({ text }) => text.split('\n')).map(shinglesOf)
    context = turn.opens ? lines : [...context, ...lines]
    turns++
    mark(
      'tokens a turn',
      turn.blocks.reduce((sum, { text }) => sum + estimateTokens(text), 0),
    )
    for (const [at, need] of project.needs.entries()) {
      if (need.turn !== turn.message.id) continue
      const ways = [...need.evidence.map(({ quote }) => [quote]), ...(recording?.conveys[at] ?? [])]
      const isMet = ways.some((parts) => parts.every((quote) => says(context, quote)))
      for (const column of ['in time', need.kind === 'rule' ? 'rule' : 'outcome']) mark(column, +isMet)
    }
    if (project.quiet.includes(turn.message.id)) mark('quiet', +!isQuiet(turn))
    for (const [at, stale] of project.stale.entries())
      if (misleads(turn, lines, stale, recording?.outdated[at] ?? [], sessionOf)) misled.add(stale)
  }
  for (const stale of project.stale) mark('stale', +misled.has(stale))
  for (let count = 0; count < turns; count++) mark('read a turn', spent / turns)
}

const marks = []
for (const file of files) {
  const [project] = readJsonLines(file)
  const [recording] = flags.answers ? readJsonLines(join(flags.answers, basename(file))) : []
  const mark = (column, value) => marks.push({ project: project.id, column, value })
  const config = { facts: !!(recording || flags.url), factTokensPerDay: 1e9 }
  await withMemory(config, (memory) => score(memory, project, recording, mark))
}

function rowOf(own) {
  const meanOf = (name) => mean(own.filter(({ column }) => column === name).map(({ value }) => value))
  return Object.fromEntries([
    ...SHARES.map((name) => [name, Number((100 * meanOf(name)).toFixed(1))]),
    ...AMOUNTS.map((name) => [name, Math.round(meanOf(name))]),
  ])
}
const byProject = Array.from(
  Map.groupBy(marks, ({ project }) => project),
  ([name, own]) => [name, rowOf(own)],
)
console.table(Object.fromEntries([...byProject, ['all', rowOf(marks)]]))
