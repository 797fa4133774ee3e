// What every command shares: its options, the store, progress, and how a result is printed.
import { readFile } from 'node:fs/promises'
import type { Memory } from '../../src/api/operations.ts'
import { MemoryError, messageOf } from '../../src/errors/error.ts'
import type { GivenConfig } from '../../src/model/config.ts'
import { hasProgress } from '../../src/wording/format.ts'
import { dshHome, resolveConfig, unknownKeysOf } from '../config.ts'
import { Monitor } from '../health.ts'
import { connectMemory } from '../worker/client.ts'
import { localCall } from '../worker/local.ts'
import { memoryOver } from '../worker/proxy.ts'
import { print, printJson, warn } from './print.ts'

const PROGRESS_MS = 1000
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const

export interface GlobalOptions {
  dataDir?: string
  config?: string
  json?: boolean
}

export interface Output {
  json: object
  text: string
  /** The command did its work, but the answer is "no". */
  exitCode?: number
}

export async function readConfig({ dataDir, config: file }: GlobalOptions): Promise<GivenConfig> {
  let fields = {}
  try {
    if (file) fields = JSON.parse(new TextDecoder().decode(await readFile(file)))
  } catch (error) {
    throw new MemoryError('invalid', `--config: ${messageOf(error)}`)
  }
  const config = resolveConfig({ ...fields, ...(dataDir !== undefined && { dataDir }) })
  const unknown = unknownKeysOf({ ...fields })
  if (unknown.length > 0) warn(`--config has unknown keys, which are ignored: ${unknown.join(', ')}`)
  return { ...config, dshHome: dshHome() }
}

/** A quick command is spared the start of a worker. A long one needs that worker's bounds on memory. */
export type Length = 'quick' | 'long'

/** Runs a command on the store. Progress goes to standard error, and only for work that takes a while. */
export async function runOnStore(
  options: GlobalOptions,
  length: Length,
  command: (memory: Memory, monitor: Monitor) => Promise<Output>,
): Promise<void> {
  const config = await readConfig(options)
  const memory = length === 'quick' ? memoryOver(localCall(config)) : connectMemory(config)
  const monitor = new Monitor(memory, config.dataDir)
  const showProgress = async (): Promise<void> => {
    for (const { name, done, total } of (await monitor.health()).jobs)
      console.error(hasProgress({ total }) ? `${name}: ${done} of ${total}` : `${name}…`)
  }
  const progress = setInterval(() => void showProgress(), PROGRESS_MS)
  // Closing makes the work in hand fail, and so clear up after itself.
  let isInterrupted = false
  function interrupt(): void {
    isInterrupted = true
    void memory.close()
  }
  for (const signal of STOP_SIGNALS) process.once(signal, interrupt)
  try {
    const { json, text, exitCode = 0 } = await command(memory, monitor)
    if (options.json) printJson(exitCode === 0, json)
    else print(text)
    process.exitCode = exitCode
  } catch (error) {
    throw isInterrupted
      ? new MemoryError('unavailable', 'Interrupted. Run it again to finish.', { cause: error })
      : error
  } finally {
    clearInterval(progress)
    await memory.close()
  }
}
