// Reads stored tool calls and results. A call is stored as `tool(arguments)`, and its result as DSH rendered it.
import { z } from 'zod'
import type { Entry } from '../model.ts'
import { parseAs } from './json.ts'

export const isShell = (tool: string | null | undefined): boolean => tool === 'bash' || tool === 'pwsh'

/** The rest of a longer command is a script or a document that it carries. */
const COMMAND_CHARS = 2000

const EDITORS = ['edit', 'write', 'str_replace_editor']

/** The tools whose calls a remedy may quote. */
export const changesThings = (tool: string | undefined): boolean => isShell(tool) || EDITORS.includes(tool ?? '')

/** DSH does not flag a failed command as an error. It ends the output with a marker. */
export const hasFailed = (output: string): boolean =>
  /(?:^|\n)\[(?:exit code: -?[1-9]\d*|timed out after [^\]\n]*|killed by signal: [^\]\n]*)\]\s*$/.test(
    output.slice(-100),
  )

const callArguments = z
  .object({ command: z.string(), file_path: z.string(), path: z.string(), run_in_background: z.boolean() })
  .partial()

export interface Action<Stored extends Entry = Entry> {
  call: Stored
  result?: Stored
  /** It has one of these two. */
  command?: string
  file?: string
}

function actionOf<Stored extends Entry>(call: Stored): Action<Stored> {
  const { command, file_path, path, run_in_background } =
    parseAs(callArguments, call.text.slice(call.tool!.length + 1, -1)) ?? {}
  if (!isShell(call.tool)) return { call, file: command === 'view' ? undefined : (file_path ?? path) }
  // What comes back from the background is a job's id, so it is never taken for the same command's success.
  return { call, command: run_in_background ? `${command} &` : command }
}

/** The commands and edits among a session's entries. Results come in the order of their calls. */
export function actionsIn<Stored extends Entry>(entries: Stored[]): Action<Stored>[] {
  const actions: Action<Stored>[] = []
  let waiting: Action<Stored>[] = []
  for (const entry of entries.filter(({ tool }) => changesThings(tool ?? undefined))) {
    if (entry.text.startsWith(`${entry.tool}({`)) {
      // The calls of one message share its time. Earlier ones that are still waiting were cancelled.
      waiting = [...waiting.filter(({ call }) => call.time === entry.time), actionOf(entry)]
      actions.push(waiting.at(-1)!)
    } else {
      const answered = waiting.find(({ call, result }) => call.tool === entry.tool && !result)
      if (answered) answered.result = entry
    }
  }
  return actions.filter(({ command, file }) => command ?? file)
}

/** The commands of a line, without what only moves about or trims the output. */
export const partsOfCommand = (line: string): string[] =>
  line
    .slice(0, COMMAND_CHARS)
    .split(/&&|\|\||[;\n]/)
    .map((part) =>
      part
        .replace(/\s\d?>.*|\|.*/s, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter((part) => part !== '' && !/^(?:cd|echo|Set-Location) /i.test(part))

const LOOKS =
  /^(?:ls|dir|cat|type|head|tail|grep|rg|find|pwd|which|where|wc|sort|uniq|jq|ps|sed -n|git (?:status|diff|log|show)|docker (?:ps|logs)|(?:Get|Select|Test)-\w+)(?: |$)/i

const WRITES = /(?<![2&])>(?!&|\s*\/dev\/null)| -(?:delete|exec)\b/

/** Whether a command line only looked at things, in every stage of its pipes. */
export const onlyLooks = (line: string): boolean =>
  !WRITES.test(line) && partsOfCommand(line.replaceAll(/(?<!\\)\|/g, ';')).every((part) => LOOKS.test(part))

/** A flag that may cure a command, unlike one that has it do less. */
const FLAG = /^-(?!-?(?:h|help|V|version|list\w*|dry-run|collect-only)$)/

/** What may stand before a command and still run it: variables, and programs that run another. */
const WRAPPERS =
  /^(?:\w+=(?:"[^"]*"|'[^']*'|\S*) |(?:sudo|env|time|npx|(?:ba)?sh|timeout \w+|\w+ (?:run|exec)|\S+ -m) )*/

/** So that `.venv/bin/python3` is `python`. */
const withBareProgram = (command: string): string => command.replace(/^(?:\S*[/\\])?(\S+?)[\d.]*(?:exe)?(?= |$)/, '$1')

function isRunOf(part: string, command: string): boolean {
  const [own, wanted] = [part, command].map((text) => `${withBareProgram(text.replace(WRAPPERS, ''))} `)
  const added = own!.slice(wanted!.length).split(' ').filter(Boolean)
  return own!.startsWith(wanted!) && added.every((word) => FLAG.test(word))
}

/** Whether a line runs all the work of an earlier one again. It may wrap a command, or add flags. */
export function runsAgain(line: string, earlier: string): boolean {
  const parts = partsOfCommand(earlier)
  const work = parts.filter((part) => !LOOKS.test(part) && !/^(?:source |\. |export |\$env:)/.test(part))
  const wanted = work.length > 0 ? work : parts
  const own = partsOfCommand(line)
  return wanted.length > 0 && wanted.every((command) => own.some((part) => isRunOf(part, command)))
}

/** Without the steps that only go to a folder. */
export const withoutSetup = (line: string): string =>
  line.replace(/^(?:(?:cd|Set-Location) [^&;\n]+(?:&&|;)\s*)+(?=\S)/i, '')
