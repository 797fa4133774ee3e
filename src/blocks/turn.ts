// Decides which blocks a step gets. It keeps no state: what was given before is read from the model's context.
import type { z } from 'zod'
import { NO_DIRECTORY } from '../archive/paths.ts'
import type * as inputs from '../inputs.ts'
import { LIMITS } from '../limits.ts'
import type { Block } from '../model.ts'
import { keyOfId } from '../store/entries.ts'
import { refOf } from '../store/ids.ts'
import { bothEnds } from '../text/fold.ts'
import type { Masker } from '../text/secrets/mask.ts'
import { hasBlock } from '../wording/frame.ts'
import { bandBlock, bandBudget } from './band.ts'
import { compose } from './compose.ts'
import { type BlockAccess, type BlockContext, newContext } from './context.ts'
import { oldestFirst } from './lines.ts'
import { type Embedder, recallOf } from './recall.ts'
import { refillBlock } from './refill.ts'
import { reminderBlocks } from './reminders.ts'
import { standingOf } from './standing.ts'

export interface TurnAccess extends BlockAccess {
  masker: Masker
  embeddings?: Embedder
}

export async function prepareTurn(access: TurnAccess, turn: z.output<typeof inputs.turn>): Promise<Block[]> {
  const { db, masker, embeddings } = access
  const { session, context: given, now, timeZone } = turn
  const [message, previous] = [turn.question, turn.previous].map(
    (text) => text && masker.mask(bothEnds(text, 2 * LIMITS.questionChars), session.id),
  )
  const context: BlockContext = {
    ...newContext(access, { workspace: session.workspace ?? NO_DIRECTORY, now, timeZone }, message ?? previous),
    session,
    inContext: new Set(given.messageIds.flatMap((id) => keyOfId(db, id) ?? [])),
    shown: given.shown,
  }

  const blocks: Block[] = []
  const add = (block: Block): void => {
    blocks.push(block)
    context.shown += `\n${block.text}`
  }
  const standing = hasBlock(given.shown, 'standing') ? undefined : standingOf(context)
  if (standing) add(standing.block)
  if (given.compaction && !hasBlock(given.shown, 'refill', refOf(given.compaction)))
    add(refillBlock(context, given.compaction))
  if (!hasBlock(given.shown, 'band')) add(bandBlock(context, standing?.later))
  else if (standing?.later.length)
    add(compose(context, standing.later, { kind: 'band', budget: bandBudget(context), order: oldestFirst }))
  if (message) {
    add((await recallOf(context, { message, previous }, embeddings)).block)
    blocks.push(...reminderBlocks(context, message))
  }
  return blocks
}
