// A scripted stand-in for DeepSeek's chat-completions endpoint, on loopback.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { READING_PROMPT, TIDYING_PROMPT } from '../../src/wording/reading.ts'

export const wireText = ({ content }) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('')

function deltasOf({ text, reasoning, tool, args }, callId) {
  const call = { index: 0, id: callId, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } }
  return [
    { role: 'assistant' },
    reasoning && { reasoning_content: reasoning },
    text && { content: text },
    tool && { tool_calls: [call] },
  ].filter(Boolean)
}

/**
 * A reply is a string, `{ text, reasoning, tool, args, finish, usage }`, a refusal `{ status, text }`, or a function from
 * the request's messages to one of those.
 */
export async function startMockModel() {
  const steps = []
  const script = []
  const readings = []
  let answerReading = '{"facts":[],"repeats":[]}'
  let answerAside = 'Mock summary'
  let calls = 0

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => response.destroy(error))
  })

  async function answer(request, response) {
    const body = await json(request)
    // The host also calls the model for titles and summaries.
    const isStep = body.tools?.length > 0 && !request.headers['x-deepseek-harness-compact']
    const isReading = [READING_PROMPT, TIDYING_PROMPT].some((start) => wireText(body.messages[0]).startsWith(start))
    if (isStep) steps.push({ session: request.headers['x-deepseek-harness-session-id'], ...body })
    if (isReading) readings.push(body)
    let reply = isStep ? (script.shift() ?? 'ok') : isReading ? answerReading : answerAside
    if (typeof reply === 'function') reply = await reply(body.messages)
    if (typeof reply === 'string') reply = { text: reply }
    if (reply.status) return response.writeHead(reply.status).end(JSON.stringify({ error: { message: reply.text } }))

    const send = (data) => response.write(`data: ${JSON.stringify(data)}\n\n`)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const delta of deltasOf(reply, `call_${++calls}`))
      send({ choices: [{ index: 0, delta, finish_reason: null }] })
    send({
      choices: [{ index: 0, delta: {}, finish_reason: reply.finish ?? (reply.tool ? 'tool_calls' : 'stop') }],
      usage: reply.usage ?? { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 },
    })
    response.end('data: [DONE]\n\n')
  }

  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The requests of one session, or of all. */
    steps: (session) => steps.filter((step) => !session || step.session === session),
    script: (...replies) => void script.push(...replies),
    /** The plugin's own requests. */
    readings: () => readings,
    answerReadings: (reply) => void (answerReading = reply),
    /** For titles and summaries. */
    answerAsides: (reply) => void (answerAside = reply),
    close: () => server.close().closeAllConnections(),
  }
}
