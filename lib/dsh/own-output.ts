// Tells a tool's result that quotes memory. Such a result is not stored, or a copy would outlive the forgetting of its original.
import { NAME, TOOL_NAME } from '../../src/model/product.ts'
import { DAY, DAY_AND_TIME, REF } from '../../src/model/ref.ts'
import { isShell, lineOfCall } from '../../src/text/calls.ts'
import { literally } from '../../src/text/phrase.ts'
import { PAGE_PHRASES } from '../../src/wording/page.ts'
import { REPORT_PHRASES } from '../reports/phrases.ts'
import { QUOTED_HISTORY } from '../reports/reports.ts'
import { CODE_TOOL } from './shapes.ts'

/** The other commands print only counts and paths, and what fails or passes beside them may make a remedy. */
export const QUOTING_COMMANDS = ['add', 'block', 'brief', 'forget', 'read', 'search', 'secrets']

/** The program's name, and such a command before the next one begins. It goes by the text, to see into any shell's loops and quotes. */
const QUOTING_CALL = new RegExp(
  String.raw`${NAME}[^\s|;&]{0,40}\s(?:[^|;&\n]|[\\\x60]\r?\n){0,500}?(?<![\w./\\-])(?:${QUOTING_COMMANDS.join('|')})(?![\w./\\-])`,
)

/** The call tells what its output cannot, once a pipe has cut that. */
const runsQuotingCommand = (args: string): boolean => args.includes(NAME) && QUOTING_CALL.test(lineOfCall(args))

/** An entry as the command or a route prints it, in text or in JSON. A block's other lines are too like those of logs and git. */
const PRINTED_ENTRY = new RegExp(
  String.raw`^(?:${REPORT_PHRASES.en.remembered})?\[${REF}\] ${DAY_AND_TIME} |"ref": ?"${REF}",\s*"source"`,
  'm',
)
/** The same, for a line of a project's page. */
const PRINTED_LINE = new RegExp(
  String.raw`^ *\[${REF}\] .* \(${DAY}[;)]|"given": ?"(?:${Object.keys(PAGE_PHRASES.en.given).join('|')})"`,
  'm',
)

/** A session's digest or a fact, as a route gives it. */
const PRINTED_SUMMARY = /"digest": ?\{\s*"period"|"withheld": ?\w+,\s*"replacedBy"/

/** An entry of an export. */
const EXPORTED_ENTRY = /"storedAt": ?\d+,\s*"markedAt"/

/** The preview of sharing lines to a file. */
const PRINTED_SHARING = new RegExp(
  String.raw`^${literally(PAGE_PHRASES.en.confirmSharing)}|\],\s*"asOf": ?"${REF}"`,
  'm',
)

const FORMS = [PRINTED_ENTRY, PRINTED_LINE, PRINTED_SUMMARY, EXPORTED_ENTRY, PRINTED_SHARING]

const printsForPrograms = (tool: string): boolean => isShell(tool) || tool === CODE_TOOL || tool === 'job_output'

/** Ids inside a program count the calls that fail this, and forgetting goes by id. So it must match no more and no less. */
export const printsEntries = (tool: string, output: string): boolean =>
  output.startsWith(QUOTED_HISTORY) || (isShell(tool) && PRINTED_ENTRY.test(output))

/** The output tells when the call does not: a script, a route or a background job printed it, or the plugin loaded in mid-call. */
export const isOwnOutput = (tool: string, args: string, output: string): boolean =>
  tool === TOOL_NAME ||
  output.startsWith(QUOTED_HISTORY) ||
  (isShell(tool) && runsQuotingCommand(args)) ||
  (printsForPrograms(tool) && FORMS.some((form) => form.test(output)))
