// Asks one of the user's models in DSH, outside any session.
import { failureOf } from '../../src/api/extract-facts.ts'
import type { CallOutcome } from '../../src/api/inputs.ts'
import { messageOf } from '../../src/errors/error.ts'
import { message } from '../../src/errors/message.ts'
import { FACT_ANSWER_TOKENS } from '../../src/model/config.ts'
import type { FactBatch, ModelName } from '../../src/model/fact.ts'
import { LATE, within } from '../../src/runtime/deadline.ts'
import type { Context, Services, StreamChunk } from './types.ts'

const ANSWER_MS = 240_000
const LISTING_MS = 3000

/** Effort ids belong to each adapter, and one that a model lacks is refused. */
const NO_THINKING = ['off', 'none', 'minimal', 'low']

const GONE: CallOutcome = { failure: { reason: message('noModel'), of: 'model' } }

export function defaultModelOf(ctx: Context): ModelName | undefined {
  const selection = ctx.get('agentDefaultModel')?.currentSelection()
  return selection && { provider: selection.provider, model: selection.model }
}

/** A provider that cannot list its models is left out. */
export async function modelsOf(ctx: Context): Promise<ModelName[]> {
  const llm = ctx.get('llm')
  const lists = (llm?.listProviders() ?? []).map(async ({ id: provider }) => {
    const models = await within(LISTING_MS, llm!.listModels(provider)).catch(() => [])
    return models === LATE ? [] : models.map(({ id: model }) => ({ provider, model }))
  })
  return (await Promise.all(lists)).flat()
}

/** Providers count reasoning as part of the output. */
function tokensOf(usage: NonNullable<StreamChunk['usage']>): number {
  const { inputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0, outputTokens = 0, reasoningTokens = 0 } = usage
  return inputTokens + cacheReadTokens + cacheWriteTokens + Math.max(outputTokens, reasoningTokens)
}

function failureIn({ kind, failure }: NonNullable<StreamChunk['reason']>): CallOutcome['failure'] {
  if (kind === 'max-tokens') return { reason: message('answerCut'), of: 'batch' }
  if (!failure) return undefined
  if (failure.code === 'NO_ADAPTER') return GONE.failure
  // DSH tells more than a caller's `ask` does: with no status, and unless it was stopped on the way, it reached no provider.
  const { reason, of } = failureOf(failure.message, failure.status)
  const isUnreached = failure.status === undefined && kind !== 'aborted' && failure.code !== 'CONTENT_FILTER'
  return { reason, of: isUnreached ? 'model' : of }
}

/** Never rejects. `exit` is aborted when the host can wait no longer. */
export async function callModel(
  llm: Services['llm'] | undefined,
  batch: FactBatch,
  exit: AbortSignal,
): Promise<CallOutcome> {
  if (!llm) return GONE
  const { provider, model } = batch.model!
  const signal = AbortSignal.any([exit, AbortSignal.timeout(ANSWER_MS)])
  const outcome: CallOutcome & { text: string } = { text: '' }
  try {
    const efforts = (await llm.resolveModelInfo(provider, model, signal)).reasoning?.efforts ?? []
    const chunks = llm.stream({
      provider,
      model,
      reasoningEffort: NO_THINKING.find((wanted) => efforts.some(({ id }) => id === wanted)),
      system: batch.system,
      messages: [{ role: 'user', content: [{ type: 'text', text: batch.prompt }] }],
      maxTokens: FACT_ANSWER_TOKENS,
      signal,
    })
    for await (const { type, text, usage, reason } of chunks) {
      if (type === 'text-delta') outcome.text += text
      if (usage) outcome.tokens = tokensOf(usage)
      if (reason) outcome.failure = failureIn(reason)
    }
  } catch (error) {
    const failure = { message: messageOf(error), code: (error as { code?: string } | undefined)?.code }
    outcome.failure = failureIn({ kind: signal.aborted ? 'aborted' : 'error', failure })
  }
  return exit.aborted && outcome.failure ? { ...outcome, failure: { ...outcome.failure, of: 'exit' } } : outcome
}
