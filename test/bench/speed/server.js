// The routes and the panel, served by a process of their own so that its memory is the product's alone.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text as readAll } from 'node:stream/consumers'
import { apiAt } from '../../support/api.js'
import { launchBrowser } from '../../support/browser.js'
import { WORKSPACE as workspace } from '../harness.js'
import { peakIn, REPORT_PEAK } from './cli.js'
import { timed } from './workload.js'

const VIEWS = [
  `project?workspace=${workspace}`,
  'sessions',
  'memories',
  'memories?q=test',
  'memories?role=note',
  'turns',
  'try?q=Why does the test fail?',
  'data',
  'settings',
]

export async function* server({ bin, dataDir, questions }) {
  const child = spawn(process.execPath, ['--import', REPORT_PEAK, bin, 'serve', '--json', '--data-dir', dataDir])
  const { url } = JSON.parse(await once(child.stdout, 'data'))
  const output = readAll(child.stdout)
  const browser = await launchBrowser()
  try {
    const { get, post } = apiAt(url)
    yield timed('/block', questions, (q) => get('/block', { q, workspace }))
    yield timed('/search', questions, (q) => get('/search', { q }))
    for (const path of ['/health', '/stats', '/recent', '/block', '/project', '/facts'])
      yield timed(`${path} alone`, 10, () => get(path, { workspace }))
    const { lines = [] } = await get('/project', { workspace })
    const facts = lines.filter(({ fact }) => fact).slice(10, 20)
    for (const path of ['/project/keep', '/project/undo']) yield timed(path, facts, ({ id }) => post(path, { id }))
    const page = await browser.newPage()
    for (const view of VIEWS) {
      yield timed(`panel ${view}`, 3, async () => {
        await page.goto('about:blank')
        await page.goto(`${url}#/${view}`)
        await page.waitForFunction(() => document.querySelector('.card') && !document.querySelector('[aria-busy=true]'))
      })
    }
  } finally {
    await browser.close()
    child.kill()
  }
  yield ['peak memory, MB', peakIn(await output)]
}
