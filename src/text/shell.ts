// The commands that a line of bash or PowerShell runs. PowerShell is read as bash, which is right for simple lines.
import { posix } from 'node:path'
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash'

/** The rest of a longer line is a script or a document that it carries. */
const MOST_CHARS = 20_000
const MOST_NESTED_SHELLS = 3

const WRITING = ['>', '>>', '>|', '&>', '&>>', '<>']
const GOES_TO = /^(?:cd|pushd|set-location)$/
const SHELLS = /^(?:(?:ba|z|da)?sh|pwsh|powershell)$/
/** Programs that run the rest of their arguments. */
const WRAPPERS = /^(?:sudo|doas|env|time|nohup|exec|command|nice|timeout|xargs|npx|bunx|(?:ba|z|da)?sh)$/
/** What stands between one of those and its command: an option, its value, a variable or a duration. */
const WRAPPERS_OWN = /^(?:-|\w+=|\d[\d.]*[smh]?$)/
const TAKES_VALUE = /^(?:-[ugCs]|--(?:user|group))$/

export interface SimpleCommand {
  /** Without quotes, variables and redirections. */
  words: string[]
  /** The variables that are set for it. */
  variables: string[]
  /** Where it runs: absolute, or from where the line starts. */
  folder: string
  /** The targets of its redirections. */
  writes: string[]
  /** If the line exits with 0, this has run and passed. */
  ownsExit: boolean
}

/** So that `.venv/bin/Python.exe` is `python`. */
export const programOf = (word = ''): string =>
  word
    .slice(word.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$/, '')

export const withSlashes = (path: string): string => path.replaceAll('\\', '/')

/** Takes paths with slashes. One from a root, a drive or the home folder stands for itself. */
export const pathFrom = (folder: string, path: string): string =>
  posix.join(/^(?:\/|~|[a-z]:\/)/i.test(path) ? '' : folder, path).replace(/(?<=.)\/$/, '')

/** The words, and then what is left of them behind each wrapper in turn. */
export function unwrapped(words: string[]): string[][] {
  const forms = [words]
  for (let rest = words; WRAPPERS.test(programOf(rest[0])) && !/^command -v/i.test(rest.slice(0, 2).join(' '));) {
    const own = rest
    const at = own.findIndex(
      (word, index) => index > 0 && !WRAPPERS_OWN.test(word) && !TAKES_VALUE.test(own[index - 1]!),
    )
    if (at < 0) break
    forms.push((rest = own.slice(at)))
  }
  return forms
}

const targetsOf = (redirects: readonly Redirection[]): string[] =>
  redirects.flatMap((redirect) =>
    redirect.type === 'Redirect' && WRITING.includes(redirect.operator) ? (redirect.target?.value ?? []) : [],
  )

/** The script of `bash -c` and the like. */
function scriptIn(words: string[]): string | undefined {
  const shell = unwrapped(words).find(([program]) => SHELLS.test(programOf(program))) ?? []
  const at = shell.findIndex((word) => /^-(?:[a-z]{0,3}c|command)$/i.test(word))
  return at > 0 ? shell[at + 1] : undefined
}

class LineReader {
  readonly commands: SimpleCommand[] = []
  #folder: string
  #failsWithPipe = false
  #failsAtOnce = false
  #depth = 0

  constructor(folder: string) {
    this.#folder = folder
  }

  visit(node: SyntaxNode, ownsExit: boolean): void {
    const folder = this.#folder
    switch (node.type) {
      case 'Command':
        return this.#command(node, ownsExit)
      case 'Script':
      case 'CompoundList':
        for (const statement of node.commands)
          this.visit(statement, ownsExit && (this.#failsAtOnce || statement === node.commands.at(-1)))
        break
      case 'Statement':
        return this.visit(node.command, ownsExit && !node.background)
      case 'AndOr':
        for (const [at, part] of node.commands.entries())
          this.visit(part, ownsExit && !node.operators.slice(Math.max(0, at - 1)).includes('||'))
        break
      case 'Pipeline': {
        const isKept = ownsExit && !node.prefixes.some(({ type }) => type === 'Negation')
        for (const stage of node.commands)
          this.visit(stage, isKept && (this.#failsWithPipe || stage === node.commands.at(-1)))
        break
      }
      case 'Redirected':
        this.commands.push({ words: [], variables: [], folder, writes: targetsOf(node.redirects), ownsExit: false })
        return this.visit(node.command, ownsExit)
      case 'Subshell':
      case 'BraceGroup':
        this.visit(node.body, ownsExit)
        break
      default:
        forEachChild(node, (child) => this.visit(child, false))
    }
    if (node.type === 'Subshell' || node.type === 'Script') this.#folder = folder
  }

  #command(node: Command, ownsExit: boolean): void {
    forEachChild(node, (child) => this.visit(child, false))
    const words = [node.name ?? [], node.args].flat().map((word) => (word.type === 'Word' ? word.value : word.text))
    const script = this.#depth < MOST_NESTED_SHELLS ? scriptIn(words) : undefined
    this.commands.push({
      words: script === undefined ? words : [],
      variables: node.prefix.flatMap((part) => (part.type === 'Assignment' ? part.text : [])),
      folder: this.#folder,
      writes: targetsOf(node.redirects),
      ownsExit,
    })
    if (GOES_TO.test(programOf(words[0]))) this.#folder = pathFrom(this.#folder, words.at(-1)!)
    if (words[0] === 'set') {
      this.#failsWithPipe ||= words.includes('pipefail')
      this.#failsAtOnce ||= words.some((word) => /^-\w*e/.test(word))
    }
    if (script === undefined) return
    this.#depth++
    this.visit(parse(script), ownsExit)
    this.#depth--
  }
}

/** PowerShell's call operator goes, and its backslashes are no escapes. */
const asBash = (line: string): string =>
  withSlashes(line)
    .replaceAll(/`\r?\n/g, ' ')
    .replaceAll(/(?<=^|[;|({\n] ?)& /g, '')

/** In the order in which they run, substitutions and nested shells included. */
export function commandsIn(line: string, shell: string, folder = '.'): SimpleCommand[] {
  const text = line.slice(0, MOST_CHARS)
  const reader = new LineReader(folder)
  reader.visit(parse(shell === 'pwsh' ? asBash(text) : text), true)
  return reader.commands
}
