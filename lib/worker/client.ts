import { Worker } from 'node:worker_threads'
import type { Memory } from '../../src/api/operations.ts'
import type { MessageInput } from '../../src/api/inputs.ts'
import { invalid, MemoryError, messageOf } from '../../src/errors/error.ts'
import { type Message, message } from '../../src/errors/message.ts'
import type { GivenConfig } from '../../src/model/config.ts'
import { MASKED_CHARS } from '../../src/model/limits.ts'
import { inBatches } from '../../src/runtime/batches.ts'
import { oldNodeAdvice } from '../node-version.ts'
import { builtFile } from '../package.ts'
import type { Reply, Request } from './protocol.ts'
import { type Call, memoryOver } from './proxy.ts'

/** Past this the worker dies and is restarted, instead of taking the host's memory with it. */
const HEAP_LIMITS = { maxOldGenerationSizeMb: 768, maxYoungGenerationSizeMb: 16 }

/** Calls into one worker, which is started on demand and again after a crash. */
class Connection {
  readonly #config: GivenConfig
  readonly #pending = new Map<number, PromiseWithResolvers<unknown>>()
  #worker: Worker | undefined
  #closing: Promise<void> | undefined
  #nextId = 0

  constructor(config: GivenConfig) {
    this.#config = config
  }

  call: Call = async (operation, args) => {
    if (operation === 'close') return (this.#closing ??= this.#close())
    const refusal = this.#closing ? message('closed') : oldNodeAdvice()
    if (refusal) throw new MemoryError('unavailable', refusal)
    return this.#send(operation, args)
  }

  #send(operation: Request['operation'], args: unknown[]): Promise<unknown> {
    const worker = (this.#worker ??= this.#start())
    const id = this.#nextId++
    worker.postMessage({ id, operation, args } satisfies Request)
    worker.ref()
    const pending = Promise.withResolvers<unknown>()
    this.#pending.set(id, pending)
    return pending.promise
  }

  #start(): Worker {
    const worker = new Worker(builtFile('worker.js'), {
      workerData: this.#config,
      execArgv: [],
      resourceLimits: HEAP_LIMITS,
    })
    let cause = 'it was stopped'
    worker.on('message', (reply: Reply) => {
      const pending = this.#pending.get(reply.id)
      this.#pending.delete(reply.id)
      // An idle memory does not keep its process alive.
      if (this.#pending.size === 0) worker.unref()
      if ('error' in reply) pending?.reject(new MemoryError(reply.error.code, reply.error.reason))
      else pending?.resolve(reply.result)
    })
    worker.on('error', (error) => (cause = messageOf(error)))
    worker.on('exit', () => {
      this.#worker = undefined
      for (const { reject } of this.#pending.values())
        reject(new MemoryError('unavailable', message('workerExited', { detail: cause })))
      this.#pending.clear()
    })
    return worker
  }

  async #close(): Promise<void> {
    const worker = this.#worker
    if (!worker) return
    // A store that never opened has nothing to close.
    await this.#send('close', []).catch(() => {})
    worker.ref()
    await worker.terminate()
  }
}

/** Copying to the worker blocks this thread, so a bulk write goes over in pieces and no text is longer than is kept. */
async function recordInPieces(call: Call, [session, messages]: unknown[]): Promise<unknown> {
  if (!Array.isArray(messages) || messages.length === 0) return call('record', [session, messages])
  const clipped = (messages as MessageInput[]).map((given) =>
    given?.text?.length > MASKED_CHARS ? { ...given, text: given.text.slice(0, MASKED_CHARS) } : given,
  )
  let stored = 0
  let sent = 0
  for await (const batch of inBatches(clipped, (given) => given?.text?.length ?? 0)) {
    const outcome = await call('record', [session, batch]).catch((error: MemoryError) => {
      throw sent > 0 && error.code === 'invalid'
        ? invalid(message('afterTaken', { count: sent, fault: error.reason }))
        : error
    })
    stored += (outcome as { stored: number }).stored
    sent += batch.length
  }
  return { stored }
}

/** Returns at once; a store that cannot be opened fails each call until it can. */
export function connectMemory(config: GivenConfig): Memory {
  const { call } = new Connection(config)
  return memoryOver((operation, args) => (operation === 'record' ? recordInPieces(call, args) : call(operation, args)))
}

/** A memory that refuses everything, for the given reason. */
export const pausedMemory = (reason: Message): Memory =>
  memoryOver(async (operation) => {
    if (operation !== 'close') throw new MemoryError('unavailable', reason)
  })
