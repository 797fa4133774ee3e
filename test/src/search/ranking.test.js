// Each stage of search decides one case. Each case is also run without its stage, to show that nothing else decides it.
import { expect, onTestFinished, test } from 'vitest'
import { WEIGHTS } from '../../../src/search/weights.ts'
import { startEmbedder } from '../../support/embedder.js'
import { DAY, scratchMemory, WORKSPACE } from '../../support/memory.js'
import { CASES, NOW } from '../../support/ranking.js'

/** Just under what the weakest stages are worth. */
const CLEAR_LEAD = 1.1
/** Equal entries differ by rounding, and by what is left of `sameDay` after weeks. */
const TIE = 1.001

async function memoryWith({ history, topics }) {
  const embedder = topics && (await startEmbedder({ topics }))
  onTestFinished(() => embedder?.close())
  const memory = await scratchMemory({ embeddings: embedder?.config })
  let lastNote
  for (const [session, { days, lines }] of history.entries()) {
    const said = lines.map((line, at) => ({ ...line, id: `${session}-${at}`, time: NOW - days * DAY + at * 1000 }))
    const { message = [], note = [] } = Object.groupBy(said, ({ role }) => (role === 'note' ? role : 'message'))
    await memory.record({ id: `session-${session}`, workspace: WORKSPACE }, message)
    for (const { text, time, replacing } of note) {
      const replaces = replacing && lastNote.record.id
      lastNote = await memory.remember({ text, time, replaces, workspace: WORKSPACE })
    }
  }
  await memory.idle()
  return memory
}

/** The wanted entry's score over that of its best rival: 0 if it is not found, and infinite if it has no rival. */
async function leadIn(memory, { history, query, recall, among = /./ }) {
  const options = { workspace: WORKSPACE, now: NOW, timeZone: 'UTC' }
  const found = recall ? (await memory.recall(query, options)).items : await memory.search(query, options)
  const hits = found.filter(({ text }) => among.test(text))
  const scores = hits.map(({ why }) => why.score)
  // A block is in order of time, but a search must be in order of merit.
  if (!recall) expect(scores).toEqual(scores.toSorted((a, b) => b - a))

  const { text } = history.flatMap(({ lines }) => lines).find(({ wanted }) => wanted)
  const at = hits.findIndex((hit) => hit.text === text)
  return at < 0 ? 0 : scores[at] / Math.max(0, ...scores.toSpliced(at, 1))
}

/** Until the test ends. */
function override(weights, changes) {
  for (const [name, value] of Object.entries(changes)) {
    // A weight that was renamed would otherwise be set in vain.
    expect(weights).toHaveProperty(name)
    const real = weights[name]
    if (typeof value === 'object') override(real, value)
    else {
      weights[name] = value
      onTestFinished(() => void (weights[name] = real))
    }
  }
}

test.each(CASES.map((one) => [one.stage, one.shows, one]))('%s: %s', async (_stage, _shows, one) => {
  const memory = await memoryWith(one)
  expect(await leadIn(memory, one), 'the lead with the real weights').toBeGreaterThan(CLEAR_LEAD)
  override(WEIGHTS, one.neutral)
  expect(await leadIn(memory, one), 'the lead without the stage').toBeLessThan(TIE)
})
