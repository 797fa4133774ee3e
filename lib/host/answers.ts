// DSH shows our mark beside the last reply of a turn, so that reply's id is given to the turn's receipts.
import { messageIn, textOf } from '../dsh/shapes.ts'
import type { Context, Session } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

export function followAnswers(ctx: Context, { memory, outbox }: Plugin): void {
  const lastReply = new WeakMap<Session, string | undefined>()
  ctx.on('session/event', (session, event) => {
    const reply = event.type === 'assistant/message' ? messageIn(event) : undefined
    // Capture reports an event of an unknown shape.
    if (Array.isArray(reply?.content)) {
      // A turn that is stopped during a call has no answer, and leaves its receipts to the next.
      const isAnswer = textOf(reply.content).trim() !== '' && !reply.content.some((part) => part?.type === 'tool-call')
      lastReply.set(session, isAnswer ? reply.id : undefined)
    }
    const answer = event.type === 'turn/end' && lastReply.get(session)
    if (!answer) return
    lastReply.delete(session)
    outbox.post(() => memory.saveAnswer({ id: session.header.id }, answer))
  })
}
