import type { ErrorCode } from '../../src/errors.ts'
import type { Memory } from '../../src/api/operations.ts'
import type { Message } from '../../src/messages/message.ts'

export interface Request {
  id: number
  operation: keyof Memory
  args: unknown[]
}

export type Reply = { id: number } & ({ result: unknown } | { error: { code: ErrorCode; reason: Message } })
