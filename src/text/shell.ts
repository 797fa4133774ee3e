// The commands that a line of bash or PowerShell runs. PowerShell is read as bash, which is right for simple lines.
import { posix } from 'node:path'
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash'
import { isFullPath, withoutLastSlash, withSlashes } from './paths.ts'

/** The rest of a longer line is a script or a document that it carries. */
const MOST_CHARS = 20_000
const MOST_NESTED_SHELLS = 3

const WRITING = ['>', '>>', '>|', '&>', '&>>', '<>']
/** Filters that let the end of the output through. */
const PASSES_ON = /^(?:tail|cat|tee)$/
/** The programs that change folder, as part of a pattern. */
export const CHANGES_FOLDER = '(?:cd|pushd|popd|set-location)'
const GOES_TO = new RegExp(`^${CHANGES_FOLDER}$`)
const POSIX_SHELL = '(?:ba|z|da)?sh'
const SHELLS = new RegExp(`^(?:${POSIX_SHELL}|pwsh|powershell)$`)
/** Programs that run the rest of their arguments. */
const WRAPPERS = new RegExp(`^(?:sudo|doas|env|time|nohup|exec|command|nice|timeout|xargs|npx|bunx|${POSIX_SHELL})$`)
/** What stands between one of those and its command: an option, its value, a variable or a duration. */
const WRAPPERS_OWN = /^(?:-|\w+=|\d[\d.]*[smh]?$)/
const TAKES_VALUE = /^(?:-[ugC]|--(?:user|group))$/

export interface SimpleCommand extends Role {
  /** Without quotes, variables and redirections. */
  words: string[]
  /** The variables that are set for it. */
  variables: string[]
  /** Where it runs: absolute, or from where the line starts. */
  folder: string
  /** The targets of its redirections, and those of `tee`. */
  writes: string[]
  /** The files and here-documents that it is fed. */
  input: string[]
}

export interface Role {
  /** If the line exits with 0, this has run and passed. */
  ownsExit: boolean
  /** How its output ends is part of the line's. */
  isHeard: boolean
  /** It only supplies words to another command, or starts a shell for others. */
  isAside: boolean
}

/** So that `.venv/bin/Python.exe` is `python`. */
export const programOf = (word = ''): string =>
  word
    .slice(word.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$/, '')

/** Takes paths with slashes. One from a root, a drive, the home folder or a variable stands for itself. */
export const pathFrom = (folder: string, path: string): string =>
  withoutLastSlash(
    posix.join(isFullPath(path) || /^[~$`]/.test(path) ? '' : folder, path.replace(/^\$\{?HOME\}?/, '~')),
  )

/** The words, and then what is left of them without each wrapper's options, and without the wrapper. */
export function unwrapped(words: string[]): string[][] {
  const forms = [words]
  for (let rest = words; WRAPPERS.test(programOf(rest[0])) && !/^command -v/i.test(rest.slice(0, 2).join(' '));) {
    const own = rest
    const at = own.findIndex(
      (word, index) => index > 0 && !WRAPPERS_OWN.test(word) && !TAKES_VALUE.test(own[index - 1]!),
    )
    if (at < 0) break
    rest = own.slice(at)
    forms.push([own[0]!, ...rest], rest)
  }
  return forms
}

const targetsOf = (redirects: readonly Redirection[]): string[] =>
  redirects.flatMap((redirect) =>
    redirect.type === 'Redirect' && WRITING.includes(redirect.operator) ? (redirect.target?.value ?? []) : [],
  )

function teedBy(words: string[]): string[] {
  const [program, ...rest] = unwrapped(words).at(-1)!
  return programOf(program) === 'tee' ? rest.filter((word) => !word.startsWith('-')) : []
}

/** The script of `bash -c` and the like. */
function scriptIn(words: string[]): string | undefined {
  const shell = unwrapped(words).find(([program]) => SHELLS.test(programOf(program))) ?? []
  const at = shell.findIndex((word) => /^-(?:[a-z]{0,3}c|command)$/i.test(word))
  return at > 0 ? shell[at + 1] : undefined
}

const inputOf = (redirects: readonly Redirection[]): string[] =>
  redirects.flatMap((redirect) => {
    if (redirect.type === 'HereDoc') return redirect.body.text
    return redirect.operator.startsWith('<') ? (redirect.target?.value ?? []) : []
  })

const passesOn = (stage: SyntaxNode): boolean =>
  stage.type === 'Command' && PASSES_ON.test(programOf(stage.name?.value))

/** What a subshell changes for itself alone. */
interface Shell {
  folder: string
  formerFolder: string
  failsWithPipe: boolean
  depth: number
}

class LineReader {
  readonly commands: SimpleCommand[] = []
  #shell: Shell

  constructor(folder: string) {
    this.#shell = { folder, formerFolder: folder, failsWithPipe: false, depth: 0 }
  }

  visit(node: SyntaxNode, role: Role): void {
    const outer = this.#shell
    const within = (child: SyntaxNode, ownsExit: boolean, isHeard = true): void =>
      this.visit(child, { ...role, ownsExit: role.ownsExit && ownsExit, isHeard: role.isHeard && isHeard })
    switch (node.type) {
      case 'Command':
        return this.#command(node, role)
      case 'Script':
      case 'CompoundList':
        for (const statement of node.commands) within(statement, statement === node.commands.at(-1))
        break
      case 'Statement':
        return within(node.command, !node.background, !node.background)
      case 'AndOr':
        for (const [at, part] of node.commands.entries())
          within(part, !node.operators.slice(Math.max(0, at - 1)).includes('||'))
        break
      case 'Pipeline': {
        const isNegated = node.prefixes.some(({ type }) => type === 'Negation')
        for (const [at, stage] of node.commands.entries()) {
          const later = node.commands.slice(at + 1)
          within(stage, !isNegated && (outer.failsWithPipe || later.length === 0), later.every(passesOn))
        }
        break
      }
      case 'Redirected':
        this.#add([], [], node.redirects, role)
        return within(node.command, true, targetsOf(node.redirects).length === 0)
      case 'Subshell':
      case 'BraceGroup':
        within(node.body, true)
        break
      default:
        forEachChild(node, (child) => within(child, false))
    }
    if (node.type === 'Subshell' || node.type === 'Script') this.#shell = outer
  }

  #add(words: string[], variables: string[], redirects: readonly Redirection[], role: Role): SimpleCommand {
    const targets = targetsOf(redirects)
    const isHeard = role.isHeard && targets.length === 0
    const command = {
      ...role,
      isHeard,
      words,
      variables,
      writes: [...targets, ...teedBy(words)],
      input: inputOf(redirects),
      folder: this.#shell.folder,
    }
    this.commands.push(command)
    return command
  }

  #command(node: Command, role: Role): void {
    forEachChild(node, (child) => this.visit(child, { ownsExit: false, isHeard: false, isAside: true }))
    const words = [node.name ?? [], node.args].flat().map((word) => (word.type === 'Word' ? word.value : word.text))
    const variables = node.prefix.flatMap((part) => (part.type === 'Assignment' ? part.text : []))
    const shell = this.#shell
    const script = shell.depth < MOST_NESTED_SHELLS ? scriptIn(words) : undefined
    const { isHeard } = this.#add(words, variables, node.redirects, { ...role, isAside: role.isAside || !!script })
    if (script) {
      this.#shell = { ...shell, failsWithPipe: false, depth: shell.depth + 1 }
      this.visit(parse(script), { ...role, isHeard })
    }
    this.#shell = after(words, shell)
  }
}

function after(words: string[], shell: Shell): Shell {
  const program = programOf(words[0])
  const last = words.at(-1)!
  const goingTo = (folder: string): Shell => ({ ...shell, folder, formerFolder: shell.folder })
  if (program === 'popd' || (program === 'cd' && last === '-')) return goingTo(shell.formerFolder)
  if (GOES_TO.test(program)) return goingTo(pathFrom(shell.folder, words.length > 1 ? last : '~'))
  return program === 'set' && last === 'pipefail' ? { ...shell, failsWithPipe: words.at(-2)!.startsWith('-') } : shell
}

/** PowerShell's call operator goes, and its backslashes are no escapes. */
const asBash = (line: string): string =>
  withSlashes(line)
    .replaceAll('\r', '')
    .replaceAll('`\n', ' ')
    .replaceAll(/(?<=^|[;|({\n] ?)& /g, '')

/** In the order in which they run, substitutions and nested shells included. */
export function commandsIn(line: string, shell: string, folder = '.'): SimpleCommand[] {
  const text = line.slice(0, MOST_CHARS)
  const reader = new LineReader(folder)
  reader.visit(parse(shell === 'pwsh' ? asBash(text) : text), { ownsExit: true, isHeard: true, isAside: false })
  return reader.commands
}
