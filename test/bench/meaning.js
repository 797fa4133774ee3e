// Recall by meaning with a real model: node test/bench/meaning.js URL MODEL
import { PARAPHRASES } from './paraphrases.js'
import { BACKGROUND, SCENARIOS, SMALL_TALK, UNRELATED_TASKS } from '../support/scenarios.js'
import { withMemory, WORKSPACE } from './harness.js'

const [url, model] = process.argv.slice(2)
const others = [...BACKGROUND.flat(), ...SCENARIOS.flatMap(([, turns]) => turns.flatMap(([, ...texts]) => texts))]
const texts = [...new Set([...others, ...PARAPHRASES.map(([, answer]) => answer)])]

async function measure(memory) {
  for (const [at, text] of texts.entries()) {
    await memory.record({ id: `s${at}`, workspace: WORKSPACE }, [
      { id: text, role: 'user', text, time: 1e12 + at * 5e8 },
    ])
  }
  await memory.idle()
  const row = { 'in the top 10': 0, injected: 0, 'probes that drew a block': 0 }
  const recall = (question) => memory.recall(question, { workspace: WORKSPACE })
  for (const [question, answer] of PARAPHRASES) {
    row['in the top 10'] += +(await memory.search(question, { limit: 10 })).some(({ id }) => id === answer)
    row.injected += +(await recall(question)).items.some(({ id }) => id === answer)
  }
  for (const probe of [...SMALL_TALK, ...UNRELATED_TASKS])
    row['probes that drew a block'] += +((await recall(probe)).text !== '')
  return row
}

console.log(
  `${PARAPHRASES.length} questions and ${SMALL_TALK.length + UNRELATED_TASKS.length} probes, among ${texts.length} messages`,
)
console.table({
  words: await withMemory({}, measure),
  meaning: await withMemory({ embeddings: { url, model } }, measure),
})
