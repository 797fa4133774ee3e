import { z } from 'zod'
import * as inputs from '../../src/api/inputs.ts'
import type { Memory } from '../../src/api/operations.ts'
import { MemoryError } from '../../src/errors/error.ts'
import { parse } from '../../src/errors/validation.ts'
import { homeOfNote } from '../../src/model/entry.ts'
import { TOOL_NAME } from '../../src/model/product.ts'
import { LATE, within } from '../../src/runtime/deadline.ts'
import { TOOL_DESCRIPTION, TOOL_HINTS, TOOL_RESULTS } from '../../src/wording/tool.ts'
import { endTime, range } from '../date-arguments.ts'
import { workspaceOf } from '../dsh/sessions.ts'
import { isSubagent } from '../dsh/shapes.ts'
import type { Session, ToolDefinition } from '../dsh/types.ts'
import * as reports from '../reports/reports.ts'
import type { Plugin } from './plugin.ts'
import { searchFrom } from './search.ts'

const SESSIONS = 6
const LISTED_LABELS = 20
const ANSWER_MS = 10_000

const { name } = inputs
const narrowing = { workspace: name.optional(), session: name.optional(), ...range }

const argumentsSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('recall'), query: z.string().min(1), ...narrowing }),
  z.object({ action: z.literal('read'), ref: name, offset: z.int().optional() }),
  inputs.note
    .pick({ text: true, importance: true, slot: true, pinned: true, cites: true, replaces: true, workspace: true })
    .extend({ action: z.literal('remember'), expires: endTime.optional() }),
  z.object({ action: z.literal('retract'), ref: name, undo: z.boolean().default(false) }),
  z.object({ action: z.literal('sessions'), ...narrowing }),
  z.object({ action: z.literal('stats') }),
])

/** Limits are left out, since each word is sent with every request. DSH takes one type, so a date is given as a string. */
function parameterOf(field: string, schema: z.ZodType): object {
  const { type, ...rest } = z.toJSONSchema(schema, { io: 'input' })
  const described = { ...rest, type: typeof type === 'string' ? type : 'string', description: TOOL_HINTS[field] }
  return JSON.parse(JSON.stringify(described, ['type', 'enum', 'items', 'description']))
}

const fields: Record<string, z.ZodType> = {
  ...Object.assign({}, ...argumentsSchema.options.map(({ shape }) => shape)),
  action: z.enum(argumentsSchema.options.map(({ shape }) => shape.action.value)),
}

/** One object for all actions, since some models cannot follow a union. */
export const TOOL_DEFINITION = {
  name: TOOL_NAME,
  description: TOOL_DESCRIPTION,
  parameters: {
    type: 'object',
    properties: Object.fromEntries(
      Object.entries(fields).map(([field, schema]) => [field, parameterOf(field, schema)]),
    ),
    required: ['action'],
  },
}

/** Models often send null or '' for an argument that they do not mean to give. */
const withoutBlanks = (args: unknown): unknown =>
  Object.fromEntries(Object.entries(args ?? {}).filter(([, value]) => value !== null && value !== ''))

async function workspaceNamed(
  memory: Memory,
  given: string | undefined,
  here: string | undefined,
): Promise<string | undefined> {
  if (given === undefined || given === 'all') return undefined
  if (given === 'this') return here
  const found = await memory.workspaceNamed(given)
  if (found) return found
  const labels = (await memory.workspaces()).slice(0, LISTED_LABELS).map(({ label }) => label)
  throw new MemoryError('invalid', `workspace: must be this, all, or one of: ${labels.join(', ')}`)
}

async function run(
  { memory, monitor, liveSession, audienceOf }: Plugin,
  input: unknown,
  session: Session | undefined,
): Promise<string> {
  const args = parse(argumentsSchema, withoutBlanks(input))
  if (session && audienceOf(session).hasGuest)
    throw new MemoryError('refused', "Memory is the owner's, and a guest has asked.")
  const header = session?.header
  const here = session && workspaceOf(liveSession(session))
  const quoted = (report: string): string => `${reports.QUOTED_HISTORY}\n${report}`
  if ((args.action === 'remember' || args.action === 'retract') && header && isSubagent(header)) {
    throw new MemoryError('refused', 'A subagent cannot change memory; put it in your report instead.')
  }
  switch (args.action) {
    case 'recall': {
      const workspace = await workspaceNamed(memory, args.workspace, here)
      const options = { ...args, workspace, ...searchFrom(header?.id, here) }
      return quoted(reports.hitsReport(await memory.search(args.query, options)))
    }
    case 'read':
      return quoted(reports.readingReport(await memory.read(args.ref, { offset: args.offset, forModel: true })))
    case 'remember': {
      const workspace = args.workspace
        ? await workspaceNamed(memory, args.workspace, here)
        : homeOfNote(args.slot, here)
      const note = { ...args, workspace, expiresAt: args.expires, session: header?.id }
      const { proposed, ...remembered } = await memory.rememberAsAssistant(note, here)
      if (proposed && proposed !== 'widen') return TOOL_RESULTS.proposed(args.replaces ?? remembered.record.ref)
      return [reports.rememberedReport(remembered), proposed && TOOL_RESULTS.heldHere].filter(Boolean).join('\n')
    }
    case 'retract': {
      const { ref, isProposed } = await memory.retractAsAssistant(args.ref, !args.undo)
      return TOOL_RESULTS[isProposed ? 'proposed' : args.undo ? 'restored' : 'retracted'](ref)
    }
    case 'sessions': {
      const workspace = await workspaceNamed(memory, args.workspace, here)
      if ((args.session ?? args.from ?? args.to) === undefined) {
        return quoted(reports.sessionsReport(await memory.sessions({ workspace, limit: SESSIONS, forModel: true })))
      }
      const digest = await memory.digest({ ...args, workspace })
      return digest ? quoted(reports.digestReport(digest)) : 'Nothing is stored in that range.'
    }
    case 'stats': {
      const { health, stats } = await monitor.status()
      return reports.statusReport(health, stats)
    }
  }
}

/** A throw becomes an error result, which DSH shows to the model. */
export const memoryTool = (plugin: Plugin): ToolDefinition => ({
  ...TOOL_DEFINITION,
  output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
  async execute(args, { agent }) {
    const result = await within(ANSWER_MS, run(plugin, args, agent?.session))
    if (result === LATE) throw new MemoryError('busy', 'Memory did not answer in time.')
    return result
  },
})
