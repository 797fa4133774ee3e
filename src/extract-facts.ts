// The one operation that takes a function, which cannot cross to the worker. It runs on the caller's side.
import { MemoryError } from './errors.ts'
import type { FactBatch } from './model.ts'

/** Resolves to the model's text. */
export type Ask = (request: { system: string; prompt: string }) => Promise<string>

export interface Extracted {
  batches: number
  facts: number
  /** Facts that were malformed, or that their sources do not bear out. */
  rejected: number
}

export interface FactSteps {
  nextFactBatch(): Promise<FactBatch | null>
  returnFactBatch(batch: FactBatch): Promise<void>
  saveFacts(batch: FactBatch, answer: string): Promise<Omit<Extracted, 'batches'>>
}

/** Until nothing is ready or the day's tokens are spent. It throws at the first failure; what was saved stays. */
export async function extractFacts(steps: FactSteps, ask: Ask): Promise<Extracted> {
  if (typeof ask !== 'function') throw new MemoryError('invalid', 'ask: must be a function')
  const extracted = { batches: 0, facts: 0, rejected: 0 }
  for (let batch; (batch = await steps.nextFactBatch()); extracted.batches++) {
    let answer: unknown
    try {
      answer = await ask({ system: batch.system, prompt: batch.prompt })
      if (typeof answer !== 'string') throw new MemoryError('invalid', "ask: must resolve to the model's text")
    } catch (error) {
      await steps.returnFactBatch(batch)
      throw error
    }
    const { facts, rejected } = await steps.saveFacts(batch, answer)
    extracted.facts += facts
    extracted.rejected += rejected
  }
  return extracted
}
