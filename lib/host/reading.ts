// Has DSH's models read what waits, in the background.
import { within } from '../../src/runtime/deadline.ts'
import { isOutOfReach, reasonOf } from '../../src/errors/error.ts'
import { message } from '../../src/errors/message.ts'
import { callModel, defaultModelOf } from '../dsh/model.ts'
import type { Context } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

const LOOK_MS = 10_000
/** After these, work may be due at once. A headless run may not last until the next look. */
const PROMPTING_EVENTS = ['user/message', 'turn/end']
/** DSH gives its plugins five seconds to stop. A call in hand gets part of that, since it has been paid for. */
const STOPPING_MS = { call: 2500, report: 500 }

export class BackgroundReading {
  readonly #ctx: Context
  readonly #plugin: Plugin
  readonly #startedAt = performance.now()
  readonly #cancel = new AbortController()
  #timer: NodeJS.Timeout | undefined
  #isStopping = false
  #running: Promise<void> = Promise.resolve()
  #isQueued = false

  constructor(ctx: Context, plugin: Plugin) {
    this.#ctx = ctx
    this.#plugin = plugin
  }

  start(): void {
    this.#timer = setInterval(() => this.#look(), LOOK_MS).unref()
    this.#ctx.on('session/event', (_, { type }) => PROMPTING_EVENTS.includes(type) && this.#look())
  }

  /** Never rejects. */
  async stop(): Promise<void> {
    clearInterval(this.#timer)
    this.#isStopping = true
    await within(STOPPING_MS.call, this.#running)
    this.#cancel.abort()
    await within(STOPPING_MS.report, this.#running)
  }

  /** After the look in hand, if there is one. */
  #look(): void {
    if (this.#isQueued) return
    this.#isQueued = true
    const { problems } = this.#plugin.monitor
    this.#running = this.#running
      .then(() => this.#readAll())
      .then(
        () => problems.clear('facts'),
        (error) => {
          // A store that is out of reach says so itself.
          if (!isOutOfReach(error)) problems.report('facts', message('noFacts', { fault: reasonOf(error) }))
        },
      )
  }

  async #readAll(): Promise<void> {
    const { memory, outbox } = this.#plugin
    this.#isQueued = false
    while (!this.#isStopping) {
      await outbox.drained()
      const llm = this.#ctx.get('llm')
      const runningMs = performance.now() - this.#startedAt
      const batch = await memory.nextFactBatch({ defaultModel: defaultModelOf(this.#ctx), runningMs })
      if (!batch) return
      const outcome = await callModel(llm, batch, this.#cancel.signal)
      // Through the outbox, so that a locked store does not cost the answer.
      outbox.post(() => memory.finishFactBatch(batch.id, outcome))
    }
  }
}
