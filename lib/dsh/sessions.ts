import type { SessionInput } from '../../src/api/inputs.ts'
import { afterEvent, afterMessage, type Audience, OWNER_ALONE } from './guests.ts'
import { isSubagent, movedTo, sessionOf } from './shapes.ts'
import type { Context, Message, Session } from './types.ts'

/** Gives what is known of a live session, with the directory that it works in now. */
export function followSessions(ctx: Context): (session: Session) => SessionInput {
  const moves = new WeakMap<Session, string>()
  ctx.on('session/event', (session, event) => {
    const directory = movedTo(event)
    if (directory) moves.set(session, directory)
  })
  return (session) => {
    const { header } = session
    // No event tells of a move that was made before the session was resumed. Without a `cwd`, DSH gives its own default.
    const cwd = moves.get(session) ?? (header.cwd && (ctx.get('workingDirectory')?.get(session) ?? header.cwd))
    return sessionOf({ ...header, cwd }, () => session.deriveMessages().map(({ id }) => id))
  }
}

/** Gives whether a session is working for a guest. A subagent does for good, if its parent was when it began. */
export function followGuests(ctx: Context): (session: Session, arriving?: Message[]) => boolean {
  const subagents = new WeakMap<Session, boolean>()
  // Events are followed, since a compaction takes a guest's prompt out of the messages.
  const audiences = new WeakMap<Session, Audience>()
  const audienceOf = (session: Session): Audience =>
    audiences.get(session) ?? session.deriveMessages().reduce(afterMessage, OWNER_ALONE)
  ctx.on('session/event', (session, event) => {
    try {
      audiences.set(session, afterEvent(audienceOf(session), event))
    } catch {
      // Capture reports an event of an unknown shape.
    }
  })
  return function servesGuest(session, arriving = []): boolean {
    if (!isSubagent(session.header)) return arriving.reduce(afterMessage, audienceOf(session)).hasGuest
    const parent = subagents.has(session) ? undefined : ctx.get('sessions')?.get(session.header.parentSession ?? '')
    if (parent) subagents.set(session, servesGuest(parent))
    return subagents.get(session) ?? false
  }
}
