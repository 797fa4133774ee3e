// Everything that differs between DSH's versions is here.
import { randomUUID } from 'node:crypto'
import type { SessionInput } from '../../src/api/inputs.ts'
import { idFrom } from '../../src/model/entry.ts'
import { LIMITS } from '../../src/model/limits.ts'
import { NAME } from '../../src/model/product.ts'
import type {
  ContentBlock,
  Context,
  InnerCall,
  Message,
  Revision,
  Services,
  Session,
  SessionEvent,
  SessionHeader,
  ToolCall,
} from './types.ts'

/** The tool that runs a program, which may call any other. */
export const CODE_TOOL = 'run_code'

export const textOf = (content: ContentBlock[]): string =>
  content.flatMap((block) => (block.type === 'text' && block.text ? [block.text] : [])).join('\n')

/** The message that an event adds to its session, if any. */
export function messageIn({ type, data }: SessionEvent): Message | undefined {
  if (type === 'user/message') return data as Message
  return type === 'assistant/message' || type === 'tool/result' ? (data as { message: Message }).message : undefined
}

/** The same, unless it restates earlier ones, as a summary or a pruned result does. */
export const newMessageIn = (event: SessionEvent): Message | undefined =>
  typeof event.surfaceOp === 'object' ? undefined : messageIn(event)

/** Format 4 rejects the older source, and migration from older formats rejects the newer, or any further key. */
export function injectedMessage({ version }: SessionHeader, text: string): Message {
  const source =
    version >= 4 ? { kind: `plugin:${NAME}`, form: 'recall' } : { kind: 'plugin', plugin: NAME, form: 'recall' }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}

export const isOurs = ({ source }: Message): boolean => source?.kind === `plugin:${NAME}` || source?.plugin === NAME

/** It comes before the checkpoint, and says what that will stand for. */
export const isCompactionSummary = ({ type }: SessionEvent): boolean => type === 'compaction/summary'

/** The summary that stands for a compacted range. */
export const isCheckpoint = ({ source }: Message): boolean =>
  source?.kind === 'compact-checkpoint' || source?.plugin === 'compact'

/** A subagent's prompt has this kind too. */
export const isPrompt = (message: Message): boolean => message.source?.kind === 'user' && !isGuests(message)

/** The text of each file in a message that carries AGENTS.md and the like. */
export const instructionsIn = ({ source, content }: Message): string[] =>
  source?.kind === 'agent-instructions'
    ? textOf(content).split(/^(?:Additional |Updated )?instructions from: .*$/im)
    : []

export const isOwnersPrincipal = (principal: { kind?: string }): boolean => principal.kind === 'owner'

/** A goal's prompt to go on. */
export const isRound = ({ source }: Message): boolean => source?.kind === 'goal'

/** A prompt of someone with whom the owner has shared the session. */
export const isGuests = ({ source }: Message): boolean =>
  source?.kind === 'user' && !!source.principal && !isOwnersPrincipal(source.principal)

/** A session can be shared from DSH 0.2, whose logs have this format. */
export const mayHaveGuests = ({ version }: SessionHeader): boolean => version >= 4

/** The directory that an event moves its session to, if any. */
export const movedTo = ({ type, data }: SessionEvent): string | undefined =>
  type === 'workspace-root/change' ? (data as { cwd?: string }).cwd : undefined

/** The messages that an event puts in the queue. Each is logged again when its turn comes. */
export const queuedBy = ({ type, data }: SessionEvent): Message[] =>
  type === 'agent/inbox/spliced' ? ((data as { inserted?: Message[] }).inserted ?? []) : []

/** A tool call made by a `run_code` program. DSH logs it as it starts, and again with its result. */
export const innerCallIn = ({ type, data }: SessionEvent): InnerCall | undefined =>
  /^tool\/(?:code|ptc)-dispatch(?:-start)?$/.test(type) ? (data as InnerCall) : undefined

/** The ways in which a program calls a tool, or takes it from `tools` under another name. */
const usesOf = (tool: string): RegExp[] => [
  new RegExp(String.raw`\b${tool}(?:\\?["']\])? ?\(`),
  new RegExp(String.raw`= ?tools(?:\.|\[\\?["'])${tool}\b`),
  new RegExp(String.raw`\b${tool}\b[^{}]{0,200}\} ?= ?tools\b`),
]

/** Whether a call is to a tool, or is a program that uses it. A name that is computed shows only as the program runs. */
export const callsTool = ({ name, arguments: args = '' }: ContentBlock, tool: string): boolean =>
  name === tool || (name === CODE_TOOL && args.includes(tool) && usesOf(tool).some((use) => use.test(args)))

/** A turn that is cancelled may have no end, so the next one's start counts too. */
export const isTurnBoundary = ({ type }: SessionEvent): boolean => type === 'turn/start' || type === 'turn/end'

export const isSubagent = (header: SessionHeader): boolean => header.origin === 'subagent'

/** Anywhere else, DSH takes `ask` for a denial. */
export const canPrompt = (ctx: Context, session: Session): boolean =>
  !!ctx.get('webServer') && !isSubagent(session.header) && ctx.get('approval')?.effectivePolicy?.(session) === 'ask'

/** As it is stored. A call's own id is unique only within its message. */
const idOfCall = (messageId?: string, callId?: string): string => idFrom(messageId, callId)

export type MadeCall = ContentBlock & { storedId: string }

/** A message's calls, each with the id that it is stored under. */
export const callsIn = ({ id, content }: Message): MadeCall[] =>
  content.flatMap((block) => (block.type === 'tool-call' ? { ...block, storedId: idOfCall(id, block.id) } : []))

export const idOfLiveCall = (session: Session, { callId, rootCallId }: ToolCall): string =>
  idOfCall(session.deriveMessages().findLast(({ role }) => role === 'assistant')?.id, rootCallId ?? callId)

/** From 0.2 a result is a message of its own role; before, it is a block in a user message. */
export function toolResultOf(message: Message): { callId: string | undefined; text: string } | undefined {
  const result = message.role === 'tool' ? message : message.content.find(({ type }) => type === 'tool-result')
  return result && { callId: result.toolCallId ?? message.source?.callId, text: textOf(result.content ?? []) }
}

/** The calls that await a result after a message, and the one that it answers. `follow` picks from those of a reply. */
export function pairCalls<Call extends { id?: string }>(
  awaiting: Call[],
  message: Message,
  follow: (calls: MadeCall[]) => Call[],
): { awaiting: Call[]; answered?: Call } {
  if (message.role === 'assistant') return { awaiting: follow(callsIn(message)) }
  const result = awaiting.length > 0 ? toolResultOf(message) : undefined
  const answered = result && awaiting.find(({ id }) => id === result.callId)
  return { awaiting: awaiting.filter((call) => call !== answered), answered }
}

/** From 0.2 a fork does not name its parent, which is then found from the messages that it began with. */
export function sessionOf(header: SessionHeader, messageIds: () => string[]): SessionInput {
  return {
    id: header.id,
    workspace: header.cwd || undefined,
    createdAt: header.createdAt,
    parent: header.parentSession,
    seedIds: header.isSeeded && !header.parentSession ? messageIds().slice(-LIMITS.idsPerRequest) : undefined,
    subagent: isSubagent(header),
  }
}

export type Persistence = Services['sessionPersistence']

/** From 0.1.5, `list` is what `listSnapshots` was. From 0.1.7 an old log's revision ends in a hash of every other log. */
export async function listRevisions(persistence: Persistence): Promise<Required<Revision>[]> {
  const listed = await (persistence.listSnapshots?.() ?? persistence.list())
  return listed.map(({ header, revision = '' }) => ({
    header,
    revision: revision.replace(/^((?:\d+:){4}\d+):.*/, '$1'),
  }))
}

/** Not through `sessionQuery`, which lists every session on each call, and on 0.1.5 throws for a fork. */
export async function readEvents(persistence: Persistence, id: string): Promise<SessionEvent[]> {
  if (persistence.inspect) return (await persistence.inspect(id)).events
  const handle = await persistence.open(id, 'read')
  try {
    return (await handle.read()).events
  } finally {
    await handle.close()
  }
}

/** Whether this host will never open the log. 0.1.5 refuses those of rc.8's subagents. */
export function isRefusal(persistence: Persistence, header: SessionHeader, error: unknown): boolean {
  const { name, code } = error as NodeJS.ErrnoException
  return /Unsupported/.test(name) || (!persistence.inspect && isSubagent(header) && !/^E[A-Z]+$/.test(code ?? ''))
}
