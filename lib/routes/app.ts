import { readFile } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { except } from 'hono/combine'
import { HTTPException } from 'hono/http-exception'
import { secureHeaders } from 'hono/secure-headers'
import { codeOf, type ErrorCode, reasonOf } from '../../src/errors/error.ts'
import { LIMITS } from '../../src/model/limits.ts'
import { say } from '../../src/errors/message.ts'
import { BASE_PATH } from '../../src/model/product.ts'
import { builtFile } from '../package.ts'
import { entryRoutes } from './entries.ts'
import { type Env, localOnly, signedIn, UPLOAD_PATH } from './guard.ts'
import { learningRoutes } from './learning.ts'
import { preferenceRoutes } from './preferences.ts'
import { projectRoutes } from './project.ts'
import { sessionRoutes } from './sessions.ts'
import { statusRoutes } from './status.ts'
import { transferRoutes } from './transfer.ts'
import { type Backend, bodyTooLarge } from './validate.ts'

const STATUS = {
  invalid: 400,
  refused: 403,
  not_found: 404,
  too_large: 413,
  internal: 500,
  busy: 503,
  unavailable: 503,
} as const satisfies Record<ErrorCode, number>

const PANEL_FILES = {
  '/': ['index.html', 'text/html'],
  '/panel.js': ['panel.js', 'text/javascript'],
  '/panel.css': ['panel.css', 'text/css'],
  '/icon.svg': ['icon.svg', 'image/svg+xml'],
}

export interface AppOptions extends Backend {
  /** The host's verdict. Any other request needs the token. */
  isSignedIn: (request: IncomingMessage) => boolean
}

const apiRoutes = (backend: Backend) =>
  new Hono<Env>()
    .route('/', statusRoutes(backend))
    .route('/', entryRoutes(backend))
    .route('/', sessionRoutes(backend))
    .route('/', projectRoutes(backend))
    .route('/', learningRoutes(backend))
    .route('/', preferenceRoutes(backend))
    .route('/', transferRoutes(backend))

/** What the panel's client is typed by. */
export type Api = ReturnType<typeof apiRoutes>

function createApp({ isSignedIn, ...backend }: AppOptions): Hono<Env> {
  const app = new Hono<Env>({ strict: false }).basePath(BASE_PATH)
  app.use(
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: ["'self'"],
        baseUri: ["'none'"],
        formAction: ["'none'"],
        // DSH's own page shows the panel in a frame.
        frameAncestors: ["'self'"],
      },
      strictTransportSecurity: false,
    }),
    (c, next) => {
      c.header('cache-control', 'no-store')
      return next()
    },
    localOnly,
    signedIn(backend.config.dataDir, isSignedIn),
    except(
      UPLOAD_PATH,
      bodyLimit({
        maxSize: LIMITS.requestBytes,
        onError(c) {
          // The rest of the body is not read, so the connection cannot serve another request.
          c.header('connection', 'close')
          throw bodyTooLarge(LIMITS.requestBytes)
        },
      }),
    ),
  )

  for (const [path, [file, type]] of Object.entries(PANEL_FILES)) {
    app.get(path, async (c) =>
      c.body(await readFile(builtFile(`panel/${file}`), 'utf8'), 200, { 'content-type': `${type}; charset=utf-8` }),
    )
  }
  app.route('/', apiRoutes(backend))

  app.notFound((c) => {
    const other = app.routes.find(({ path, method }) => path === c.req.path && method !== 'ALL')
    return other
      ? c.json({ ok: false, error: `This route takes ${other.method}.` }, 405, { allow: other.method })
      : c.json({ ok: false, error: 'There is no such route.' }, 404)
  })
  app.onError((error, c) => {
    const status = error instanceof HTTPException ? error.status : STATUS[codeOf(error)]
    const reason = reasonOf(error instanceof HTTPException ? (error.cause ?? error) : error)
    return c.json({ ok: false, error: say(reason), reason }, status)
  })
  return app
}

/** The routes and the panel, for DSH's web server or our own. */
export function createListener(options: AppOptions): (request: IncomingMessage, response: ServerResponse) => void {
  // Without the option, the adapter replaces the whole process's Request and Response.
  const listener = getRequestListener(createApp(options).fetch, { overrideGlobalObjects: false })
  return (request, response) => void listener(request, response).catch(() => response.destroy())
}
