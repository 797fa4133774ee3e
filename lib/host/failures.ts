// The commands that have failed in each session since its model's last step.
import type { MessageInput } from '../../src/api/inputs.ts'
import { isShell } from '../../src/text/calls.ts'
import { failedResultsIn } from '../../src/text/commands.ts'
import type { Session } from '../dsh/types.ts'

export class Failures {
  readonly #bySession = new WeakMap<Session, MessageInput[]>()

  note(session: Session, messages: MessageInput[]): void {
    const shells = messages.filter(({ tool }) => isShell(tool))
    if (shells.length > 0) this.#bySession.set(session, [...(this.#bySession.get(session) ?? []), ...shells])
  }

  /** Their results. */
  take(session: Session): MessageInput[] {
    const messages = this.#bySession.get(session) ?? []
    this.#bySession.delete(session)
    return failedResultsIn(messages)
  }
}
