// A stand-in for DSH, for what the pinned one cannot show.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'
import { apply } from '../../lib/index.ts'
import { apiAt } from './api.js'
import { scratchDir, withHelpers, WORKSPACE } from './memory.js'

/** Applies the plugin to a stand-in for Cordis that has the given services, and a web server. */
export async function mount(services = {}, config = {}, { opened = true } = {}) {
  const [listeners, disposers, workers] = [[], [], []]
  const dataDir = config.dataDir ?? scratchDir()
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const noteWorker = (worker) => workers.push(worker)
  process.on('worker', noteWorker)

  const routes = []
  const ctx = {
    connection: { requestRejection: () => undefined },
    commands: { register: (command) => void (ctx.command = command) },
    tools: { register: (tool) => void (ctx.tool = tool) },
    ...services,
    webServer: services.webServer !== null && {
      register: (route) => (routes.push(route), server.on('request', route.handler), () => {}),
      ...services.webServer,
    },
    on: (name, listener) => listeners.push({ name, listener }),
    effect: (setUp) => disposers.push(setUp()),
    inject: (names, use) => names.every((name) => ctx[name]) && use(ctx),
    get: (name) => ctx[name],
    provide: (name, service) => (ctx[name] = service),
  }
  apply(ctx, { ...config, dataDir })
  const dispose = async () => {
    process.off('worker', noteWorker)
    server.close().closeAllConnections()
    for (const end of disposers.splice(0).reverse()) await end?.()
  }
  onTestFinished(dispose)
  if (opened) await ctx.memoryBand.idle().catch(() => {})

  const named = (name) => listeners.filter((entry) => entry.name === name).map(({ listener }) => listener)
  const url = `http://127.0.0.1:${server.address().port}/dsh-memory-band/`
  return {
    url,
    api: apiAt(url),
    workers,
    routes,
    command: async (session, rawInput) => (await ctx.command.handler({ agent: { session }, rawInput })).text,
    tool: (session, args) => ctx.tool.execute(args, { agent: { session } }),
    dispose,
    memory: withHelpers(ctx.memoryBand, dataDir),
    fire: (name, ...args) => Promise.all(named(name).map((listener) => listener(...args))),
    emit: (session, type, data, time = Date.now()) =>
      named('session/event').forEach((listener) => listener(session, { type, data, time })),
    step: (session, message) =>
      named('agent/pre-step').reduceRight(
        (next, listener) => () => listener({ agent: { session } }, next),
        async () => ({ kind: 'enter', messages: [message], extra: 1 }),
      )(),
  }
}

export const sessionOf = (version) => ({
  header: { id: `s${version}`, version, cwd: WORKSPACE },
  deriveMessages: () => [],
})
export const text = (words) => [{ type: 'text', text: words }]
export const prompt = (id, words, kind = 'user') => ({ id, role: 'user', content: text(words), source: { kind } })
