// Decides which blocks a step gets. It keeps no state: what was given before is read from the model's context.
import type { z } from 'zod'
import { resolveSession } from '../archive/sessions.ts'
import type { Block } from '../model/block.ts'
import type { Config } from '../model/config.ts'
import { LIMITS } from '../model/limits.ts'
import { forkTimes } from '../policy/forks.ts'
import { keyOfId } from '../store/entries.ts'
import { refOf } from '../store/ids.ts'
import { signatureOf } from '../text/errors.ts'
import { bothEnds } from '../text/fold.ts'
import { Instructions } from '../text/instructions.ts'
import type { Masker } from '../text/secrets/mask.ts'
import { hasBlock, idsOfBlocks } from '../wording/frame.ts'
import { offersAt } from '../workspaces/offers.ts'
import { NO_DIRECTORY, placeOf } from '../workspaces/places.ts'
import { bandBlock, bandBudget, isBandDue } from './band.ts'
import { briefBlock } from './brief.ts'
import { compose } from './compose.ts'
import { type BlockAccess, type BlockContext, newContext } from './context.ts'
import type * as inputs from './inputs.ts'
import { oldestFirst } from './lines.ts'
import { type Embedder, queryOf, recallOf } from './recall.ts'
import { refillBlock } from './refill.ts'
import { remedyFor, remedyForPaste } from './remedy.ts'
import { reminderBlocks } from './reminders.ts'
import { standingOf } from './standing.ts'

const MOST_REMEDIES = 3

export interface TurnAccess extends BlockAccess {
  masker: Masker
  embeddings?: Embedder
}

type Step = Pick<z.output<typeof inputs.turn>, 'session' | 'context' | 'now' | 'timeZone' | 'questionId' | 'isHeadless'>

function contextOf(
  access: BlockAccess,
  { session, context: given, now, timeZone, questionId, isHeadless }: Step,
  message?: string,
): BlockContext {
  const { db } = access
  const resolved = resolveSession(db, session)
  const inContext = new Set([given.messageIds, questionId ?? []].flat().flatMap((id) => keyOfId(db, id) ?? []))
  const place = session.workspace ? resolved.place : placeOf(db, NO_DIRECTORY)
  const context = newContext(access, { now, timeZone }, message, place, forkTimes(db, resolved, inContext))
  const [offer] = isHeadless && !hasBlock(given.shown, 'band') ? offersAt(access, place) : []
  return {
    ...context,
    offer,
    session,
    inContext,
    shown: given.shown,
    instructions: new Instructions(given.instructions ?? ''),
  }
}

/** What the brief leaves of its budget. */
export const spareTokens = ({ briefTokens }: Config, blocks: Block[]): number =>
  briefTokens - (blocks.find(({ kind }) => kind === 'brief')?.tokens ?? 0)

/** For a step that follows failed commands. Each error gets its own block. */
export function prepareRemedies(access: TurnAccess, step: z.output<typeof inputs.failedStep>): Block[] {
  const context = contextOf(access, step, step.previous)
  const errors = step.outputs
    .values()
    .map((output) => signatureOf(access.masker.mask(bothEnds(output, LIMITS.messageChars))))
  return Array.from(errors.filter((error) => error !== undefined).take(MOST_REMEDIES), (error) => {
    const block = remedyFor(context, error)
    context.shown += `\n${block.text}`
    return block
  })
}

export async function prepareTurn(access: TurnAccess, turn: z.output<typeof inputs.turn>): Promise<Block[]> {
  const { masker, embeddings } = access
  const { session, context: given } = turn
  const [message, previous] = [turn.question, turn.previous].map(
    (text) => text && masker.mask(bothEnds(text, 2 * LIMITS.questionChars)),
  )
  const context = contextOf(access, turn, message ?? previous)

  const blocks: Block[] = []
  const add = (block: Block): void => {
    blocks.push(block)
    context.shown += `\n${block.text}`
  }
  const standing = hasBlock(given.shown, 'standing') ? undefined : standingOf(context)
  if (standing) add(standing.block)
  const query = message ? queryOf(context, { message, previous }) : undefined
  const hasBrief = idsOfBlocks(given.shown, 'brief').length > 0
  add(briefBlock(context, query))
  if (session.subagent) return blocks
  if (given.compaction && !hasBlock(given.shown, 'refill', refOf(given.compaction)))
    add(refillBlock(context, given.compaction))
  if (isBandDue(context)) add(bandBlock(context, standing?.later, hasBrief ? 0 : spareTokens(access.config, blocks)))
  else if (standing?.later.length)
    add(compose(context, standing.later, { kind: 'band', budget: bandBudget(context), order: oldestFirst }))
  if (message) {
    const remedy = remedyForPaste(context, message)
    if (remedy.text) add(remedy)
    add((await recallOf(context, { message, previous, query }, embeddings)).block)
    blocks.push(...reminderBlocks(context, message))
  }
  return blocks
}
