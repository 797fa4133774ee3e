import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { playDemo } from '../../lib/cli/demo.ts'
import { openMemory } from '../../lib/memory.ts'
import { scratchDir, scratchServer } from './memory.js'
import { openPage } from './page.js'

/** It takes a second to play, so it is played once for a file's tests, and copied. */
let demoStore
afterAll(async () => demoStore && rmSync(await demoStore, { recursive: true }))

async function makeDemoStore() {
  const dataDir = mkdtempSync(join(tmpdir(), 'memory-demo-'))
  const memory = await openMemory({ dataDir })
  await playDemo(memory)
  await memory.close()
  return dataDir
}

/** The panel on a scratch store. `prepare` fills that before the page opens. */
export async function openPanel(view, { demo = false, config, prepare, ...options } = {}) {
  const dataDir = config?.dataDir ?? scratchDir()
  if (demo) cpSync(await (demoStore ??= makeDemoStore()), dataDir, { recursive: true })
  const server = await scratchServer({ ...config, dataDir })
  await prepare?.(server.memory)
  const page = await openPage(`${server.url}#/${view}`, options)
  return {
    ...server,
    page,
    button: (name, within = page) => within.getByRole('button', { name, exact: typeof name === 'string' }),
    shows: (text, within = page) => within.getByText(text).filter({ visible: true }).first().waitFor(),
    rows: () => page.getByRole('region', { name: 'Memories' }).locator('.entry .text').allTextContents(),
    go: (to) => page.evaluate((hash) => void (location.hash = hash), `#/${to}`),
    card: (title) => page.locator('.card').filter({ has: page.getByRole('heading', { name: title, exact: true }) }),
  }
}
