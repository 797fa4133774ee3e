// The built command, with a home and a temporary folder of its own, so that no default leads to a real store.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'
import { scratchDir } from './memory.js'

const BIN = fileURLToPath(new URL('../../dist/bin.js', import.meta.url))

export function scratchCli(variables) {
  const [home, temp, cwd] = [scratchDir(), scratchDir(), scratchDir()]
  const env = {
    ...process.env,
    DSH_HOME: home,
    DSH_MEMORY_BAND_DIR: '',
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    ...variables,
  }
  return {
    home,
    temp,
    cwd,
    run: (...args) => spawnSync(process.execPath, [BIN, ...args], { cwd, env, encoding: 'utf8' }),
    start: (...args) => {
      const child = spawn(process.execPath, [BIN, ...args], { cwd, env })
      const closed = once(child, 'close')
      const stop = (signal) => (child.kill(signal), closed)
      onTestFinished(() => stop('SIGKILL'))
      return { stdout: child.stdout, closed, stop }
    },
  }
}
