// The pinned DSH, and the plugin as users get it: packed, or from a git address.
import { execFileSync, execSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))
const PINNED = join(PROJECT, 'test/support/dsh')

/** Installs DSH once for each lockfile, and returns its node_modules. Two installs at once can fail each other. */
export function installDsh() {
  const folder = join(PROJECT, '.cache/dsh')
  const stamp = join(folder, 'installed')
  const lockfile = readFileSync(join(PINNED, 'pnpm-lock.yaml'), 'utf8')
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockfile) {
    cpSync(PINNED, folder, { recursive: true })
    const { pnpm } = JSON.parse(readFileSync(join(PINNED, 'package.json'), 'utf8')).dependencies
    // pnpm prints its errors to stdout, which a failure's message leaves out.
    execSync(`npx --yes pnpm@${pnpm} install --frozen-lockfile --ignore-scripts --loglevel=error`, {
      cwd: folder,
      stdio: ['ignore', 2, 2],
    })
    writeFileSync(stamp, lockfile)
  }
  return join(folder, 'node_modules')
}

export function packTarball(folder) {
  const [{ filename, files }] = JSON.parse(
    execSync(`npm pack --json --pack-destination "${folder}"`, { cwd: PROJECT, stdio: 'pipe' }),
  )
  return { path: join(folder, filename), files: files.map(({ path }) => path) }
}

/** A repository with the working tree as its one commit. */
export function gitAddress(folder) {
  const repository = join(folder, 'repository.git')
  mkdirSync(repository)
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false']
  const git = (...args) =>
    execFileSync('git', [...identity, '--git-dir', repository, ...args], { cwd: PROJECT, stdio: 'pipe' })
  git('init', '--bare')
  git('--work-tree', PROJECT, 'add', '--all')
  git('--work-tree', PROJECT, 'commit', '--message', 'Snapshot')
  return `git+${pathToFileURL(repository).href}`
}
