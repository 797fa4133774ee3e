// What extracted facts add, with any OpenAI-compatible endpoint: node test/bench/facts.js URL MODEL PROJECT_FILE...
// The key, if one is needed, is read from FACTS_API_KEY. It spends some 1,000 tokens for each of the user's turns.
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { quotesOneOf, shinglesOf } from '../support/quotes.js'
import { withMemory, WORKSPACE } from './harness.js'

const [url, model, ...files] = process.argv.slice(2)
if (files.length === 0) throw new Error('Usage: node test/bench/facts.js URL MODEL PROJECT_FILE...')

async function ask({ system, prompt }) {
  const messages = [
    { role: 'system', content: system },
    { role: 'user', content: prompt },
  ]
  const response = await fetch(`${url}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${process.env.FACTS_API_KEY ?? ''}` },
    body: JSON.stringify({ model, messages }),
  })
  if (!response.ok) throw new Error(`${url} answered ${response.status}`)
  return (await response.json()).choices[0].message.content
}

/** Goes on after an answer that cannot be read, which is counted. */
const extract = (memory) =>
  memory.extractFacts(ask).catch((error) => (error.code === 'invalid' ? extract(memory) : Promise.reject(error)))

async function play(memory, { sessions, needs }, afterSession) {
  const row = { needs: needs.length, met: 0, 'tokens injected': 0 }
  for (const { id, messages } of sessions) {
    const session = { id, workspace: WORKSPACE }
    let [shown, previous] = ['', undefined]
    for (const [at, message] of messages.entries()) {
      if (message.role === 'user') {
        const context = { messageIds: messages.slice(0, at).map((earlier) => earlier.id), shown }
        const blocks = await memory.prepareTurn({
          session,
          question: message.text,
          previous,
          context,
          now: message.time,
        })
        shown += blocks.map(({ text }) => `${text}\n`).join('')
        previous = message.text
        row['tokens injected'] += blocks.reduce((sum, { tokens }) => sum + tokens, 0)
        const isMet = ({ evidence }) => shown.split('\n').map(shinglesOf).some(quotesOneOf(evidence))
        row.met += needs.filter(({ turn }) => turn === message.id).filter(isMet).length
      }
      await memory.record(session, [message])
    }
    await afterSession?.(memory)
  }
  const { facts, rejected, tokensInAll } = await memory.factStatus()
  return { ...row, facts, rejected, 'tokens spent': tokensInAll }
}

const rows = {}
for (const file of files) {
  const project = JSON.parse(gunzipSync(readFileSync(file)).toString())
  rows[project.id] = await withMemory({}, (memory) => play(memory, project))
  rows[`${project.id}, with facts`] = await withMemory({ factTokensPerDay: 1e9 }, (memory) =>
    play(memory, project, extract),
  )
}
console.table(rows)
