import type { MessageInput } from '../../src/operations.ts'
import { isPrompt, textOf, TOOL_NAME, toolResultOf } from './shapes.ts'
import type { Message, SessionEvent } from './types.ts'

/** The message that an event adds to its session, if any. */
export function messageIn({ type, data }: SessionEvent): Message | undefined {
  if (type === 'user/message') return data as Message
  return type === 'assistant/message' || type === 'tool/result' ? (data as { message: Message }).message : undefined
}

export const titleIn = ({ type, data }: SessionEvent): string | undefined =>
  type === 'session/title' ? (data as { title?: string }).title : undefined

/** Turns one session's events into what is stored. Only known kinds pass, so nothing injected is taken for speech. */
export class EventReader {
  readonly #subagent: boolean
  readonly #toolByCall = new Map<string | undefined, string>()

  constructor(subagent: boolean) {
    this.#subagent = subagent
  }

  messagesOf(event: SessionEvent): MessageInput[] {
    const message = messageIn(event)
    // A replacement restates earlier messages, as a summary or a pruned result does.
    if (!message || typeof event.surfaceOp === 'object') return []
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
      return [{ id, role: 'tool', tool, text }]
    }
    // Calls are read from here and not from `tool/call`, whose id is only unique within its message.
    const calls = content
      .filter((block) => block.type === 'tool-call')
      .map((call): MessageInput => {
        const tool = call.name || 'tool'
        this.#toolByCall.set(call.id, tool)
        return { id: `${id}:${call.id}`, role: 'tool', tool, text: `${tool}(${call.arguments ?? ''})` }
      })
    return [{ id, role: 'assistant', text: textOf(content) }, ...calls]
  }
}
