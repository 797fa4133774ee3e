import type { ImportReport, Reads, Writes } from '../lib/routes/contract.ts'

export const BASE = '/dsh-memory-band'

/** In base64 this is well within the limit on a request's body. */
const PIECE_BYTES = 1024 * 1024

export type Query = Record<string, string | number | boolean | undefined>

export class ApiError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export const queryString = (query: Query): string =>
  String(new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))))

async function send<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  const response = await fetch(BASE + path, init).catch((error: Error) => {
    throw new ApiError(0, error.message)
  })
  const reply = await response.json().catch(() => ({ error: `HTTP ${response.status}` }))
  if (!reply.ok) throw new ApiError(response.status, reply.error)
  return reply
}

export function get<Path extends keyof Reads>(path: Path, query: Query = {}): Promise<Reads[Path]> {
  return send(`${path}?${queryString({ ...query, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone })}`)
}

export function post<Path extends keyof Writes>(path: Path, body: object = {}): Promise<Writes[Path]> {
  return send(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) })
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '')
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(blob)
  })
}

export async function importFile(file: File): Promise<ImportReport> {
  let upload: string | undefined
  for (let at = 0; upload === undefined || at < file.size; at += PIECE_BYTES) {
    const data = await base64Of(file.slice(at, at + PIECE_BYTES))
    upload = (await post('/upload', { upload, data })).upload
  }
  return (await post('/import', { upload })).report
}
