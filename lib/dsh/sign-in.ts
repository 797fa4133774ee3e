// Whom DSH's own sign-in admits. Whatever is not understood is a no, and then only our token lets a request in.
import type { IncomingMessage } from 'node:http'
import { isOwnersPrincipal } from './shapes.ts'
import type { Context } from './types.ts'

function verdictOn(ctx: Context, request: IncomingMessage): boolean {
  const connection = ctx.get('connection')
  if (!connection) return false
  const peer = connection.admit?.(request).peer
  if (peer?.principal) return isOwnersPrincipal(peer.principal)
  if (connection.requestRejection) return connection.requestRejection(request) === undefined
  // Only a host from before the sign-in has neither of those, and still has this.
  return !connection.admit && !!ctx.get('sessionPersistence')?.inspect
}

export function isOwner(ctx: Context, request: IncomingMessage): boolean {
  try {
    return verdictOn(ctx, request)
  } catch {
    return false
  }
}

/** Undefined where there is no web server, or it is not listening. */
export function originOf(ctx: Context): string | undefined {
  const web = ctx.get('webServer')
  if (!web?.port) return undefined
  const url = new URL(web.getOrigin?.() ?? `http://127.0.0.1:${web.port}`)
  // The routes answer only on loopback, which a server on every address has too.
  if (['0.0.0.0', '[::]'].includes(url.hostname)) url.hostname = '127.0.0.1'
  return url.origin
}
