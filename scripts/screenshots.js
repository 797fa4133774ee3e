// Redraws the pictures in assets/ from the demo. Needs Chromium and a CJK font.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { launchBrowser } from '../test/support/browser.js'

const VIEWS = {
  en: {
    project: 'project?workspace=/demo/harbor-shop',
    memories: 'memories?q=pool size',
    turns: 'turns',
    try: 'try?q=What did we settle on for webhook retries?',
  },
  zh: {
    project: 'project?workspace=/demo/配送调度',
    memories: 'memories?q=地图服务商',
    turns: 'turns?workspace=/demo/配送调度',
    try: 'try?workspace=/demo/配送调度&q=配送超时多久会告警？',
  },
}
const ICON = readFileSync('assets/icon.svg', 'utf8')
const BANNER = `
  <div style="display: flex; align-items: center; gap: 44px; height: 320px; padding: 0 90px; background: #0d2a29; color: #e4e8e6">
    <div style="width: 150px; flex: none">${ICON}</div>
    <div style="font: 25px/1.55 system-ui">
      <b style="font-size: 54px">dsh-memory-band</b><br />
      Long-term memory for DeepSeek Harness, so that you need not say things twice.<br />
      <span style="color: #8fcfc8">DeepSeek Harness 的长期记忆：同一件事，不必说两遍。</span>
    </div>
  </div>`

const server = spawn(process.execPath, ['dist/bin.js', 'serve', '--demo', '--json'], {
  stdio: ['ignore', 'pipe', 'inherit'],
})
try {
  const { url } = JSON.parse(await once(server.stdout, 'data'))
  const browser = await launchBrowser()
  for (const [locale, views] of Object.entries(VIEWS)) {
    for (const [name, route] of Object.entries(views)) {
      const page = await browser.newPage({
        locale,
        colorScheme: name === 'try' ? 'dark' : 'light',
        viewport: { width: 1200, height: 760 },
      })
      await page.goto(`${url}#/${route}`, { waitUntil: 'networkidle' })
      if (name === 'memories') await page.locator('.entry a:has(.warning)').first().click()
      await page.mouse.move(0, 0)
      // A line shows its buttons when it is pointed at.
      if (name === 'project') await page.mouse.move(600, 578)
      await page.waitForTimeout(500)
      await page.screenshot({ path: `assets/screenshots/${name}-${locale}.png` })
    }
  }
  for (const [name, content, width, height] of [
    ['icon', ICON, 256, 256],
    ['banner', BANNER, 1280, 320],
  ]) {
    const page = await browser.newPage({ viewport: { width, height } })
    await page.setContent(`<body style="margin: 0">${content}</body>`)
    await page.screenshot({ path: `assets/${name}.png`, omitBackground: true })
  }
  await browser.close()
} finally {
  server.kill()
}
