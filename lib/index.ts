// The DSH plugin. It only wires the parts together.
import { LATE, within } from '../src/runtime/deadline.ts'
import { reasonOf } from '../src/errors/error.ts'
import type { SessionInput } from '../src/api/inputs.ts'
import { message } from '../src/errors/message.ts'
import { readPluginConfig } from './config.ts'
import { defaultModelOf, modelsOf } from './dsh/model.ts'
import { followGuests, followSessions } from './dsh/sessions.ts'
import { isOwner, originOf } from './dsh/sign-in.ts'
import { speechIn } from './dsh/speech.ts'
import type { Context, Services } from './dsh/types.ts'
import { Monitor } from './health.ts'
import { followAnswers } from './host/answers.ts'
import { backfill } from './host/backfill.ts'
import { capture } from './host/capture.ts'
import { memoryCommand } from './host/command.ts'
import { inject as injectMemory } from './host/inject.ts'
import { Failures } from './host/failures.ts'
import { guardCalls } from './host/guards.ts'
import { Outbox } from './host/outbox.ts'
import type { Plugin } from './host/plugin.ts'
import { BackgroundReading } from './host/reading.ts'
import { followWorkspaceTitles } from './host/titles.ts'
import { memoryTool } from './host/tool.ts'
import { BASE_PATH, NAME } from '../src/model/product.ts'
import { createListener } from './routes/app.ts'
import { connectMemory, pausedMemory } from './worker/client.ts'

/** How long shutdown waits for the last writes; backfill takes in any that miss it. */
const FLUSH_MS = 3000
/** For how long after the plugin has loaded a turn waits for the store to open, before its own deadlines begin. */
const START_MS = 2000

export const name = NAME

/** No `Config` is exported: DSH would check it itself, and refuse to boot over a mistake in it. */
export function apply(ctx: Context, row?: unknown): void {
  const { config, fault, unknownKeys } = readPluginConfig(row)
  const memory = fault ? pausedMemory(fault) : connectMemory(config)
  const monitor = new Monitor(memory, config.dataDir)
  const outbox = new Outbox(monitor.problems)
  const liveSession = followSessions(ctx)
  const plugin: Plugin = {
    config,
    memory,
    monitor,
    outbox,
    liveSession,
    audienceOf: followGuests(ctx),
    failures: new Failures(),
    readers: new WeakMap(),
  }
  const reading = new BackgroundReading(ctx, plugin)
  if (fault) monitor.problems.report('config', fault)
  if (unknownKeys.length > 0)
    monitor.problems.report('config', message('unknownKeys', { keys: unknownKeys.join(', ') }))

  ctx.effect(() => async () => {
    await reading.stop()
    await within(FLUSH_MS, outbox.drained())
    outbox.stop()
    await within(FLUSH_MS, memory.close())
  })

  /** Registers with a service for as long as both it and the plugin are there. A failure is a problem, not a crash. */
  function register<Name extends keyof Services>(service: Name, add: (service: Services[Name]) => () => unknown): void {
    ctx.inject([service], (host) => {
      try {
        host.effect(() => add((host as unknown as Services)[service]))
      } catch (error) {
        monitor.problems.report('config', reasonOf(error), service)
      }
    })
  }

  const settled = async (): Promise<boolean> => (await within(FLUSH_MS, outbox.drained())) !== LATE
  function sessionNamed(id: string): SessionInput {
    const live = ctx.get('sessions')?.get(id)
    return live ? liveSession(live) : { id }
  }
  const isBlank = (id: string): boolean => ctx.get('sessions')?.get(id)?.deriveMessages().some(speechIn) === false
  function panelAddress(): string | undefined {
    const origin = originOf(ctx)
    // DSH logs what a command prints, so the token is not in it; the signed-in browser needs none.
    return origin && `${origin}${BASE_PATH}/`
  }

  register('webServer', (web) =>
    web.register({
      kind: 'prefix',
      path: BASE_PATH,
      // So that our token is not refused before it reaches us. The listener signs every request in.
      auth: 'anonymous',
      handler: createListener({
        ...plugin,
        isSignedIn: (request) => isOwner(ctx, request),
        sessionNamed,
        isBlank,
        settled,
        defaultModel: () => defaultModelOf(ctx),
        models: () => modelsOf(ctx),
      }),
    }),
  )
  register('tools', (tools) => tools.register(memoryTool(plugin)))
  register('commands', (commands) => commands.register(memoryCommand(plugin, panelAddress)))
  ctx.provide('memoryBand', memory)
  // A profile with no web server has no other place to say that memory does not work.
  const opening = memory.config().catch((error: Error) => console.error(`${NAME}: ${error.message}`))
  if (fault) return

  // A headless run has only one turn, and on a busy machine it comes before the worker is up.
  const started = within(START_MS, opening)
  ctx.on('agent/pre-step', (_, next) => started.then(() => next()))
  // In this order the wait for the guards runs beside that for the blocks, and does not add to it.
  guardCalls(ctx, plugin)
  injectMemory(ctx, plugin)
  followWorkspaceTitles(ctx, plugin)
  followAnswers(ctx, plugin)
  if (config.autoCapture) capture(ctx, plugin)
  if (config.autoCapture && config.backfill) backfill(ctx, plugin)
  reading.start()
}
