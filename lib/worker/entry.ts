// The worker thread: the only place where the store is open.
import { parentPort, workerData } from 'node:worker_threads'
import { MemoryError, reasonOf } from '../../src/errors.ts'
import { openCore } from '../../src/api/open.ts'
import type { Memory } from '../../src/api/operations.ts'
import { EventReader } from '../dsh/events.ts'
import type { Reply, Request } from './protocol.ts'

let opening: Promise<Memory> | undefined

/** After a failure the next request tries again, so the memory recovers when its cause is gone. */
function open(): Promise<Memory> {
  opening ??= openCore(workerData, (subagent) => new EventReader(subagent)).catch((error: unknown) => {
    opening = undefined
    throw error
  })
  return opening
}

async function answer({ id, operation, args }: Request): Promise<Reply> {
  try {
    if (operation === 'close' && !opening) return { id, result: undefined }
    const memory = await open()
    if (!Object.hasOwn(memory, operation)) throw new MemoryError('invalid', `There is no operation ${operation}.`)
    return { id, result: await (memory[operation] as (...args: unknown[]) => unknown)(...args) }
  } catch (error) {
    return { id, error: { code: error instanceof MemoryError ? error.code : 'internal', reason: reasonOf(error) } }
  }
}

parentPort!.on('message', (request: Request) => void answer(request).then((reply) => parentPort!.postMessage(reply)))
