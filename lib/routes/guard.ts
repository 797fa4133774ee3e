// DSH checks nothing on a plugin's routes, so who may enter is decided here.
import type { IncomingMessage } from 'node:http'
import type { HttpBindings } from '@hono/node-server'
import type { Context, MiddlewareHandler } from 'hono'
import { getCookie, setCookie } from 'hono/cookie'
import { HTTPException } from 'hono/http-exception'
import { timingSafeEqual } from 'hono/utils/buffer'
import { MemoryError } from '../../src/errors/error.ts'
import { message, type MessageCode } from '../../src/errors/message.ts'
import { LOOPBACK_HOST } from '../../src/model/config.ts'
import { BASE_PATH, NAME, UPLOAD_TYPE } from '../../src/model/product.ts'
import { tokenOf } from './token.ts'

export type Env = { Bindings: HttpBindings }

/** The one route whose body is a file. */
export const UPLOAD_PATH = `${BASE_PATH}/import`

const LOOPBACK_PEER = /^(?:(?:::ffff:)?127(?:\.\d+){3}|::1)$/
const PROXY_HEADER = /^(?:forwarded|via|x-forwarded-.*|x-original-.*|(?:x-real|x-client|true-client|cf-connecting)-ip)$/

function faultOf({ socket, headers }: IncomingMessage): MessageCode | undefined {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers
  if (!LOOPBACK_PEER.test(socket.remoteAddress ?? '')) return 'notLocal'
  if (!LOOPBACK_HOST.test(host)) return 'foreignHost'
  if (Object.keys(headers).some((name) => PROXY_HEADER.test(name))) return 'proxied'
  const isOwnOrigin = origin === undefined || origin === `http://${host}` || origin === `https://${host}`
  return isOwnOrigin && (site === 'none' || site === 'same-origin') ? undefined : 'crossSite'
}

export const localOnly: MiddlewareHandler<Env> = (c, next) => {
  const fault = faultOf(c.env.incoming)
  if (fault) throw new MemoryError('refused', { code: fault })
  // No other site can send either type without a preflight, which is never granted.
  const wanted = c.req.path === UPLOAD_PATH ? UPLOAD_TYPE : 'application/json'
  if (c.req.method === 'POST' && c.req.header('content-type')?.split(';')[0]!.trim().toLowerCase() !== wanted) {
    throw new HTTPException(415, { message: `Content-Type: must be ${wanted}` })
  }
  return next()
}

/** A token in the address is exchanged for a cookie, so that the panel's own requests carry it. */
async function presentsToken(c: Context<Env>, token: string): Promise<boolean> {
  const cookie = `${NAME}-${c.env.incoming.socket.localPort}`
  const inAddress = c.req.query('token')
  const offered = inAddress ?? c.req.header('authorization')?.replace(/^Bearer /i, '') ?? getCookie(c, cookie) ?? ''
  if (!(await timingSafeEqual(offered, token))) return false
  if (inAddress) setCookie(c, cookie, token, { path: BASE_PATH, httpOnly: true, sameSite: 'Strict' })
  return true
}

/** `isSignedIn` is the host's own verdict. The token admits whom it turns away. */
export function signedIn(dataDir: string, isSignedIn: (request: IncomingMessage) => boolean): MiddlewareHandler<Env> {
  return async (c, next) => {
    if (isSignedIn(c.env.incoming) || (await presentsToken(c, await tokenOf(dataDir)))) return next()
    throw new HTTPException(401, { cause: new MemoryError('refused', message('signIn')) })
  }
}
