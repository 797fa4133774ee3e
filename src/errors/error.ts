import { type Message, message, ofField, say } from './message.ts'

export type ErrorCode =
  /** The caller's input is wrong; nothing was changed. */
  | 'invalid'
  | 'not_found'
  | 'too_large'
  /** The caller may not do this. */
  | 'refused'
  /** Another process holds the write lock. */
  | 'busy'
  /** The store cannot be used for now: full, read-only, corrupt, too new, or its worker is down. */
  | 'unavailable'
  | 'internal'

export class MemoryError extends Error {
  override readonly name = 'MemoryError'
  readonly code: ErrorCode
  /** What `message` says in English, for saying in another language. */
  readonly reason: Message

  /** A string is for what only a model or a programmer reads. */
  constructor(code: ErrorCode, reason: Message | string, options?: ErrorOptions) {
    super(typeof reason === 'string' ? reason : say(reason), options)
    this.code = code
    this.reason = typeof reason === 'string' ? message('text', { text: reason }) : reason
  }
}

export const invalid = (reason: Message, cause?: unknown): MemoryError => new MemoryError('invalid', reason, { cause })

export const reasonOf = (error: unknown): Message =>
  error instanceof MemoryError ? error.reason : message('unexpected', { text: messageOf(error) })

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export const codeOf = (error: unknown): ErrorCode => (error instanceof MemoryError ? error.code : 'internal')

/** Whether the store cannot be used for now, so that the same call may work later. */
export const isOutOfReach = (error: unknown): boolean => ['busy', 'unavailable'].includes(codeOf(error))

export const noSuchId = (id: string, field = 'id'): MemoryError =>
  new MemoryError('not_found', ofField(field, message('noSuchId', { id })))

/** Whether a provider's HTTP status puts the fault in what it was sent. */
export const blamesInput = (status: number): boolean => [400, 413, 422].includes(status)
