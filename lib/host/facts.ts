// Has DSH's model extract facts in the background.
import { setTimeout as sleep } from 'node:timers/promises'
import pRetry from 'p-retry'
import { reasonOf } from '../../src/errors.ts'
import { message } from '../../src/messages/message.ts'
import { askerOf } from '../dsh/model.ts'
import type { Context } from '../dsh/types.ts'
import type { Plugin } from './plugin.ts'

/** Also the wait after boot, so that a brief headless run starts no call that it cannot finish. */
const LOOK_MS = 10_000
const RETRY_MS = { first: 30_000, longest: 3_600_000 }

export function extractInBackground(ctx: Context, { memory, monitor: { problems } }: Plugin): void {
  problems.report('facts', message('noModel'), 'no model')
  ctx.inject(['llm', 'agentDefaultModel'], (host) => {
    problems.withdraw('no model')
    const stopping = new AbortController()
    const { signal } = stopping
    const ask = askerOf(host, signal)

    async function run(): Promise<never> {
      for (;;) {
        await sleep(LOOK_MS, undefined, { signal, ref: false })
        await pRetry(() => memory.extractFacts(ask).catch(reportAndRetry), {
          retries: Infinity,
          minTimeout: RETRY_MS.first,
          maxTimeout: RETRY_MS.longest,
          unref: true,
          signal,
        })
        problems.clear('facts')
      }
    }
    // A new error, since p-retry gives up on a TypeError.
    function reportAndRetry(cause: unknown): never {
      problems.report('facts', message('noFacts', { fault: reasonOf(cause) }))
      throw new Error('Extraction failed.', { cause })
    }

    host.effect(() => {
      // It ends only when it is stopped.
      run().catch(() => {})
      return () => stopping.abort()
    })
  })
}
