// The store on the calling thread: the worker's, or that of a quick command.
import { openCore } from '../../src/api/open.ts'
import type { Memory } from '../../src/api/operations.ts'
import type { GivenConfig } from '../../src/model/config.ts'
import { MemoryError } from '../../src/errors/error.ts'
import { EventReader } from '../dsh/events.ts'
import type { Call } from './proxy.ts'

/** After a failure to open, the next call tries again, so the memory recovers when the cause is gone. */
export function localCall(config: GivenConfig, { warmsUp = false } = {}): Call {
  let opening: Promise<Memory> | undefined
  return async (operation, args) => {
    if (operation === 'close')
      return opening?.then(
        (memory) => memory.close(),
        () => {},
      )
    opening ??= openCore(config, { eventReader: (subagent) => new EventReader(subagent), warmsUp }).catch(
      (error: unknown) => {
        opening = undefined
        throw error
      },
    )
    const memory = await opening
    if (!Object.hasOwn(memory, operation)) throw new MemoryError('invalid', `There is no operation ${operation}.`)
    return (memory[operation] as (...args: unknown[]) => unknown)(...args)
  }
}
