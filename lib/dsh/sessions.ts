import type { SessionInput } from '../../src/inputs.ts'
import { idsOf } from './context.ts'
import { movedTo, sessionOf } from './shapes.ts'
import type { Context, Session } from './types.ts'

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
    return sessionOf({ ...header, cwd }, () => idsOf(session.deriveMessages()))
  }
}
