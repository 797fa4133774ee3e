// Which rules a call would break. It runs on the host's thread before every call, so it reads nothing but its arguments.
import picomatch from 'picomatch'
import { isSimpleGlob } from '../model/limits.ts'
import type { Bans } from '../model/entry.ts'
import type { Deed } from './calls.ts'
import { isFullPath, withHome, withoutLastSlash, withSlashes } from './paths.ts'
import { commandsIn, pathFrom, programOf, type SimpleCommand, unwrapped } from './shell.ts'

/** A longer one could take a glob long to fail. */
const MOST_PATH_CHARS = 500

/** So that `./build/` is `build`. */
const plainPath = (word: string): string => withoutLastSlash(withSlashes(word).replace(/^\.\/(?=.)/, ''))

const normalised = ([program, ...rest]: string[]): string[] => [programOf(program), ...rest.map(plainPath)]

const GLOB_OPTIONS = { dot: true, nocase: true, noextglob: true, nonegate: true, windows: false }

/** As in .gitignore, it also covers what is inside a folder. It may begin at any depth, unless it begins with a root. */
function matcherOf(path: string): (file: string, within: string | undefined) => boolean {
  const glob = path.replace(/^\.\/|\/(?:\*\*)?$/g, '')
  const isRooted = isFullPath(glob)
  const start = (isRooted ? glob : `**/${glob}`).replaceAll(/[()|+]/g, '\\$&')
  const isMatch = picomatch([start, `${start}/**`], GLOB_OPTIONS)
  return (file, within) => (isRooted && isMatch(file)) || (!!within && isMatch(isRooted ? `/${within}` : within))
}

/** A command, with each way in which it can be read. */
type Readings = Pick<SimpleCommand, 'variables' | 'writes'> & { forms: string[][] }

const readingsOf = ({ words, variables, writes }: SimpleCommand): Readings => ({
  forms: unwrapped(words).map(normalised),
  variables,
  writes: writes.map(plainPath),
})

const isInstanceOf = (command: Readings, { forms: [opening], variables, writes }: Readings): boolean =>
  command.forms.some((words) => opening!.every((word, at) => word === words[at])) &&
  variables.every((variable) => command.variables.includes(variable)) &&
  writes.every((target) => command.writes.includes(target))

export class GuardSet<Guard extends Bans> {
  /** A line such as `curl | sh` is broken only by a call that has each of its commands. */
  readonly #lines: { guard: Guard; parts: Readings[] }[]
  readonly #globs: { guard: Guard; matches: ReturnType<typeof matcherOf> }[]
  readonly #home: string

  constructor(guards: Guard[], home = '~') {
    this.#home = withSlashes(home)
    this.#lines = guards
      .flatMap((guard) =>
        (guard.commands ?? []).map((line) => ({ guard, parts: commandsIn(line, 'pwsh').map(readingsOf) })),
      )
      .filter(({ parts }) => parts.some(({ forms }) => forms[0]![0] !== ''))
    this.#globs = guards.flatMap((guard) =>
      (guard.paths ?? [])
        .filter(isSimpleGlob)
        .map((path) => ({ guard, matches: matcherOf(withHome(withSlashes(path), this.#home)) })),
    )
  }

  /** `folder` is where the call starts from, and `roots` are the names of its project's top. All have slashes. */
  brokenBy({ commands, files }: Deed, folder: string, roots: string[]): Guard[] {
    const readings = commands.map(readingsOf)
    const banning = this.#lines.filter(({ parts }) =>
      parts.every((part) => readings.some((own) => isInstanceOf(own, part))),
    )
    const written = [
      ...files.map((file) => pathFrom(folder, withSlashes(file))),
      ...commands.flatMap((command) => command.writes.map((file) => pathFrom(command.folder, file))),
    ]
    return [
      ...new Set([...banning.map(({ guard }) => guard), ...written.flatMap((file) => this.#covering(file, roots))]),
    ]
  }

  #covering(path: string, roots: string[]): Guard[] {
    if (path.length > MOST_PATH_CHARS) return []
    const file = withHome(path, this.#home)
    const root = roots.find((own) => file.toLowerCase().startsWith(`${own.toLowerCase()}/`))
    const within = root && file.slice(root.length + 1)
    return this.#globs.filter(({ matches }) => matches(file, within)).map(({ guard }) => guard)
  }
}
