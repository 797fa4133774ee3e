import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Memory } from '../../src/api/operations.ts'
import { MemoryError, messageOf } from '../../src/errors/error.ts'
import type { GivenConfig } from '../../src/model/config.ts'
import { Monitor } from '../health.ts'
import { BASE_PATH, NAME } from '../../src/model/product.ts'
import { createListener } from '../routes/app.ts'
import { tokenOf } from '../routes/token.ts'
import { connectMemory } from '../worker/client.ts'
import { playDemo } from './demo.ts'
import { print, printJson } from './print.ts'
import { type GlobalOptions, readConfig, STOP_SIGNALS } from './run.ts'

/** Room for the longest query, spelled in percent signs. */
const HEADER_BYTES = 128 * 1024

export interface Server {
  /** The panel's address, with the token. */
  url: string
  memory: Memory
  close(): Promise<void>
}

/** Serves the panel and the routes on loopback. Port 0 is any free one. */
export async function startServer(config: GivenConfig, port: number): Promise<Server> {
  const token = await tokenOf(config.dataDir)
  const memory = connectMemory(config)
  const listener = createListener({
    config,
    memory,
    monitor: new Monitor(memory, config.dataDir),
    isSignedIn: () => false,
  })
  const server = createServer({ maxHeaderSize: HEADER_BYTES }, listener).listen(port, '127.0.0.1')
  await once(server, 'listening').catch((error) => {
    throw new MemoryError(
      'unavailable',
      `Cannot listen on port ${port}; choose another with --port. ${messageOf(error)}`,
    )
  })
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE_PATH}/?token=${token}`,
    memory,
    async close() {
      server.close().closeAllConnections()
      await memory.close()
    },
  }
}

export async function serve({
  port,
  demo,
  ...options
}: GlobalOptions & { port: number; demo?: boolean }): Promise<void> {
  const scratch = demo ? await mkdtemp(join(tmpdir(), `${NAME}-demo-`)) : undefined
  try {
    const server = await startServer(await readConfig({ ...options, dataDir: scratch ?? options.dataDir }), port)
    const stopped = Promise.race(STOP_SIGNALS.map((signal) => once(process, signal)))
    if (demo) await playDemo(server.memory)
    if (options.json) printJson(true, { url: server.url }, 0)
    else print(`The panel is at ${server.url}`)
    await stopped
    await server.close()
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true })
  }
}
