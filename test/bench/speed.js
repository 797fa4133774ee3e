// Speed on a generated corpus beside plain FTS5: node test/bench/speed.js [MESSAGES] [--alone] [--vectors]
import { parseArgs } from 'node:util'
import { corpus } from '../support/corpus.js'
import {
  bytesIn,
  millisecondsOf,
  openPlainFts5,
  peakMegabytes,
  percentile,
  rounded,
  timesOf,
  withMemory,
  WORKSPACE,
} from './harness.js'

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { alone: { type: 'boolean' }, vectors: { type: 'boolean' } },
})
const messages = Number(positionals[0] ?? 100_000)
const prompts = corpus(2)
const questions = Array.from({ length: 100 }, prompts.question)
const pastes = Array.from({ length: 5 }, prompts.paste)

async function measure(memory, dataDir) {
  let [load, textBytes] = [0, 0]
  for (const session of corpus().sessions(messages)) {
    // With vectors, each message is cut to one passage.
    const said = flags.vectors
      ? session.messages.map((message) => ({ ...message, text: message.text.slice(0, 140) }))
      : session.messages
    load += await millisecondsOf(() => memory.record({ id: session.id, workspace: WORKSPACE }, said))
    for (const { text } of said) textBytes += Buffer.byteLength(text)
  }
  load += await millisecondsOf(() => memory.idle())
  const ask = (text) => memory.recall(text, { workspace: WORKSPACE })
  const times = await timesOf(questions, ask)
  return {
    'load, s': load / 1000,
    'question p50, ms': percentile(times, 0.5),
    'question p95, ms': percentile(times, 0.95),
    'paste p95, ms': percentile(await timesOf(pastes, ask), 0.95),
    'disk / text': bytesIn(dataDir) / textBytes,
  }
}

const embedder = flags.vectors && (await (await import('../support/embedder.js')).startEmbedder({ size: 384 }))
const ours = await withMemory({ embeddings: embedder?.config }, measure)
embedder?.close()
console.log(`${messages} messages; peak memory ${rounded(peakMegabytes())} MB`)
const plain = flags.alone ? undefined : await withMemory({}, measure, openPlainFts5)
const rows = Object.entries(ours).map(([name, value]) => [
  name,
  { ours: rounded(value), ...(plain && { 'plain FTS5': rounded(plain[name]), ratio: rounded(value / plain[name]) }) },
])
console.table(Object.fromEntries(rows))
