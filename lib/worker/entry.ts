// The worker thread, which keeps the store's work off the host's.
import { parentPort, workerData } from 'node:worker_threads'
import { codeOf, reasonOf } from '../../src/errors/error.ts'
import { localCall } from './local.ts'
import type { Reply, Request } from './protocol.ts'

const call = localCall(workerData, { warmsUp: true })

async function answer({ id, operation, args }: Request): Promise<Reply> {
  try {
    return { id, result: await call(operation, args) }
  } catch (error) {
    return { id, error: { code: codeOf(error), reason: reasonOf(error) } }
  }
}

parentPort!.on('message', (request: Request) => void answer(request).then((reply) => parentPort!.postMessage(reply)))
