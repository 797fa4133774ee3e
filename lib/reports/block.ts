import type { Memory } from '../../src/api/operations.ts'
import type { Recall } from '../../src/api/results.ts'
import type { Block } from '../../src/model/block.ts'

export type BlockReport = Omit<Block & Partial<Recall>, 'text'> & { block: string; chars: number }

/** Recall for a question, or the band without one, as `/block` and the command `block` give it. */
export async function blockFor(
  memory: Memory,
  question: string | undefined,
  options: Parameters<Memory['band']>[0],
): Promise<BlockReport> {
  const { text, ...block } = await (question === undefined ? memory.band(options) : memory.recall(question, options))
  return { ...block, block: text, chars: text.length }
}
