import { reasonOf } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import type { GivenConfig } from '../model/config.ts'
import { explain } from '../store/db.ts'
import { afterWrite, applySettings, type Core, type Shell, startCore, stopCore } from './core.ts'
import { type Ask, extractFacts } from './extract-facts.ts'
import type { Operation } from './operation.ts'
import { type Memory, OPERATIONS } from './operations.ts'

/** The memory itself, on the calling thread. The plugin, the server and the library reach it through the worker. */
export async function openCore(config: GivenConfig, shell: Shell): Promise<Memory> {
  let core = await startCore(config, shell)
  let reopening: Promise<void> | undefined
  let closing: Promise<void> | undefined

  /** The store's file is gone or is another, so whatever the old connection wrote would be lost. */
  async function reopen(): Promise<void> {
    const old = core
    try {
      await stopCore(old)
      core = await startCore(config, shell, old.masker)
      core.background.problems.notePassed('store', message('reopened', { file: old.db.file }))
    } finally {
      reopening = undefined
    }
  }

  async function call({ effect, run }: Operation<unknown>, args: unknown[]): Promise<unknown> {
    if (!closing && (reopening || core.background.signal.aborted || core.db.isDetached)) await (reopening ??= reopen())
    const used: Core = core
    try {
      applySettings(used)
      if (effect === 'read') used.indexer.catchUp()
      return await run(used, args)
    } catch (error) {
      const explained = explain(error, used.db.file)
      // Only some operations meet the damaged part, so no success clears it.
      if (reasonOf(explained).code === 'damaged')
        used.background.problems.report('store', reasonOf(explained), 'damaged')
      throw explained
    } finally {
      if (effect === 'write') afterWrite(used)
    }
  }

  const methods = Object.entries(OPERATIONS).map(([name, operation]) => [
    name,
    (...args: unknown[]) => call(operation, args),
  ])
  const memory: Memory = {
    ...Object.fromEntries(methods),
    extractFacts: (ask: Ask) => extractFacts(memory, ask),
    close: () => (closing ??= stopCore(core)),
  }
  return memory
}
