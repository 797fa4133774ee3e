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

export function launchBrowser() {
  if (missingBrowser) throw new Error(missingBrowser)
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
}
