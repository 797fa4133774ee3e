import type { MessageInput } from '../../src/api/inputs.ts'
import { authorOfPrompt, idFrom, OTHERS_SPEECH } from '../../src/model/entry.ts'
import { TOOL_NAME } from '../../src/model/product.ts'
import { changesThings, isShell } from '../../src/text/calls.ts'
import { textOfCall } from '../../src/text/json.ts'
import { OUTPUT_LEFT_OUT } from '../../src/text/markers.ts'
import { withoutGuardBlocks } from '../../src/wording/frame.ts'
import { afterEvent, type Audience, OWNER_ALONE, usersGoalIn } from './guests.ts'
import { isOwnOutput, printsEntries } from './own-output.ts'
import {
  callsTool,
  CODE_TOOL,
  innerCallIn,
  isGuests,
  isRound,
  isTurnBoundary,
  type MadeCall,
  newMessageIn,
  pairCalls,
  queuedBy,
  textOf,
  toolResultOf,
} from './shapes.ts'
import { answerId, answersOf, goalSpeech, QUESTION_TOOL, speechIn } from './speech.ts'
import type { InnerCall, Message, SessionEvent } from './types.ts'

export const titleIn = ({ type, data }: SessionEvent): string | undefined =>
  type === 'session/title' ? (data as { title?: string }).title : undefined

interface Kept {
  answers?: string
  output?: string
  quotesMemory?: boolean
}

/** What is kept of a call's result: the user's answers to a form, or the output, or neither if it quotes memory. */
function keptOf(tool: string, args: string, result: string): Kept {
  if (isOwnOutput(tool, args, result))
    return { quotesMemory: true, output: isShell(tool) || tool === CODE_TOOL ? OUTPUT_LEFT_OUT : undefined }
  const answers = tool === QUESTION_TOOL ? answersOf(args, result) : ''
  return answers === '' ? { output: withoutGuardBlocks(result) } : { answers }
}

interface Call {
  id?: string
  storedId: string
  tool: string
  arguments: string
  /** The commands and edits of a `run_code` program. They wait for its end, as it may yet turn out to use memory. */
  inner: MessageInput[]
  /** One of its calls has quoted memory, which it may print in any form. */
  holdsQuotation?: boolean
}

const callOf = (made: MadeCall): Call => ({
  id: made.id,
  storedId: made.storedId,
  tool: callsTool(made, TOOL_NAME) ? TOOL_NAME : made.name || 'tool',
  arguments: made.arguments ?? '',
  inner: [],
})

/** Turns one session's events into what is stored. Only known kinds pass, so nothing injected is taken for speech. */
export class EventReader {
  readonly #subagent: boolean
  /** Those that await their result. */
  #calls: Call[] = []

  /** Undefined between turns. */
  #turn: { hasRequest: boolean } | undefined
  #audience: Audience

  constructor(subagent: boolean, audience = OWNER_ALONE) {
    this.#subagent = subagent
    this.#audience = audience
  }

  /** Whether what the user says next joins a turn that another message has begun. */
  get hasRequest(): boolean {
    return this.#turn?.hasRequest ?? false
  }

  messagesOf(event: SessionEvent): MessageInput[] {
    // What the memory says is never stored, or a copy would outlive the forgetting of its original.
    return this.#partsOf(event)
      .filter(({ role, text, tool }) => (text !== '' || role === 'user') && tool !== TOOL_NAME)
      .map((part) => this.#inTurn({ time: event.time, ...part }))
  }

  /** What is said to a guest is kept as tool output is: it can be searched, but is never learned from or given unasked. */
  #inTurn(part: MessageInput): MessageInput {
    if (part.queued || part.role === 'tool') return part
    if (this.#audience.hasGuest) {
      if (part.role === 'assistant') return { ...part, role: 'tool', tool: OTHERS_SPEECH.reply }
      // A form does not say who filled it in.
      if (part.partOf) return { ...part, role: 'tool', tool: QUESTION_TOOL }
    }
    if (part.role !== 'user' || !this.#turn) return part
    const { hasRequest } = this.#turn
    this.#turn.hasRequest = true
    return hasRequest ? { ...part, joinsTurn: true } : part
  }

  #partsOf(event: SessionEvent): MessageInput[] {
    this.#audience = afterEvent(this.#audience, event)
    const goal = this.#subagent ? undefined : usersGoalIn(this.#audience, event)
    if (goal) return [{ ...goalSpeech(goal.id, goal.objective), role: 'user' }]
    if (isTurnBoundary(event)) {
      this.#calls = []
      this.#turn = event.type === 'turn/start' ? { hasRequest: false } : undefined
    }
    const queued = this.#subagent
      ? []
      : queuedBy(event).flatMap((message) => (isGuests(message) ? message : (speechIn(message) ?? [])))
    if (queued.length > 0) return queued.map(({ id }) => ({ id, role: 'user', text: '', queued: true }))
    const inner = innerCallIn(event)
    if (inner) this.#noteInnerCall(inner, event.time)
    const message = newMessageIn(event)
    if (!message) return []
    const { awaiting, answered } = pairCalls(this.#calls, message, (calls) => calls.map(callOf))
    this.#calls = awaiting
    if (event.type === 'tool/result') return this.#resultOf(message, answered)
    if (event.type === 'assistant/message') return this.#replyOf(message)
    if (isGuests(message)) {
      // The first has no text, and only says that a turn begins.
      return [
        { id: message.id, role: 'user', text: '' },
        { id: message.id, role: 'tool', tool: OTHERS_SPEECH.guest, text: textOf(message.content) },
      ]
    }
    const speech = isRound(message) ? undefined : speechIn(message)
    return speech ? [{ ...speech, ...authorOfPrompt(this.#subagent) }] : []
  }

  /** Calls are read from here and not from `tool/call`, whose id is only unique within its message. */
  #replyOf({ id, content, source }: Message): MessageInput[] {
    const model = source?.provider && source.model ? { provider: source.provider, model: source.model } : undefined
    const calls = this.#calls.map(({ storedId, tool, arguments: args }): MessageInput => ({
      id: storedId,
      role: 'tool',
      tool,
      text: textOfCall(tool, args),
      model,
    }))
    return [{ id, role: 'assistant', text: textOf(content), model }, ...calls]
  }

  #noteInnerCall({ name: tool = '', rootCallId, arguments: given, content }: InnerCall, time: number): void {
    const root = this.#calls.find(({ id }) => id === rootCallId)
    if (root && tool === TOOL_NAME) root.tool = TOOL_NAME
    if (!root || !content) return
    // Forgetting goes by id, so what takes a place in `inner` must never change. An unanswered form takes one.
    const id = idFrom(root.storedId, root.inner.length)
    const args = JSON.stringify(given ?? {})
    const result = textOf(content)
    const { answers, output, quotesMemory } = keptOf(tool, args, result)
    root.holdsQuotation ||= quotesMemory
    // These answers are in no context, since the model sees only what its program prints.
    if (tool === QUESTION_TOOL) root.inner.push({ id, role: 'user', text: answers ?? '', time })
    if (output !== undefined && changesThings(tool) && !printsEntries(tool, result)) {
      root.inner.push({ id, role: 'tool', tool, text: textOfCall(tool, args), time, partOf: root.storedId })
      root.inner.push({ id: idFrom(id, 'result'), role: 'tool', tool, text: output, time })
    }
  }

  #resultOf(message: Message, call?: Call): MessageInput[] {
    const { id } = message
    const { answers, output } = keptOf(call?.tool ?? '', call?.arguments ?? '', toolResultOf(message)?.text ?? '')
    if (answers) return [{ id: answerId(id), role: 'user', text: answers, partOf: id }]
    if (output === undefined) return []
    return [
      ...(call?.inner ?? []).filter(({ text }) => text !== '').map((part) => ({ partOf: id, ...part })),
      { id, role: 'tool', tool: call?.tool, text: call?.holdsQuotation ? OUTPUT_LEFT_OUT : output },
    ]
  }
}
