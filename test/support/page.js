import { afterAll, expect, onTestFinished, test as plainTest } from 'vitest'
import { launchBrowser, missingBrowser } from './browser.js'

let launching
afterAll(async () => (await launching)?.close())

/** A test that needs Chromium: skipped, with the reason, where there is none; but under CI that is a failure. */
export const test = (name, run) =>
  plainTest(name, (context) => {
    if (missingBrowser && !process.env.CI) context.skip(missingBrowser)
    return run()
  })

/** Opens a page whose console must stay free of errors, but for those that `tolerated` matches. */
export async function openPage(url, { tolerated = /$^/, ...options } = {}) {
  const browser = await (launching ??= launchBrowser())
  const context = await browser.newContext({
    locale: 'en-US',
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  })
  const page = await context.newPage()
  const errors = []
  page.setDefaultTimeout(30_000)
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  page.on('pageerror', (error) => errors.push(error.message))
  page.on(
    'request',
    (request) => new URL(request.url()).origin !== new URL(url).origin && errors.push(`left for ${request.url()}`),
  )
  onTestFinished(async () => {
    const seen = errors.filter((text) => !tolerated.test(text))
    await context.close()
    expect(seen).toEqual([])
  })
  await page.goto(url)
  return page
}

/** Serious and critical accessibility faults, and sideways scrolling. */
export async function faultsOf(page) {
  const { default: axe } = await import('axe-core')
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source)
  return page.evaluate(async () => {
    const { violations } = await globalThis.axe.run()
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
    const overflows = document.documentElement.scrollWidth > innerWidth
    return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(overflows ? ['scrolls sideways'] : [])]
  })
}
