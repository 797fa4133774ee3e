// Reads tool calls and results. A call is stored as `tool(arguments)`, and its result as DSH rendered it.
import { z } from 'zod'
import { argumentsOfCall, isCall, parseAs } from './json.ts'
import { OUTPUT_LEFT_OUT } from './markers.ts'
import { withSlashes } from './paths.ts'
import { CHANGES_FOLDER, commandsIn, pathFrom, type SimpleCommand } from './shell.ts'

const SHELLS = ['bash', 'pwsh']

/** The tools whose calls a remedy may quote, and a guard may stop. */
export const ACTING_TOOLS = [...SHELLS, 'edit', 'write', 'str_replace_editor', 'apply_patch']

export const isShell = (tool: string | null | undefined): boolean => SHELLS.includes(tool ?? '')

export const changesThings = (tool: string | null | undefined): boolean => ACTING_TOOLS.includes(tool ?? '')

/** DSH does not flag a failed command as an error. It ends the output with a marker. */
export const hasFailed = (output: string): boolean =>
  /(?:^|\n)\[(?:exit code: -?[1-9]\d*|timed out after [^\]\n]*|killed by signal: [^\]\n]*)\]\s*$/.test(
    output.slice(-100),
  )

/** What the index has of the usual one. */
export const EXIT_TOKENS = ['exit', 'code']

/** It does not say how the call ended. */
const hasNoOutcome = (output: string): boolean =>
  output === OUTPUT_LEFT_OUT || /^\[still running after .*moved to background job /m.test(output.slice(-500))

const text = z.string().optional().catch(undefined)
const callArguments = z
  .object({ command: text, workdir: text, file_path: text, path: text, input: text, run_in_background: z.unknown() })
  .partial()
  .catch({})

/** Of a shell's call, from its arguments as JSON. */
export const lineOfCall = (args: string): string => parseAs(callArguments, args)?.command ?? ''

const PATCHED_FILE = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*\S)/gm

/** What a call would do. */
export interface Deed {
  /** Of a shell, as it was written. */
  line?: string
  commands: SimpleCommand[]
  /** Those that an editor changes, as they were named. */
  files: string[]
}

/** `folder` is where the call starts from. */
export function deedOf(tool: string, given: unknown, folder: string): Deed {
  const { command, workdir = '.', file_path, path, input = '', run_in_background } = callArguments.parse(given)
  if (isShell(tool)) {
    const commands = commandsIn(command ?? '', tool, pathFrom(folder, withSlashes(workdir)))
    // What comes back from the background is a job's id.
    return {
      line: command,
      commands: commands.map((own) => (run_in_background ? { ...own, ownsExit: false, isHeard: false } : own)),
      files: [],
    }
  }
  if (tool === 'apply_patch')
    return { commands: [], files: Array.from(input.matchAll(PATCHED_FILE), ([, file]) => file!) }
  return { commands: [], files: changesThings(tool) && command !== 'view' ? [file_path ?? path ?? []].flat() : [] }
}

export interface Logged {
  tool?: string | null
  text: string
  time?: number
  /** These two say where its session worked. */
  folder?: string | null
  subfolder?: string | null
}

export interface Action<Stored extends Logged = Logged> extends Deed {
  call: Stored
  /** Undefined if it was cancelled or had not ended, or its output was not stored. */
  result?: Stored
}

export const folderOfCall = ({ folder, subfolder }: Pick<Logged, 'folder' | 'subfolder'>): string =>
  pathFrom(withSlashes(folder ?? '.'), subfolder ?? '.')

function actionOf<Stored extends Logged>(call: Stored): Action<Stored> {
  return { call, ...deedOf(call.tool!, argumentsOfCall(call.text, call.tool!), folderOfCall(call)) }
}

/** The commands and edits among a session's entries. Entries have no call ids, but results are stored in the order of their calls. */
export function actionsIn<Stored extends Logged>(entries: Stored[]): Action<Stored>[] {
  const actions: Action<Stored>[] = []
  let waiting: Action<Stored>[] = []
  for (const entry of entries.filter(({ tool }) => changesThings(tool))) {
    if (isCall(entry)) {
      // The calls of one message share its time. Earlier ones that are still waiting were cancelled.
      waiting = [...waiting.filter(({ call }) => call.time === entry.time), actionOf(entry)]
      actions.push(waiting.at(-1)!)
    } else {
      const answered = waiting.find(({ call }) => call.tool === entry.tool)
      waiting = waiting.filter((action) => action !== answered)
      if (answered && !hasNoOutcome(entry.text)) answered.result = entry
    }
  }
  return actions.filter(({ line, files }) => line ?? files.length > 0)
}

const OPENING_MOVES = new RegExp(String.raw`^(?:${CHANGES_FOLDER} [^&;\n]+(?:&&|;)\s*)+(?=\S)`, 'i')

/** A call in a line, without the steps that only go to a folder. */
export const describe = ({ call, line, files }: Action): string =>
  line?.replace(OPENING_MOVES, '') ?? `${call.tool} ${files.join(' ')}`
