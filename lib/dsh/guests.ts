// Whom the model is answering, in a session that its owner shares with guests.
import { isGuests } from './shapes.ts'
import { GOAL_TOOLS, speechIn } from './speech.ts'
import type { ContentBlock, Message } from './types.ts'

/** Also from inside a program. */
const setsGoal = ({ type, name, arguments: args = '' }: ContentBlock): boolean =>
  type === 'tool-call' && GOAL_TOOLS.some((tool) => name === tool || (name === 'run_code' && args.includes(tool)))

/** Follows a session's messages, in order. */
export class Audience {
  /** A guest is among those who have spoken since the reply before. */
  hasGuest = false
  #isAnswered = true
  /** The model set the goal while it was answering a guest, so the goal's rounds speak for them. */
  #isGuestsGoal = false

  follow(message: Message): void {
    if (message.role === 'assistant') {
      this.#isAnswered = true
      if (message.content.some(setsGoal)) this.#isGuestsGoal = this.hasGuest
    } else if (message.source?.kind === 'goal') {
      // Its round is nobody's new prompt, and a compaction may have taken the call that set it.
      this.hasGuest ||= this.#isGuestsGoal
    } else if (isGuests(message) || speechIn(message)) {
      this.hasGuest = isGuests(message) || (this.hasGuest && !this.#isAnswered)
      this.#isAnswered = false
    }
  }
}

export function isGuestsTurn(messages: Message[]): boolean {
  const audience = new Audience()
  for (const message of messages) audience.follow(message)
  return audience.hasGuest
}
