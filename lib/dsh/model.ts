// Asks the model that the user has chosen in DSH, outside any session.
import { FACT_ANSWER_TOKENS } from '../../src/config.ts'
import type { Ask } from '../../src/extract-facts.ts'
import type { Services } from './types.ts'

const ANSWER_MS = 120_000

/** Effort ids belong to each adapter, and one that a model lacks is refused. */
const NO_THINKING = ['off', 'none', 'minimal', 'low']

export function askerOf(
  { llm, agentDefaultModel }: Pick<Services, 'llm' | 'agentDefaultModel'>,
  stop: AbortSignal,
): Ask {
  return async ({ system, prompt }) => {
    const signal = AbortSignal.any([stop, AbortSignal.timeout(ANSWER_MS)])
    const { provider, model } = agentDefaultModel.currentSelection()
    const efforts = (await llm.resolveModelInfo(provider, model, signal)).reasoning?.efforts ?? []
    const reasoningEffort = NO_THINKING.find((wanted) => efforts.some(({ id }) => id === wanted))
    const messages = [{ role: 'user', content: [{ type: 'text', text: prompt }] }]
    let text = ''
    for await (const chunk of llm.stream({
      provider,
      model,
      reasoningEffort,
      system,
      messages,
      maxTokens: FACT_ANSWER_TOKENS,
      signal,
    })) {
      if (chunk.type === 'text-delta') text += chunk.text
      if (chunk.reason?.failure) throw new Error(chunk.reason.failure.message)
    }
    return text
  }
}
