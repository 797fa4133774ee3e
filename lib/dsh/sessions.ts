import type { SessionInput } from '../../src/api/inputs.ts'
import { NO_DIRECTORY } from '../../src/model/entry.ts'
import { afterMessage, type Audience, AudienceHistory, delegatorOf } from './guests.ts'
import { movedTo, sessionOf } from './shapes.ts'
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
  const histories = new WeakMap<Session, AudienceHistory>()
  function historyOf(session: Session): AudienceHistory {
    if (histories.has(session)) return histories.get(session)!
    const id = delegatorOf(session.header)
    const delegator = id === undefined ? undefined : ctx.get('sessions')?.get(id)
    return new AudienceHistory(session.header, delegator && historyOf(delegator), session.deriveMessages())
  }
  ctx.on('session/event', (session, event) => {
    try {
      const history = historyOf(session)
      history.note(event)
      histories.set(session, history)
    } catch {
      // Capture reports an event of an unknown shape.
    }
  })
  return (session, arriving = []) => arriving.reduce(afterMessage, historyOf(session).audience)
}

/** As the operations that take a workspace name it. To give them none would mean all. */
export const workspaceOf = ({ workspace = NO_DIRECTORY }: SessionInput): string => workspace
