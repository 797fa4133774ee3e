// A stand-in for an OpenAI-compatible embedding endpoint, on loopback.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { CALIBRATION_PAIRS } from '../../src/wording/calibration.ts'
import { seededRandom } from './corpus.js'

const PAIRS = Object.values(CALIBRATION_PAIRS).flat()

function noise(text, size) {
  const random = seededRandom(Array.from(text).reduce((seed, char) => Math.imul(seed, 31) + char.codePointAt(0), 7))
  return Array.from({ length: size }, () => random() - 0.5)
}

/**
 * Texts are close when they are on one of `topics`, or are a calibration pair. `bias` is shared by all vectors, which
 * squeezes the similarities towards 1 as some models do. Assign `state.fault` to answer in its place.
 */
export async function startEmbedder({ topics = [], ...initial } = {}) {
  const state = { size: 128, bias: 0, fault: undefined, ...initial }
  const requests = []

  function vectorOf(text) {
    const topic =
      topics.find((pattern) => pattern.test(text))?.source ??
      PAIRS.find((pair) => pair.includes(text))?.[0] ??
      `${text}.`
    const [own, shared, common] = [text + '!', topic, ''].map((seed) => noise(seed, state.size))
    return own.map((value, at) => 0.8 * value + shared[at] + state.bias * common[at])
  }

  async function answer(request, response) {
    const body = await json(request)
    requests.push({ ...body, path: request.url, authorization: request.headers.authorization })
    if (state.fault?.(response, body)) return
    // The order of results is not promised; `index` is.
    response.end(
      JSON.stringify({ data: body.input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse() }),
    )
  }

  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    state,
    requests,
    config: { url: `http://127.0.0.1:${server.address().port}/v1/`, model: 'stand-in' },
    /** What was sent, but for calibration. */
    sent: () => requests.flatMap(({ input }) => input).filter((text) => !PAIRS.flat().includes(text)),
    close: () => server.close().closeAllConnections(),
  }
}
