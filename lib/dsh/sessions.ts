import type { SessionInput } from '../../src/api/inputs.ts'
import { NO_DIRECTORY } from '../../src/model/entry.ts'
import { afterEvent, afterMessage, type Audience, delegatedBy, OWNER_ALONE } from './guests.ts'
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

/** Gives whom a live session is working for, once these messages have arrived. */
export function followGuests(ctx: Context): (session: Session, arriving?: Message[]) => Audience {
  // Events are followed, since a compaction takes a guest's prompt out of the messages.
  const audiences = new WeakMap<Session, Audience>()
  function audienceOf(session: Session): Audience {
    if (audiences.has(session)) return audiences.get(session)!
    const { header } = session
    const parent = isSubagent(header) ? ctx.get('sessions')?.get(header.parentSession ?? '') : undefined
    return session
      .deriveMessages()
      .reduce(afterMessage, parent ? delegatedBy(audienceOf(parent).hasGuest) : OWNER_ALONE)
  }
  ctx.on('session/event', (session, event) => {
    try {
      audiences.set(session, afterEvent(audienceOf(session), event))
    } catch {
      // Capture reports an event of an unknown shape.
    }
  })
  return (session, arriving = []) => arriving.reduce(afterMessage, audienceOf(session))
}

/** As the operations that take a workspace name it. To give them none would mean all. */
export const workspaceOf = ({ workspace = NO_DIRECTORY }: SessionInput): string => workspace
