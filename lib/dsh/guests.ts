// Whom the model is answering, in a session that its owner shares with guests.
import { isGuests } from './shapes.ts'
import { speechIn } from './speech.ts'
import type { Message } from './types.ts'

/** Follows a session's messages, in order. */
export class Audience {
  /** A guest is among those who have spoken since the reply before. */
  hasGuest = false
  #isAnswered = true

  follow(message: Message): void {
    if (message.role === 'assistant') {
      this.#isAnswered = true
    } else if (isGuests(message) || (speechIn(message) && message.source?.kind !== 'goal')) {
      // A goal's round is nobody's new prompt, since the goal may have been set for a guest.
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
