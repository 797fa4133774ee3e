// Has DSH's model extract facts in the background.
import { setTimeout as sleep } from 'node:timers/promises'
import { MemoryError, reasonOf } from '../../src/errors.ts'
import { extractFacts, type FactSteps } from '../../src/extract-facts.ts'
import { message } from '../../src/messages/message.ts'
import { askerOf } from '../dsh/model.ts'
import type { Context } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

/** Also the wait after boot, so that a brief headless run starts no call that it cannot finish. */
const LOOK_MS = 10_000
const RETRY_MS = { first: 30_000, longest: 3_600_000 }

export function extractInBackground(ctx: Context, { memory, monitor: { problems } }: Plugin): void {
  const stopping = new AbortController()
  const { signal } = stopping
  // The panel may switch it at any time, in the middle of a backlog too.
  const isOn = (): Promise<boolean> =>
    memory.config().then(
      ({ facts }) => facts,
      () => false,
    )
  const steps: FactSteps = {
    nextFactBatch: async () => ((await isOn()) ? memory.nextFactBatch() : null),
    returnFactBatch: (batch) => memory.returnFactBatch(batch),
    saveFacts: (batch, answer) => memory.saveFacts(batch, answer),
  }

  async function extract(): Promise<void> {
    const [llm, agentDefaultModel] = [ctx.get('llm'), ctx.get('agentDefaultModel')]
    if (!llm || !agentDefaultModel) throw new MemoryError('unavailable', message('noModel'))
    await extractFacts(steps, askerOf({ llm, agentDefaultModel }, signal))
  }

  async function run(): Promise<never> {
    for (let [failures, restsUntil] = [0, 0]; ;) {
      await sleep(LOOK_MS, undefined, { signal, ref: false })
      try {
        if (await isOn()) {
          if (Date.now() < restsUntil) continue
          await extract()
        }
        failures = restsUntil = 0
        problems.clear('facts')
      } catch (error) {
        problems.report('facts', message('noFacts', { fault: reasonOf(error) }))
        restsUntil = Date.now() + Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** failures++)
      }
    }
  }

  ctx.effect(() => {
    // It ends only when it is stopped.
    run().catch(() => {})
    return () => stopping.abort()
  })
}
