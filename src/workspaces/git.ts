// What only git itself can say of a repository. Where git is missing, or refuses, nothing is known.
import { execFile, spawnSync } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { hashOf } from '../store/ids.ts'
import { repositoryNameOf } from '../text/paths.ts'
import { gitDirAt } from './checkout.ts'

/** A look-up is waited for even past a turn's deadline, since without it a project would be stored apart for good. */
const WAIT_MS = { lookUp: 15_000, walk: 150, longWalk: 300_000 }
const FIRST_COMMIT = ['rev-list', '--first-parent', '--max-parents=0', 'HEAD']

/** Not from the project's folder, where Windows would look for git first; and no variable may point it elsewhere. */
const optionsOf = (timeout: number) => ({
  timeout,
  cwd: homedir(),
  env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG|EXEC)/i.test(name))),
  encoding: 'utf8' as const,
  windowsHide: true,
})

export const remoteHashOf = (address: string): string => hashOf(repositoryNameOf(address))

const known = new Map<string, Repository>()

/** It remembers git's answers, until the repository's config, log or ignore file changes. */
export class Repository {
  readonly #root: string
  readonly #state: string
  readonly #answers = new Map<string, string | undefined>()
  /** Its `.git`, or a bare one's own folder. */
  readonly marker: string

  private constructor(root: string, marker: string, state: string) {
    this.#root = root
    this.marker = marker
    this.#state = state
  }

  static at(root: string): Repository | undefined {
    const marker = existsSync(join(root, '.git')) ? join(root, '.git') : root
    if (marker === root && !['objects', 'HEAD'].every((name) => existsSync(join(root, name)))) return undefined
    const gitDir = gitDirAt(marker)
    const watched = [join(gitDir, 'config'), join(gitDir, 'logs/HEAD'), join(root, '.gitignore')]
    const state = watched.map((path) => existsSync(path) && statSync(path, { bigint: true }).ctimeNs).join()
    const earlier = known.get(root)
    if (earlier && earlier.#state === state) return earlier
    const repository = new Repository(root, marker, state)
    known.set(root, repository)
    return repository
  }

  #ask(args: string[], timeout = WAIT_MS.lookUp, input = ''): string | undefined {
    const question = `${args.join(' ')} ${input}`
    if (!this.#answers.has(question)) {
      const { status, stdout } = spawnSync('git', ['-C', this.#root, ...args], { ...optionsOf(timeout), input })
      this.#answers.set(question, status === 0 ? stdout.trim() : undefined)
    }
    return this.#answers.get(question)
  }

  /** A hash of where `origin` is, or else the first remote; '' if it has none. */
  get remote(): string | undefined {
    const listed = this.#ask(['remote', '--verbose'])
    if (listed === undefined) {
      // Git will not open another user's repository, but it reads any file that it is given.
      const address = this.#ask(['config', '--file', join(gitDirAt(this.marker), 'config'), 'remote.origin.url'])
      return address ? remoteHashOf(address) : undefined
    }
    const fetched = /^origin\t(.+) \(fetch\)/m.exec(listed) ?? /\t(.+) \(fetch\)/.exec(listed)
    return fetched ? remoteHashOf(fetched[1]!) : ''
  }

  /** Takes a folder relative to its top. One that has tracked files is not ignored. */
  ignores(folder: string): boolean {
    // Git cannot see that one which is gone was a folder.
    const path = `./${folder}${existsSync(join(this.#root, folder)) ? '' : '/'}`
    return this.#ask(['-c', 'core.fsmonitor=false', 'check-ignore', '--quiet', path]) !== undefined
  }

  /** Undefined too for a history that is long to walk. */
  get firstCommit(): string | undefined {
    return this.#ask(FIRST_COMMIT, WAIT_MS.walk) || undefined
  }

  async findFirstCommit(signal: AbortSignal): Promise<string | undefined> {
    const asking = promisify(execFile)('git', ['-C', this.#root, ...FIRST_COMMIT], {
      ...optionsOf(WAIT_MS.longWalk),
      signal,
    })
    return asking.then(
      ({ stdout }) => stdout.trim() || undefined,
      () => undefined,
    )
  }

  /** One of these that it has. That takes no walk, so it is quick in any history. `--missing` keeps a partial clone from fetching. */
  commitAmong(commits: string[]): string | undefined {
    const question = ['rev-list', '--no-walk', '--ignore-missing', '--missing=allow-any', '--stdin']
    return this.#ask(question, WAIT_MS.lookUp, `${commits.join('\n')}\n`)?.split('\n')[0] || undefined
  }
}
