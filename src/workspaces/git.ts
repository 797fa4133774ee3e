// What only git itself can say of a repository. Where git is missing, or refuses, nothing is known.
import { execFile, spawnSync } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { hashOf } from '../store/ids.ts'
import { repositoryNameOf } from '../text/paths.ts'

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

/** The same for as long as it is this very folder, wherever that is moved on its disk. */
export function stampOf(folder: string): string | null {
  const { ino, birthtimeNs = 0n } = (existsSync(folder) && statSync(folder, { bigint: true })) || {}
  // A number of a deleted folder is soon given to another, so without a birth time there is no stamp.
  return birthtimeNs > 0 ? `${ino}-${birthtimeNs}` : null
}

const known = new Map<string, Repository>()

/** It remembers git's answers, until the repository's config or log changes. */
export class Repository {
  readonly #root: string
  readonly #state: string
  readonly #answers = new Map<string, string | undefined>()
  /** Of its `.git` folder. */
  readonly stamp: string | null

  private constructor(root: string, state: string, stamp: string | null) {
    this.#root = root
    this.#state = state
    this.stamp = stamp
  }

  static at(root: string): Repository | undefined {
    const gitDir = existsSync(join(root, '.git')) ? join(root, '.git') : root
    const [folder, config, log] = ['', 'config', 'logs/HEAD'].map((name) =>
      existsSync(join(gitDir, name)) ? statSync(join(gitDir, name), { bigint: true }) : undefined,
    )
    if (!folder || (gitDir === root && !existsSync(join(root, 'objects')))) return undefined
    const stamp = stampOf(gitDir)
    const state = [stamp, config?.mtimeNs, log?.mtimeNs].join()
    const earlier = known.get(root)
    return earlier && earlier.#state === state ? earlier : known.set(root, new Repository(root, state, stamp)).get(root)
  }

  #ask(args: string[], timeout = WAIT_MS.lookUp, input = ''): string | undefined {
    const question = `${args.join(' ')} ${input}`
    if (!this.#answers.has(question)) {
      const { status, stdout } = spawnSync('git', ['-C', this.#root, ...args], { ...optionsOf(timeout), input })
      this.#answers.set(question, status === 0 ? stdout.trim() : undefined)
    }
    return this.#answers.get(question)
  }

  get rootStamp(): string | null {
    return stampOf(this.#root)
  }

  /** A hash of where `origin` is, or else the first remote; '' if it has none. */
  get remote(): string | undefined {
    const listed = this.#ask(['remote', '--verbose'])
    const [, address] = /^origin\t(.+) \(fetch\)/m.exec(listed ?? '') ?? /\t(.+) \(fetch\)/.exec(listed ?? '') ?? []
    return address ? hashOf(repositoryNameOf(address)) : listed && ''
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

  /** It takes no walk, so it is quick in any history and true on any branch. `--missing` keeps a partial clone from fetching. */
  has(commit: string): boolean {
    return !!this.#ask(
      ['rev-list', '--no-walk', '--ignore-missing', '--missing=allow-any', '--stdin'],
      WAIT_MS.lookUp,
      `${commit}\n`,
    )
  }
}
