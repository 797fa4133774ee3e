// Fits the gate and the ranking of sentences, and writes `src/search/fitted.ts`. `docs/benchmarks.md` has the data's form.
//   node scripts/fit.js CHAT_FOLDER DECISIONS_FILE PROJECT_FILE...
import { writeFileSync } from 'node:fs'
import { format, resolveConfig } from 'prettier'
import { chatExamples, decisionExamples, newStoreExamples, projectExamples } from './fit-examples.js'
import { fitGate, fitSentences, GATES, SENTENCES } from './fit-models.js'

const [chats, decisions, ...projects] = process.argv.slice(2)
if (projects.length === 0) throw new Error('Usage: node scripts/fit.js CHAT_FOLDER DECISIONS_FILE PROJECT_FILE...')

const examples = [
  ...(await chatExamples(chats)),
  ...(await newStoreExamples()),
  ...(await projectExamples(projects)),
  ...(await decisionExamples(decisions)),
]
const fitEach = (models, fit) =>
  Object.fromEntries(Object.entries(models).map(([need, model]) => [need, fit(model, examples)]))
const fitted = { gate: fitEach(GATES, fitGate), sentences: fitEach(SENTENCES, fitSentences) }

const filepath = `${import.meta.dirname}/../src/search/fitted.ts`
const rounded = JSON.stringify(fitted, (_, value) => (typeof value === 'number' ? +value.toFixed(2) : value), 2)
const source = `// Written by scripts/fit.js. Each number is what a unit of its signal adds to the log odds.
import type { SentenceSignal } from './sentences.ts'
import type { Need } from './gate.ts'
import type { TurnSignal } from './signals.ts'

export const FITTED: {
  gate: Record<Need, Partial<Record<TurnSignal, number>>>
  sentences: Record<Need, Partial<Record<SentenceSignal, number>>>
} = ${rounded}`
writeFileSync(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }))
