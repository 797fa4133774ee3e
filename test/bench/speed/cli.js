import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { WORKSPACE } from '../harness.js'
import { timed } from './workload.js'

/** Linux only. `maxRSS` would start from this process's own size. */
export const REPORT_PEAK = `data:text/javascript,import fs from 'node:fs'; process.on('exit', () => console.log(fs.readFileSync('/proc/self/status', 'utf8')))`

export const peakIn = (output) => [...output.matchAll(/VmHWM:\s*(\d+)/g)].at(-1)[1] / 1024

const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity })

export async function* cli({ bin, dataDir, questions }) {
  const run = (...args) => node(bin, '--data-dir', dataDir, ...args)
  const some = questions.slice(0, 20)
  yield timed('an empty Node process', 20, () => node('--eval', ''))
  yield timed('search', some, (text) => run('search', '--', text))
  yield timed('block', some, (text) => run('block', '--workspace', WORKSPACE, '--', text))
  yield timed('add', 5, (at) => run('add', `Bench number ${at} is red.`, '--workspace', '/writes'))
  yield timed('brief', 5, () => run('brief', '--workspace', WORKSPACE))
  yield timed('status', 5, () => run('status'))
}

export function* bulk({ bin, dataDir, folder }) {
  const [file, restored] = [join(folder('backup'), 'memory.backup.gz'), folder('restored')]
  for (const [store, ...args] of [
    [dataDir, 'export', file],
    [restored, 'import', file],
    [restored, 'rebuild'],
    [restored, 'forget', '--workspace', WORKSPACE, '--yes'],
  ]) {
    const started = performance.now()
    const output = node('--import', REPORT_PEAK, bin, '--data-dir', store, ...args)
    yield [`${args[0]} of all, s / peak MB`, (performance.now() - started) / 1000, peakIn(output)]
  }
}
