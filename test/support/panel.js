import { playDemo } from '../../lib/cli/demo.ts'
import { scratchServer } from './memory.js'
import { openPage } from './page.js'

/** The panel on a scratch store. `prepare` fills that before the page opens. */
export async function openPanel(view, { demo = false, config, prepare, ...options } = {}) {
  const server = await scratchServer(config)
  if (demo) await playDemo(server.memory)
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
