// The client of an OpenAI-compatible /embeddings endpoint.
import { setTimeout as sleep } from 'node:timers/promises'
import pRetry from 'p-retry'
import { z } from 'zod'
import type { Config } from '../model/config.ts'
import { blamesInput, MemoryError, messageOf } from '../errors/error.ts'
import { type Message, message } from '../errors/message.ts'
import { chunked } from '../model/lists.ts'
import { normalised } from './vectors.ts'

export type Endpoint = NonNullable<Config['embeddings']>

/** The smallest limit among the common providers, which is DashScope's. */
export const BATCH = 10
/** Sent to see whether the endpoint is well, and to have it load its model. */
export const PROBE = 'ready'
/** Long enough for a local server to load its model. */
const TIMEOUT_MS = 60_000
const LONGEST_RETRY_AFTER_MS = 60_000

const replySchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(2).max(16_384) })),
})

export class EndpointError extends MemoryError {
  readonly status: number
  readonly retryAfterMs: number

  constructor({ url }: Endpoint, fault: Message, response?: Response) {
    super('unavailable', message('endpoint', { url, fault }))
    this.status = response?.status ?? 0
    this.retryAfterMs = Math.min(LONGEST_RETRY_AFTER_MS, 1000 * Number(response?.headers.get('retry-after')) || 0)
  }

  /** Whether one of the inputs may be at fault. llama.cpp answers 500 to one that is too long. */
  get mayBeInput(): boolean {
    return blamesInput(this.status) || this.status === 500
  }
}

function headersOf(endpoint: Endpoint): Record<string, string> {
  const headers = { 'content-type': 'application/json' }
  if (!endpoint.apiKeyEnv) return headers
  const key = process.env[endpoint.apiKeyEnv]?.trim() ?? ''
  // Checked here, because fetch would quote an invalid header in its error.
  if (!/^[!-~]+$/.test(key)) throw new EndpointError(endpoint, message('noKey', { variable: endpoint.apiKeyEnv }))
  return { ...headers, authorization: `Bearer ${key}` }
}

/** Unit vectors, in the order of `texts`. A reply's own words never reach an error, since they may quote the key. */
export async function embed(endpoint: Endpoint, texts: string[], signal: AbortSignal): Promise<number[][]> {
  const response = await fetch(`${endpoint.url.replace(/\/+$/, '')}/embeddings`, {
    method: 'POST',
    headers: headersOf(endpoint),
    body: JSON.stringify({ model: endpoint.model, input: texts, encoding_format: 'float' }),
    redirect: 'error',
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch((error: Error) => {
    throw new EndpointError(
      endpoint,
      message('unreachable', { detail: messageOf(error.cause ?? error) || error.message }),
    )
  })
  const json: unknown = await response.json().catch(() => undefined)
  if (!response.ok)
    throw new EndpointError(
      endpoint,
      response.status === 404
        ? message('noSuchRoute', { model: endpoint.model })
        : message('httpStatus', { status: response.status, model: endpoint.model }),
      response,
    )

  const data = replySchema.safeParse(json).data?.data ?? []
  const vectors = texts.map((_, at) => data.find(({ index }, place) => (index ?? place) === at)?.embedding ?? [])
  if (
    data.length !== texts.length ||
    vectors.some((vector) => vector.length !== vectors[0]!.length || !vector.some(Boolean))
  ) {
    throw new EndpointError(endpoint, message('noVectors'))
  }
  return vectors.map(normalised)
}

/** For background work: any number of texts, waiting out rate limits and passing faults. */
export async function embedPatiently(endpoint: Endpoint, texts: string[], signal: AbortSignal): Promise<number[][]> {
  const vectors: number[][] = []
  for (const some of chunked(texts, BATCH)) {
    const batch = await pRetry(() => embed(endpoint, some, signal), {
      signal,
      retries: 3,
      minTimeout: 250,
      async shouldRetry({ error }) {
        if (!(error instanceof EndpointError) || ![408, 429, 502, 503, 504].includes(error.status)) return false
        await sleep(error.retryAfterMs, undefined, { signal })
        return true
      },
    })
    vectors.push(...batch)
  }
  return vectors
}

/** Sends one fixed word. Throws what a user would need to know. */
export async function testEndpoint(endpoint: Endpoint, signal: AbortSignal): Promise<{ dimensions: number }> {
  const [vector] = await embed(endpoint, [PROBE], signal)
  return { dimensions: vector!.length }
}
