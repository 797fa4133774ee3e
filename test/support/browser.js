import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe', 'msedge.exe']

const executablePath =
  process.env.CHROMIUM_PATH ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync)

/** Why there is no browser to run, if there is none. */
export const missingBrowser = executablePath ? undefined : 'no Chromium is on PATH; install it or set CHROMIUM_PATH'

/** The first two cost most of a second for each window. The flag replaces Playwright's own, so the rest are from that. */
const DISABLED_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'DestroyProfileOnBrowserClose',
  'PaintHolding',
  'HttpsUpgrades',
  'MediaRouter',
  'DialMediaRouteProvider',
  'OptimizationHints',
  'Translate',
]

export function launchBrowser() {
  if (missingBrowser) throw new Error(missingBrowser)
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', `--disable-features=${DISABLED_FEATURES.join()}`],
  })
}
