// Time and memory of bulk work, at a usual size and at ten times that: node test/bench/sizes.js
import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { fill } from '../support/corpus.js'
import { rounded, withMemory, WORKSPACE } from './harness.js'

const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.log('peak', process.resourceUsage().maxRSS))`

/** Each command has a process of its own, so that the peak is its own. */
function cost(dataDir, ...args) {
  const started = performance.now()
  const options = { encoding: 'utf8', stdio: 'pipe' }
  const output = execFileSync(
    process.execPath,
    ['--import', REPORT_PEAK, 'dist/bin.js', '--data-dir', dataDir, ...args],
    options,
  )
  return `${rounded((performance.now() - started) / 1000)} s, ${Math.round(/peak (\d+)/.exec(output)[1] / 1024)} MB`
}

const rows = {}
for (const messages of [10_000, 100_000]) {
  rows[messages] = await withMemory({}, async (memory, dataDir) => {
    await fill(memory, messages, WORKSPACE)
    await memory.idle()
    const [file, restored] = [join(dataDir, 'backup.gz'), join(dataDir, 'restored')]
    return {
      export: cost(dataDir, 'export', file),
      'backup, MB': rounded(statSync(file).size / 1e6),
      import: cost(restored, 'import', file),
      rebuild: cost(restored, 'rebuild'),
      'forget one': cost(restored, 'forget', 'message-1-0-0', '--yes'),
      'forget all': cost(restored, 'forget', '--workspace', WORKSPACE, '--yes'),
    }
  })
}
console.table(rows)
