// The commands that have failed in each session since its model's last step.
import type { MessageInput } from '../../src/inputs.ts'
import { hasFailed, isShell } from '../../src/text/calls.ts'
import type { Session } from '../dsh/types.ts'

export class Failures {
  readonly #bySession = new WeakMap<Session, MessageInput[]>()

  note(session: Session, messages: MessageInput[]): void {
    const failed = messages.filter(({ tool, text }) => isShell(tool) && hasFailed(text))
    if (failed.length > 0) this.#bySession.set(session, [...this.take(session), ...failed])
  }

  take(session: Session): MessageInput[] {
    const failed = this.#bySession.get(session) ?? []
    this.#bySession.delete(session)
    return failed
  }
}
