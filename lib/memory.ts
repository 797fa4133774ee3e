// The library: `import { openMemory } from 'dsh-memory-band/memory'`.
import type { ConfigInput } from '../src/config.ts'
import type { Memory } from '../src/api/operations.ts'
import { resolveConfig } from './config.ts'
import { connectMemory } from './worker/client.ts'

export type { ConfigInput } from '../src/config.ts'
export { type ErrorCode, MemoryError } from '../src/errors.ts'
export type { Ask, Extracted } from '../src/extract-facts.ts'
export type { Message } from '../src/messages/message.ts'
export type * from '../src/model.ts'
export type { Memory } from '../src/api/operations.ts'
export type { CompactionInput, MessageInput, SessionInput, TurnInput, TurnReport } from '../src/inputs.ts'
export type * from '../src/views.ts'

/** Opens the store in a worker thread. Throws a `MemoryError` if the config is invalid or the store cannot be used. */
export async function openMemory(config: ConfigInput = {}): Promise<Memory> {
  const memory = connectMemory(resolveConfig(config))
  try {
    await memory.config()
    return memory
  } catch (error) {
    await memory.close()
    throw error
  }
}
