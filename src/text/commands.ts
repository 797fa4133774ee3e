// What kind of thing a command does, and whether it is another run of an earlier one.
import { type Action, actionsIn, hasFailed, isShell, type Logged } from './calls.ts'
import { type Signature, tellsOfFailure } from './errors.ts'
import { CHANGES_FOLDER, programOf, type SimpleCommand, unwrapped } from './shell.ts'

const LOOKS = new RegExp(
  String.raw`^(?:|ls|dir|cat|type|head|tail|grep|rg|find|pwd|which|where|wc|sort|uniq|jq|ps|echo|true|set|sleep|cut|tr|awk|less|more|sed(?!.* -i)|git (?:status|diff|log|show)|docker (?:ps|logs)|(?:get|select|test)-\w+|${CHANGES_FOLDER})(?: |$)`,
)
const PREPARES = /^(?:source |\. |export |\$env:)/
/** These two are words of a command, such as `aws s3 rm`, or parts of one, such as `deploy:prod`. */
const PUBLISHES =
  /(?:^|[ :])(?:push|publish|deploy|release|upload|--prod)(?:[ :]|$)|^(?:git|gh) .*\b(?:commit|tag|branch|merge|create|close|checkout -b|switch -c)\b|^(?:terraform|tofu|pulumi|kubectl|helm) (?:apply|up|upgrade)\b/
const DESTROYS =
  /(?:^|[ :])(?:rm|rmi|rmdir|del|-?delete|destroy|drop|dropdb|prune|purge|remove-item)(?:[ :]|$)|^git .*\b(?:reset --hard|clean|restore|checkout --|stash clear)| down .*-v/
/** What any build or install makes again. */
const MADE_AGAIN =
  /(?:^|\/)(?:node_modules(?:\/.*)?|dist|build|target|\.next|\.?venv|[._]*\w*cache_*|[\w-]+[.-]lock\b.*)\/?$/i
const OF_NETWORK = /\b(?:econn\w+|etimedout|eai_again|enotfound|timed? ?out|50[234]|connection|resolve host)\b/
/** Before the command that they run. Guards do not see through these: a ban on `pytest` may mean "use `uv run pytest`". */
const LAUNCHERS = /^(?:(?:uv|poetry|pipenv|pdm|hatch) run|\w+ exec|python -m)$/
const NOWHERE = /^(?:\/dev\/null|\$null|nul)$/i

/** A flag that may cure a command, unlike one that has it do less. */
const FLAG = /^-(?!-?(?:h|help|V|version|list\w*|dry-run|collect-only)$)/

/** Without its wrappers, and so that `.venv/bin/python3` is `python`. */
function bareWords({ words }: Pick<SimpleCommand, 'words'>): string[] {
  const [given, ...rest] = unwrapped(words).at(-1)!
  const program = programOf(given).replace(/(?<=\D)[\d.]+$/, '')
  return rest.length > 1 && LAUNCHERS.test(`${program} ${rest[0]}`)
    ? bareWords({ words: rest.slice(1) })
    : [program, ...rest]
}

export const textOf = (command: SimpleCommand): string => bareWords(command).join(' ')

const looks = (command: SimpleCommand): boolean =>
  LOOKS.test(textOf(command)) && !command.words.some((word) => /^-(?:delete|exec)$/.test(word))

const writesToFile = ({ writes }: SimpleCommand): boolean => writes.some((target) => !NOWHERE.test(target))

export const onlyLooks = ({ commands, files }: Action): boolean =>
  files.length === 0 && commands.every((command) => looks(command) && !writesToFile(command))

/** The commands that a line is run for. */
export function workOf({ commands }: Action): SimpleCommand[] {
  const own = commands.filter(({ words, isAside }) => words.length > 0 && !isAside)
  const work = own.filter((command) => !looks(command) && !PREPARES.test(command.words.join(' ')))
  return work.length > 0 ? work : own.slice(-1)
}

/** By its exit code, or by its words where a pipe or a list has hidden that. */
export const showsFailure = (action: Action): boolean =>
  !!action.result &&
  isShell(action.call.tool) &&
  (hasFailed(action.result.text) ||
    (!onlyLooks(action) && workOf(action).some(({ ownsExit }) => !ownsExit) && tellsOfFailure(action.result.text)))

/** Whether a command of a line publishes, or destroys what neither the error names nor the line makes again. */
export function isDrastic(command: SimpleCommand, { commands }: Action, error: Signature): boolean {
  const text = textOf(command)
  const said = error.lines.flatMap(({ words }) => words)
  if (PUBLISHES.test(text) || (/^(?:git|gh) /.test(text) && OF_NETWORK.test(said.join(' ')))) return true
  const destroying = DESTROYS.exec(text)
  if (!destroying) return false
  const later = commands.slice(commands.indexOf(command) + 1).flatMap(({ words }) => words)
  const isCalledFor = (target: string): boolean =>
    MADE_AGAIN.test(target) ||
    (command.words[0] === 'docker' && later.includes(target)) ||
    said.some((word) => /\w{3}/.test(word) && programOf(word) === programOf(target))
  const targets = text.slice(destroying.index + destroying[0].length).match(/(?<!\S)[^\s-]\S*/g) ?? []
  return targets.length === 0 || !targets.every(isCalledFor)
}

/** Whether a step has made one file of another. */
const isMadeFrom = (made: string, source: string, steps: Action[]): boolean =>
  [made, source].every((name) => /\.\w+$/.test(name)) &&
  steps.some((step) => {
    const named = step.commands.flatMap(({ words, writes, input }) => [...words, ...writes, ...input])
    return !onlyLooks(step) && named.includes(made) && named.includes(source)
  })

/** In the same folder. It may be wrapped, have more flags, or be given a file that one of the `steps` made of the earlier one's. */
export function isRunOf(command: SimpleCommand, earlier: SimpleCommand, steps: Action[] = []): boolean {
  const own = bareWords(command)
  const wanted = bareWords(earlier)
  return (
    command.folder === earlier.folder &&
    command.input.join() === earlier.input.join() &&
    wanted.every((word, at) => own[at] === word || (at > 0 && isMadeFrom(own[at] ?? '', word, steps))) &&
    own.slice(wanted.length).every((word) => FLAG.test(word))
  )
}

/** Of the commands among a session's entries, those that failed. */
export const failedResultsIn = <Stored extends Logged>(entries: Stored[]): Stored[] =>
  actionsIn(entries)
    .filter(showsFailure)
    .map(({ result }) => result!)
