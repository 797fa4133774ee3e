// Stops a call that would break a rule, once in a turn. The guards are kept on this thread, so no call waits for the worker.
import { randomUUID } from 'node:crypto'
import { homedir } from 'node:os'
import type { Guard, SessionGuards } from '../../src/api/results.ts'
import { isOutOfReach, reasonOf } from '../../src/errors/error.ts'
import { message } from '../../src/errors/message.ts'
import { within } from '../../src/runtime/deadline.ts'
import { changesThings, deedOf, folderOfCall } from '../../src/text/calls.ts'
import { GuardSet } from '../../src/text/guards.ts'
import { blockOf, frame } from '../../src/wording/frame.ts'
import { canPrompt, idOfLiveCall, isTurnBoundary } from '../dsh/shapes.ts'
import type { CallDecision, Context, Session, ToolCall } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

const REFRESH_MS = 2000
/** How long the first step of a turn waits for them. Until they come, the folder's last ones hold. */
const LOADING_MS = 250
const PROBLEM = 'guards'

interface Loaded extends SessionGuards {
  set: GuardSet<Guard>
  /** Tells whether a refresh has changed anything. */
  json: string
}

interface Turn {
  name: string
  step: number
  /** The step in which each guard stopped a call, by its id. */
  stops: Map<string, number>
  overridden: Set<string>
  receipts: Set<string>
}

class Guards {
  readonly #ctx: Context
  readonly #plugin: Plugin
  readonly #byFolder = new Map<string, Loaded>()
  readonly #turns = new Map<Session, Turn>()
  #isRefreshing = false

  constructor(ctx: Context, plugin: Plugin) {
    this.#ctx = ctx
    this.#plugin = plugin
  }

  report(error: unknown): void {
    this.#plugin.monitor.problems.report('recall', message('noGuards', { fault: reasonOf(error) }), PROBLEM)
  }

  /** Never rejects. */
  async beginStep(session: Session): Promise<void> {
    const turn = this.#turns.get(session)
    if (turn) {
      turn.step++
      return
    }
    this.#turns.set(session, {
      name: randomUUID(),
      step: 0,
      stops: new Map(),
      overridden: new Set(),
      receipts: new Set(),
    })
    await within(LOADING_MS, this.#load(session))
  }

  endTurn(session: Session): void {
    this.#turns.delete(session)
  }

  async refresh(): Promise<void> {
    if (this.#isRefreshing) return
    this.#isRefreshing = true
    for (const session of this.#turns.keys()) await this.#load(session)
    this.#isRefreshing = false
  }

  async #load(session: Session): Promise<void> {
    const { memory, monitor, liveSession } = this.#plugin
    try {
      const fields = liveSession(session)
      const given = await memory.guards(fields)
      const folder = fields.workspace ?? ''
      const json = JSON.stringify(given)
      if (this.#byFolder.get(folder)?.json !== json)
        this.#byFolder.set(folder, { ...given, json, set: new GuardSet(given.guards, homedir()) })
      monitor.problems.clear(PROBLEM)
    } catch (error) {
      // A store that is out of reach says so itself.
      if (!isOutOfReach(error)) this.report(error)
    }
  }

  /** `theirs` is what DSH's own checks have decided, which is never loosened. */
  decide(call: ToolCall, theirs: CallDecision): CallDecision {
    const session = call.agent?.session
    const turn = session && this.#turns.get(session)
    if (!turn || !changesThings(call.name) || !['allow', 'ask'].includes(theirs.kind)) return theirs
    const { workspace = '' } = this.#plugin.liveSession(session)
    const loaded = this.#byFolder.get(workspace)
    if (!loaded?.guards.length) return theirs
    const folder = folderOfCall({ folder: workspace })
    const broken = loaded.set.brokenBy(deedOf(call.name, call.arguments, folder), folder, loaded.roots)
    if (broken.length === 0 || !this.#plugin.audienceOf(session).hasOwner) return theirs

    const prompts = (guard: Guard): boolean => guard.asks && canPrompt(this.#ctx, session)
    const {
      asking = [],
      told = [],
      untold = [],
    } = Object.groupBy(broken, (guard) =>
      prompts(guard) ? 'asking' : (turn.stops.get(guard.id) ?? turn.step) < turn.step ? 'told' : 'untold',
    )
    if (untold.length > 0) {
      for (const { id } of untold) turn.stops.set(id, turn.step)
      return { kind: 'deny', reason: this.#stop(session, turn, call, untold, loaded) }
    }
    for (const guard of told) this.#override(turn, guard)
    if (asking.length === 0) return theirs
    this.#stop(session, turn, call, asking, loaded)
    return { kind: 'ask', reason: [...asking.map(({ item }) => item.text), theirs.reason ?? []].flat().join('\n') }
  }

  #override({ name, overridden }: Turn, { id }: Guard): void {
    const { memory, outbox } = this.#plugin
    if (!overridden.has(id)) outbox.post(() => memory.noteOverride(id, name))
    overridden.add(id)
  }

  /** Leaves a receipt, and gives what the model is told. */
  #stop(session: Session, { receipts }: Turn, call: ToolCall, guards: Guard[], { language }: Loaded): string {
    const { memory, outbox, liveSession } = this.#plugin
    const text = frame(
      'guard',
      language,
      guards.map(({ line }) => line),
    )
    const stored = idOfLiveCall(session, call)
    // The calls of one program share an id.
    const messageId = receipts.has(stored) ? `${stored}:${call.callId}` : stored
    receipts.add(stored)
    const items = guards.map(({ item }) => item)
    const block = blockOf('guard', text, items)
    const report = {
      session: liveSession(session),
      messageId,
      joinsTurn: true,
      time: Date.now(),
      milliseconds: 0,
      blocks: [block],
    }
    outbox.post(() => memory.saveReceipt(report))
    return text
  }
}

export function guardCalls(ctx: Context, plugin: Plugin): void {
  const guards = new Guards(ctx, plugin)
  ctx.effect(() => {
    const timer = setInterval(() => void guards.refresh(), REFRESH_MS).unref()
    return () => clearInterval(timer)
  })
  ctx.on('session/event', (session, event) => isTurnBoundary(event) && guards.endTurn(session))
  ctx.on('agent/pre-step', async ({ agent }, next) => (await Promise.all([next(), guards.beginStep(agent.session)]))[0])
  ctx.on('tools/pre-execute', async (call, next) => {
    const theirs = await next()
    try {
      return guards.decide(call, theirs)
    } catch (error) {
      // A throw here would fail the call.
      guards.report(error)
      return theirs
    }
  })
}
