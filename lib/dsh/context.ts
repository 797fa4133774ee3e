// What a live session's model can see.
import type { TurnInput } from '../../src/api/inputs.ts'
import { TOOL_NAME } from '../../src/model/product.ts'
import { withoutAuthorityTags } from '../../src/text/defuse.ts'
import {
  callsIn,
  callsTool,
  instructionsIn,
  isCheckpoint,
  isOurs,
  type MadeCall,
  pairCalls,
  textOf,
  toolResultOf,
} from './shapes.ts'
import { answerId, speechIn } from './speech.ts'
import type { Message } from './types.ts'

function resultsOfOurTool(messages: Message[]): Set<Message> {
  const results = new Set<Message>()
  let ours: MadeCall[] = []
  for (const message of messages) {
    const { awaiting, answered } = pairCalls(ours, message, (calls) =>
      calls.filter((call) => callsTool(call, TOOL_NAME)),
    )
    if (answered) results.add(message)
    ours = awaiting
  }
  return results
}

/** The ids under which their speech is stored, if they have any. Any result may be the answers to a form. */
const speechIdsOf = (messages: Message[]): string[] =>
  messages.flatMap((message) => {
    if (message.role === 'assistant') return message.id
    return speechIn(message)?.id ?? answerId(message.id)
  })

/** What a compaction names them by. It finds the other entries that were made from them by these. */
export const storedIdsOf = (messages: Message[]): string[] => [
  ...new Set(
    messages.flatMap((message) =>
      [message.id, speechIn(message)?.id ?? [], callsIn(message).map(({ storedId }) => storedId)].flat(),
    ),
  ),
]

/** The id of the latest. */
export const compactionIn = (messages: Message[]): string | undefined => messages.findLast(isCheckpoint)?.id

export function contextOf(messages: Message[]): TurnInput['context'] {
  const ourResults = resultsOfOurTool(messages)
  function shownIn(message: Message): string[] {
    if (isOurs(message)) return textsOf([message])
    // A program may print anything beside the tool's lines, and none of that may pass for a block.
    return ourResults.has(message) ? textsOf([message]).map(withoutAuthorityTags) : []
  }
  return {
    messageIds: speechIdsOf(messages),
    shown: messages.flatMap(shownIn).join('\n'),
    instructions: messages.flatMap(instructionsIn),
    compaction: compactionIn(messages),
  }
}

/** Every text in the context that may hold a secret. */
export const textsOf = (messages: Message[]): string[] =>
  messages.map((message) => toolResultOf(message)?.text ?? textOf(message.content))
