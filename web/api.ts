import { hc, type InferRequestType, type InferResponseType } from 'hono/client'
import type { Message } from '../lib/memory.ts'
import type { Api } from '../lib/routes/app.ts'
import type { ImportReport } from '../src/api/results.ts'
import { BASE_PATH, UPLOAD_TYPE } from '../src/model/product.ts'
import { machineZone } from '../src/model/time.ts'

export type Query = Record<string, string | number | boolean | undefined>

export class ApiError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number
  readonly reason: Message

  constructor(status: number, reason: Message) {
    super(reason.code)
    this.status = status
    this.reason = reason
  }

  /** The server did not answer, or did not let us in. */
  get isCutOff(): boolean {
    return this.status === 0 || this.status === 401
  }

  get isServersFault(): boolean {
    return this.status >= 500
  }

  /** Whether the same request may yet succeed. */
  get mayPass(): boolean {
    return this.isCutOff || this.isServersFault
  }
}

export const reasonOf = (error: unknown): Message =>
  error instanceof ApiError ? error.reason : { code: 'unexpected', values: { text: String(error) } }

export const TIME_ZONE = machineZone()

const searchParams = (query: object): URLSearchParams =>
  new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])))

export const queryString = (query: object): string => String(searchParams(query))

/** The routes, typed by the server's own declarations. */
export const api = hc<Api>(BASE_PATH, {
  buildSearchParams: (query) => searchParams({ ...query, timeZone: TIME_ZONE }),
})

type Method = (request: never) => Promise<Pick<Response, 'status' | 'json'>>

export interface Readable {
  $get: Method
  $path(): string
}

export type ReplyOf<Call> = InferResponseType<Call>
export type QueryOf<Route extends Readable> =
  InferRequestType<Route['$get']> extends { query: infer Fields } ? Fields & object : never
export type BodyOf<Call> = InferRequestType<Call> extends { json: infer Fields } ? Fields : object

async function replyTo<Reply>(request: ReturnType<Method>): Promise<Reply> {
  const response = await request.catch(() => undefined)
  const reply = await response?.json().catch(() => undefined)
  if (response?.status === 431) throw new ApiError(431, { code: 'longAddress' })
  // While the plugin is not loaded, DSH answers with its own page.
  if (!response || !reply) throw new ApiError(0, { code: 'offline' })
  if (!reply.ok) throw new ApiError(response.status, reply.reason ?? { code: 'text', values: { text: reply.error } })
  return reply
}

export const get = <Route extends Readable>(route: Route, query?: QueryOf<Route>): Promise<ReplyOf<Route['$get']>> =>
  replyTo(route.$get({ query: query ?? {} } as never))

export const post = <Call extends Method>(route: { $post: Call }, json: BodyOf<Call>): Promise<ReplyOf<Call>> =>
  replyTo(route.$post({ json } as never))

export async function importFile(file: File, isOwn: boolean): Promise<ImportReport> {
  const options = { init: { body: file }, headers: { 'content-type': UPLOAD_TYPE } }
  return (await replyTo<ReplyOf<typeof api.import.$post>>(api.import.$post({ query: { anothers: !isOwn } }, options)))
    .report
}
