// Runs a command under Node 22.14 or later: this one if it will do, or else conda-forge's.
import { spawn, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const isWindows = process.platform === 'win32'

function folderOfNewNode() {
  // SQLite's binding needs Node-API 10.
  if (Number(process.versions.napi) >= 10) return dirname(process.execPath)

  const prefix = fileURLToPath(new URL('../.cache/node', import.meta.url))
  const node = isWindows ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node')
  if (!existsSync(node)) {
    const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=24']
    spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] })
  }
  if (existsSync(node)) return dirname(node)
  console.error(`This needs Node 22.14 or later and found ${process.version}: install it from https://nodejs.org.`)
  process.exit(1)
}

const [command, ...args] = process.argv.slice(2)
process.env.PATH = folderOfNewNode() + delimiter + process.env.PATH
// On Windows the tools in node_modules/.bin are .cmd files, which only a shell runs.
const child = spawn(command, args, { stdio: 'inherit', shell: isWindows && command !== 'node' })
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal))
child.on('exit', (code) => process.exit(code ?? 1))
