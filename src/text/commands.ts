// What kind of thing a command does, and whether it is another run of an earlier one.
import { type Action, hasFailed, isShell } from './calls.ts'
import { signatureOf } from './errors.ts'
import { programOf, type SimpleCommand, unwrapped } from './shell.ts'

const LOOKS =
  /^(?:|ls|dir|cat|type|head|tail|tee|grep|rg|find|pwd|which|where|wc|sort|uniq|jq|ps|cd|echo|true|set|sleep|sed -n|git (?:status|diff|log|show)|docker (?:ps|logs)|(?:get|select|test)-\w+|set-location)(?: |$)/
const PREPARES = /^(?:source |\. |export |\$env:)/
const PUBLISHES =
  /^(?:git (?:push|commit|tag|branch|checkout -b|switch -c)|gh \w+ (?:merge|create|close|delete|edit|comment)|\S+ (?:publish|deploy|release)|docker push|(?:terraform|tofu|pulumi|kubectl|helm) (?:apply|up|upgrade|destroy|delete|uninstall))(?: |$)/
const DESTROYS =
  /^(?:rm|rmdir|del|remove-item|dropdb|git (?:reset --hard|clean|stash (?:drop|clear))|docker (?:\w+ )?(?:rm|prune))(?: |$)/
/** What any build or install makes again. */
const MADE_AGAIN = /(?:^|\/)(?:node_modules|dist|build|target|\.next|\.?venv|[._]*\w*cache_*)(?:\/|$)/i
const NOWHERE = /^(?:\/dev\/null|\$null|nul)$/i

/** A flag that may cure a command, unlike one that has it do less. */
const FLAG = /^-(?!-?(?:h|help|V|version|list\w*|dry-run|collect-only)$)/

/** Without its wrappers, and so that `.venv/bin/python3` is `python`. */
function bareWords({ words }: SimpleCommand): string[] {
  const [program, ...rest] = unwrapped(words).at(-1)!
  return [programOf(program).replace(/(?<=\D)[\d.]+$/, ''), ...rest]
}

export const textOf = (command: SimpleCommand): string => bareWords(command).join(' ')

const looks = (command: SimpleCommand): boolean =>
  LOOKS.test(textOf(command)) && !command.words.some((word) => /^-(?:delete|exec)$/.test(word))

const writesToFile = ({ writes, words }: SimpleCommand): boolean =>
  writes.some((target) => !NOWHERE.test(target)) || words[0] === 'tee'

export const onlyLooks = ({ commands, files }: Action): boolean =>
  files.length === 0 && commands.every((command) => looks(command) && !writesToFile(command))

/** The commands that a line is run for. */
export function workOf({ commands }: Action): SimpleCommand[] {
  const work = commands.filter((command) => !looks(command) && !PREPARES.test(command.words.join(' ')))
  return work.length > 0 ? work : commands.filter(({ words }) => words.length > 0).slice(-1)
}

/** By its exit code, or by its words where a pipe or a list has hidden that. */
export const showsFailure = (action: Action): boolean =>
  !!action.result &&
  isShell(action.call.tool) &&
  (hasFailed(action.result.text) ||
    (!onlyLooks(action) && workOf(action).some(({ ownsExit }) => !ownsExit) && !!signatureOf(action.result.text)))

/** Whether it publishes, or destroys something that an error does not name. */
export function isDrastic(command: SimpleCommand, error: string): boolean {
  const text = textOf(command)
  const targets = text
    .replace(DESTROYS, '')
    .split(' ')
    .filter((word) => word !== '' && !word.startsWith('-'))
  const isCalledFor = (target: string): boolean =>
    MADE_AGAIN.test(target) || (/\w{3}/.test(programOf(target)) && error.toLowerCase().includes(programOf(target)))
  return PUBLISHES.test(text) || (DESTROYS.test(text) && !(targets.length > 0 && targets.every(isCalledFor)))
}

/** In the same folder. It may be wrapped, have more flags, or have one of the files that were `made` in place of another. */
export function isRunOf(command: SimpleCommand, earlier: SimpleCommand, made = new Set<string>()): boolean {
  const [words, wanted] = [bareWords(command), bareWords(earlier)]
  const isLaunched = /^(?:run|exec|-m)$/.test(words[1] ?? '') && words[0] !== wanted[0]
  const own = isLaunched ? bareWords({ ...command, words: words.slice(2) }) : words
  return (
    command.folder === earlier.folder &&
    wanted.every((word, at) => own[at] === word || (at > 0 && word.includes('.') && made.has(own[at]!))) &&
    own.slice(wanted.length).every((word) => FLAG.test(word))
  )
}

/** The names of the files that some steps may have written. */
export const madeBy = (steps: Action[]): Set<string> =>
  new Set(
    steps
      .filter((step) => !onlyLooks(step))
      .flatMap(({ files, commands }) => [
        ...files,
        ...commands.flatMap(({ words, writes }) => [...writes, ...words.slice(2)]),
      ])
      .filter((name) => /\.\w+$/.test(name)),
  )
