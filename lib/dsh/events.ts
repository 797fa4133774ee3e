import type { MessageInput } from '../../src/inputs.ts'
import { QUOTED_HISTORY } from '../../src/wording/reports.ts'
import { isInnerCall, isPrompt, textOf, TOOL_NAME, toolResultOf } from './shapes.ts'
import type { ContentBlock, Message, SessionEvent } from './types.ts'

/** The message that an event adds to its session, if any. */
export function messageIn({ type, data }: SessionEvent): Message | undefined {
  if (type === 'user/message') return data as Message
  return type === 'assistant/message' || type === 'tool/result' ? (data as { message: Message }).message : undefined
}

export const titleIn = ({ type, data }: SessionEvent): string | undefined =>
  type === 'session/title' ? (data as { title?: string }).title : undefined

const CALLS_OUR_TOOL = new RegExp(String.raw`\b${TOOL_NAME}(?:\\?["']\])? ?\(`)
/** An entry as the command or a route prints it, in text or in JSON. */
const PRINTED_ENTRY =
  /^(?:Remembered: )?\[[0-9a-z]{10}\] \d{4}-\d\d-\d\d \d\d:\d\d |"ref": ?"[0-9a-z]{10}",\s*"source"/m

const usesMemory = ({ name, arguments: args = '' }: ContentBlock): boolean =>
  name === TOOL_NAME || (name === 'run_code' && CALLS_OUR_TOOL.test(args))

/** For when the call does not show it: the command was run in a shell, or the plugin loaded in mid-call. */
const isOurOutput = (tool: string | undefined, text: string): boolean =>
  text.startsWith(QUOTED_HISTORY) || (/^(?:bash|pwsh|run_code)$/.test(tool ?? '') && PRINTED_ENTRY.test(text))

/** Turns one session's events into what is stored. Only known kinds pass, so nothing injected is taken for speech. */
export class EventReader {
  readonly #subagent: boolean
  readonly #toolByCall = new Map<string | undefined, string>()

  constructor(subagent: boolean) {
    this.#subagent = subagent
  }

  messagesOf(event: SessionEvent): MessageInput[] {
    if (isInnerCall(event)) {
      const { name, rootCallId } = event.data as { name?: string; rootCallId?: string }
      if (name === TOOL_NAME) this.#toolByCall.set(rootCallId, TOOL_NAME)
    }
    const message = messageIn(event)
    // A replacement restates earlier messages, as a summary or a pruned result does.
    if (!message || typeof event.surfaceOp === 'object') return []
    // What the memory says is never stored, or a copy would outlive the forgetting of its original.
    return this.#partsOf(event.type, message)
      .filter(({ text, tool }) => text !== '' && tool !== TOOL_NAME)
      .map((part) => ({ ...part, time: event.time }))
  }

  #partsOf(type: string, message: Message): MessageInput[] {
    const { id, content } = message
    if (type === 'user/message') {
      if (!isPrompt(message)) return []
      return [
        this.#subagent
          ? { id, role: 'tool', tool: 'subagent prompt', text: textOf(content) }
          : { id, role: 'user', text: textOf(content) },
      ]
    }
    if (type === 'tool/result') {
      const { callId, text = '' } = toolResultOf(message) ?? {}
      const tool = this.#toolByCall.get(callId)
      this.#toolByCall.delete(callId)
      return isOurOutput(tool, text) ? [] : [{ id, role: 'tool', tool, text }]
    }
    // Calls are read from here and not from `tool/call`, whose id is only unique within its message.
    const calls = content
      .filter((block) => block.type === 'tool-call')
      .map((call): MessageInput => {
        const tool = usesMemory(call) ? TOOL_NAME : call.name || 'tool'
        this.#toolByCall.set(call.id, tool)
        return { id: `${id}:${call.id}`, role: 'tool', tool, text: `${tool}(${call.arguments ?? ''})` }
      })
    return [{ id, role: 'assistant', text: textOf(content) }, ...calls]
  }
}
