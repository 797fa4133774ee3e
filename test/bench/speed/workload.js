// The projects' sessions in one workspace, a message a minute up to now, repeated until there are enough.
import { readJsonLines } from '../../support/json-lines.js'
import { percentile, timesOf } from '../harness.js'

const MINUTE = 60_000
const ERRORS = 20

const errorOf = (number) => `Error: connect ECONNREFUSED service${number}.internal:5433\n[exit code: 1]`

/** The projects have no exit codes, so some sessions are given a failure and its cure. */
function cure(number) {
  const run = (command, output) =>
    [`bash(${JSON.stringify({ command })})`, output].map((text) => ({ role: 'tool', tool: 'bash', text }))
  return [
    { role: 'user', text: 'Run the tests.' },
    ...run('npm test', errorOf(number)),
    ...run(`docker compose up -d service${number}`, 'Started'),
    ...run('npm test', 'All passed'),
    { role: 'assistant', text: 'The service was not running.' },
  ]
}

const isFailure = ({ role, text }) => role === 'tool' && /\wError: /.test(text)
const asStored = ({ role, text }) =>
  isFailure({ role, text }) ? { role, tool: 'bash', text: `${text}\n[exit code: 1]` } : { role, text }
const spread = (all, count) => Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)])

export function readWorkload(files, size) {
  // Each project is spread over the whole, so that a small store has the same mixture as a large one.
  const real = files
    .flatMap((file) =>
      readJsonLines(file)[0].sessions.map(({ messages }, at, all) => ({ messages, place: at / all.length })),
    )
    .sort((a, b) => a.place - b.place)
    .map(({ messages }) => messages)
  const typed = real.flat().flatMap(({ role, text }) => (role === 'user' ? text : []))
  return {
    *sessions() {
      const start = Date.now() - size * MINUTE
      for (let at = 0, count = 0; count < size; at++) {
        const said = [...real[at % real.length].map(asStored), ...cure(at % ERRORS)].slice(0, size - count)
        yield {
          id: `s${at}`,
          messages: said.map((message) => ({ ...message, id: `m${count}`, time: start + count++ * MINUTE })),
        }
      }
    },
    size,
    questions: spread(
      typed.filter(({ length }) => length >= 20 && length <= 300),
      80,
    ),
    pastes: spread(
      typed.filter(({ length }) => length > 5000),
      5,
    ).map((text) => text.slice(0, 5000)),
    hugeMessage: real
      .flat()
      .map(({ text }) => text)
      .join('\n')
      .slice(0, 1_000_000),
    errors: spread(real.flat().filter(isFailure), 20).map((failure) => asStored(failure).text),
    curedErrors: Array.from({ length: ERRORS }, (_, at) => errorOf(at)),
  }
}

/** One row of the report. */
export async function timed(name, inputs, work) {
  const times = await timesOf(typeof inputs === 'number' ? Array(inputs).keys() : inputs, work)
  return [`${name}, ms p50 / p95`, percentile(times, 0.5), percentile(times, 0.95)]
}
