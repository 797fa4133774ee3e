// Gives the workspace its facts. A stand-in for the model makes one of each request's opening words.
import { WORKSPACE as workspace } from '../harness.js'

const COUNT = 2000
const KINDS = ['rule', 'decision', 'fix', 'fact', 'fact']

/** One in ten of the rules has a guard. */
export async function* facts(bench) {
  const memory = await bench.open()
  let made = (await memory.factStatus()).facts
  function factOf({ ref, text }) {
    const kind = KINDS[made++ % KINDS.length]
    const commands = made % 50 === 1 ? [`tool${made} run`] : undefined
    return { kind, commands, ref, quote: text.slice(0, 40), statement: `${text.slice(0, 110)} (${made})`, entities: [] }
  }
  function answer({ prompt }) {
    if (made >= COUNT) throw new Error('enough')
    const requests = prompt
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ role, text }) => role === 'user' && text.length > 30)
    const handover = { done: `Worked on: ${requests[0]?.text.slice(0, 200)}`, open: '' }
    return JSON.stringify({ facts: requests.slice(0, COUNT - made).map(factOf), handover })
  }
  const started = performance.now()
  await memory.extractFacts(answer).catch((error) => error.message === 'enough' || Promise.reject(error))
  await memory.idle()
  yield ['learning them, s', (performance.now() - started) / 1000]
  yield ['lines of the page', (await memory.project({ workspace })).lines.length]
  await memory.close()
}
