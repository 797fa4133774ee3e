// The one operation that takes a function, which cannot cross to the worker. It runs on the caller's side.
import type { CallOutcome } from '../brief/inputs.ts'
import type { Extracted, Finished } from '../brief/results.ts'
import { blamesInput, invalid, MemoryError, messageOf } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import type { FactBatch } from '../model/fact.ts'

const CAUSE_CHARS = 300

/** Resolves to the model's text. */
export type Ask = (request: { system: string; prompt: string }) => Promise<string>

export interface FactSteps {
  nextFactBatch(): Promise<FactBatch | null>
  finishFactBatch(id: string, outcome: CallOutcome): Promise<Finished>
}

/** A provider's error. Unless its HTTP status says otherwise the batch is blamed, or one that is refused would block all others. */
export function failureOf(cause: string, status: unknown): NonNullable<CallOutcome['failure']> {
  const isOfBatch = typeof status !== 'number' || blamesInput(status)
  return { reason: message('text', { text: cause.slice(0, CAUSE_CHARS) }), of: isOfBatch ? 'batch' : 'model' }
}

/** Until nothing is ready or the day's tokens are spent. It throws at the first failure; what was saved stays. */
export async function extractFacts(steps: FactSteps, ask: Ask): Promise<Extracted> {
  if (typeof ask !== 'function') throw new MemoryError('invalid', 'ask: must be a function')
  const extracted = { batches: 0, facts: 0, rejected: 0 }
  for (let batch; (batch = await steps.nextFactBatch()); extracted.batches++) {
    let text: unknown
    try {
      text = await ask({ system: batch.system, prompt: batch.prompt })
      if (typeof text !== 'string') throw new MemoryError('invalid', "ask: must resolve to the model's text")
    } catch (error) {
      const failure = failureOf(messageOf(error), (error as { status?: unknown } | undefined)?.status)
      await steps.finishFactBatch(batch.id, { failure })
      throw error
    }
    const { facts, rejected, failure } = await steps.finishFactBatch(batch.id, { text })
    if (failure) throw invalid(failure)
    extracted.facts += facts
    extracted.rejected += rejected
  }
  return extracted
}
