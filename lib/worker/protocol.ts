import type { ErrorCode } from '../../src/errors/error.ts'
import type { Memory } from '../../src/api/operations.ts'
import type { Message } from '../../src/errors/message.ts'

export interface Request {
  id: number
  operation: keyof Memory
  args: unknown[]
}

export type Reply = { id: number } & ({ result: unknown } | { error: { code: ErrorCode; reason: Message } })
