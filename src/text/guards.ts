// Which rules a call would break. It runs on the host's thread before every call, so it reads nothing but its arguments.
import picomatch from 'picomatch'
import { isSimpleGlob } from '../limits.ts'
import type { Bans } from '../model.ts'
import type { Deed } from './calls.ts'
import { commandsIn, pathFrom, programOf, unwrapped, withSlashes } from './shell.ts'

/** A longer one could take a glob long to fail. */
const MOST_PATH_CHARS = 500

/** So that `./build/` is `build`. */
const normalised = ([program, ...rest]: string[]): string[] => [
  programOf(program),
  ...rest.map((word) => withSlashes(word).replace(/^\.\/(?=.)|(?<=.)\/$/g, '')),
]

const GLOB_OPTIONS = { dot: true, nocase: true, noextglob: true, nonegate: true, windows: false }

/** As in .gitignore, it also covers what is inside a folder. It may begin at any depth, unless it begins with a root. */
function matcherOf(path: string): (file: string, root: string) => boolean {
  const glob = withSlashes(path).replace(/^\.\/|\/(?:\*\*)?$/g, '')
  const isRooted = /^(?:\/|~|[a-z]:\/)/i.test(glob)
  const start = (isRooted ? glob : `**/${glob}`).replaceAll(/[()|+]/g, '\\$&')
  const isMatch = picomatch([start, `${start}/**`], GLOB_OPTIONS)
  return (file, root) => {
    const within = file.startsWith(`${root}/`) ? file.slice(root.length + 1) : undefined
    return isRooted ? isMatch(file) || (!!within && isMatch(`/${within}`)) : !!within && isMatch(within)
  }
}

export class GuardSet<Guard extends Bans> {
  readonly #byProgram: Map<string, { guard: Guard; opening: string[] }[]>
  readonly #globs: { guard: Guard; matches: ReturnType<typeof matcherOf> }[]

  constructor(guards: Guard[]) {
    const openings = guards.flatMap((guard) =>
      (guard.commands ?? []).flatMap((text) => {
        const { words = [] } = commandsIn(text, 'pwsh').at(-1) ?? {}
        return words.length > 0 ? { guard, opening: normalised(words) } : []
      }),
    )
    this.#byProgram = Map.groupBy(openings, ({ opening }) => opening[0]!)
    this.#globs = guards.flatMap((guard) =>
      (guard.paths ?? []).filter(isSimpleGlob).map((path) => ({ guard, matches: matcherOf(path) })),
    )
  }

  /** `folder` is where the call starts from, and `root` the top of its project. Both have slashes. */
  brokenBy({ commands, files }: Deed, folder: string, root: string): Guard[] {
    const forms = commands.flatMap(({ words }) => unwrapped(words)).map(normalised)
    const written = [
      ...files.map((file) => pathFrom(folder, withSlashes(file))),
      ...commands.flatMap((command) => command.writes.map((file) => pathFrom(command.folder, file))),
    ]
    return [
      ...new Set([
        ...forms.flatMap((words) => this.#banning(words)),
        ...written.flatMap((file) => this.#covering(file, root)),
      ]),
    ]
  }

  #banning(words: string[]): Guard[] {
    const candidates = this.#byProgram.get(words[0]!) ?? []
    return candidates.filter(({ opening }) => opening.every((word, at) => word === words[at])).map(({ guard }) => guard)
  }

  #covering(file: string, root: string): Guard[] {
    if (file.length > MOST_PATH_CHARS) return []
    const [own, top] = [file.toLowerCase(), root.toLowerCase()]
    return this.#globs.filter(({ matches }) => matches(own, top)).map(({ guard }) => guard)
  }
}
