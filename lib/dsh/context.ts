// What a live session's model can see.
import type { TurnInput } from '../../src/api/inputs.ts'
import { isCheckpoint, isGuests, isInstructions, isOurs, textOf, TOOL_NAME, toolResultOf } from './shapes.ts'
import { answerId, QUESTION_TOOL, speechIn } from './speech.ts'
import type { Message } from './types.ts'

export const idsOf = (messages: Message[]): string[] => messages.map(({ id }) => id)

/** Whether a guest is among those whom the model is answering now. */
export function isGuestsTurn(messages: Message[]): boolean {
  const spoken = messages.findLastIndex((message) => isGuests(message) || !!speechIn(message))
  const before = messages.slice(0, Math.max(0, spoken)).findLastIndex(({ role }) => role === 'assistant')
  return messages.slice(before + 1, spoken + 1).some(isGuests)
}

export function contextOf(messages: Message[]): TurnInput['context'] {
  const ourCalls = new Set<string | undefined>()
  const questions = new Set<string | undefined>()
  const [shown, messageIds]: [string[], string[]] = [[], []]
  for (const message of messages) {
    for (const block of message.content) {
      if (block.type === 'tool-call' && block.name === TOOL_NAME) ourCalls.add(block.id)
      if (block.type === 'tool-call' && block.name === QUESTION_TOOL) questions.add(block.id)
    }
    const result = toolResultOf(message)
    const id = message.role === 'assistant' ? message.id : speechIn(message)?.id
    if (id) messageIds.push(id)
    if (result && questions.delete(result.callId)) messageIds.push(answerId(message.id))
    if (result && ourCalls.delete(result.callId)) shown.push(result.text)
    else if (isOurs(message)) shown.push(textOf(message.content))
  }
  return {
    messageIds,
    shown: shown.join('\n'),
    instructions: textOf(messages.filter(isInstructions).flatMap(({ content }) => content)),
    compaction: messages.findLast(isCheckpoint)?.id,
  }
}

/** Every text in the context that may hold a secret. */
export const textsOf = (messages: Message[]): string[] =>
  messages.map((message) => toolResultOf(message)?.text ?? textOf(message.content))
