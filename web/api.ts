import { hc, type InferRequestType, type InferResponseType } from 'hono/client'
import type { ImportReport } from '../lib/memory.ts'
import type { Api } from '../lib/routes/app.ts'

export const BASE = '/dsh-memory-band'

export type Query = Record<string, string | number | boolean | undefined>

export class ApiError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

const searchParams = (query: object): URLSearchParams =>
  new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])))

export const queryString = (query: object): string => String(searchParams(query))

/** The routes, typed by the server's own declarations. */
export const api = hc<Api>(BASE, {
  buildSearchParams: (query) => searchParams({ ...query, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone }),
})

type Method = (request: never) => Promise<Pick<Response, 'status' | 'json'>>

export interface Readable {
  $get: Method
  $path(): string
}

export type ReplyOf<Call> = InferResponseType<Call>
export type QueryOf<Route extends Readable> =
  InferRequestType<Route['$get']> extends { query: infer Fields } ? Fields & object : never
type BodyOf<Call> = InferRequestType<Call> extends { json: infer Fields } ? Fields : object

async function replyTo<Reply>(request: ReturnType<Method>): Promise<Reply> {
  const response = await request.catch((error: Error) => {
    throw new ApiError(0, error.message)
  })
  const reply = await response.json().catch(() => ({ error: `HTTP ${response.status}` }))
  if (!reply.ok) throw new ApiError(response.status, reply.error)
  return reply
}

export const get = <Route extends Readable>(route: Route, query?: QueryOf<Route>): Promise<ReplyOf<Route['$get']>> =>
  replyTo(route.$get({ query: query ?? {} } as never))

export const post = <Call extends Method>(route: { $post: Call }, json: BodyOf<Call>): Promise<ReplyOf<Call>> =>
  replyTo(route.$post({ json } as never))

export async function importFile(file: File): Promise<ImportReport> {
  const options = { init: { body: file }, headers: { 'content-type': 'application/octet-stream' } }
  return (await replyTo<ReplyOf<typeof api.import.$post>>(api.import.$post({}, options))).report
}
