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
import { offersAt } from '../workspaces/offers.ts'
import { bandBlock, bandComposition, isBandDue } from './band.ts'
import { briefBlock } from './brief.ts'
import { compose } from './compose.ts'
import { type BlockAccess, type BlockContext, newContext } from './context.ts'
import { type LastSessions, lastSessions } from './handover.ts'
import type * as inputs from './inputs.ts'
import { type Asked, askedIn, answerTo, type Embedder, withVector } from './recall.ts'
import { refillBlock } from './refill.ts'
import { remedyFor } from './remedy.ts'
import { reminderBlocks } from './reminders.ts'
import { Shown } from './shown.ts'
import { type Standing, standingOf } from './standing.ts'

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
  const ids = questionId ? [...given.messageIds, questionId] : given.messageIds
  const inContext = new Set(ids.flatMap((id) => keyOfId(db, id) ?? []))
  const { place } = resolved
  const context = newContext(access, { now, timeZone }, message, place, forkTimes(db, resolved, inContext))
  const shown = new Shown(given.shown)
  const [offer] = isHeadless && !shown.has('band') ? offersAt(access, place) : []
  return {
    ...context,
    offer,
    session,
    inContext,
    shown,
    instructions: new Instructions([given.instructions ?? []].flat()),
  }
}

/** What the brief leaves of its budget. */
const spareTokens = ({ briefTokens }: Config, blocks: Block[]): number =>
  briefTokens - (blocks.find(({ kind }) => kind === 'brief')?.tokens ?? 0)

/** For a step that follows failed commands. Each error gets its own block. */
export function prepareRemedies(access: TurnAccess, step: z.output<typeof inputs.failedStep>): Block[] {
  let context = contextOf(access, step, step.previous)
  const errors = step.outputs
    .values()
    .map((output) => signatureOf(access.masker.mask(bothEnds(output, LIMITS.messageChars))))
  return Array.from(errors.filter((error) => error !== undefined).take(MOST_REMEDIES), (error) => {
    const block = remedyFor(context, error)
    context = { ...context, shown: context.shown.with(block) }
    return block
  })
}

/** What a turn's blocks are made from, beside their context. */
interface Turn {
  /** Undefined after a compaction in mid-turn. */
  asked?: Asked
  compaction?: string
  /** Undefined if the model has its standing notes. */
  standing?: Standing
  /** Undefined unless the band is due. */
  band?: LastSessions
  hadBrief: boolean
  /** Those that have been made so far. */
  blocks: Block[]
}

interface TurnBlock {
  isDue(context: BlockContext, turn: Turn): boolean
  make(context: BlockContext, turn: Turn): Block | Block[]
}

const STANDING: TurnBlock = { isDue: (_, { standing }) => !!standing, make: (_, { standing }) => standing!.block }

const BRIEF: TurnBlock = {
  isDue: () => true,
  make: (context, { asked, band }) => briefBlock(context, asked?.query, band),
}

const REFILL: TurnBlock = {
  isDue: ({ shown }, { compaction }) => !!compaction && !shown.has('refill', refOf(compaction)),
  make: (context, { compaction }) => refillBlock(context, compaction!),
}

/** It also brings what seems to correct a standing note, so it may be due again for that alone. */
const BAND: TurnBlock = {
  isDue: (_, { band, standing }) => !!band || !!standing?.later.length,
  make: (context, { band, standing, hadBrief, blocks }) =>
    band
      ? bandBlock(context, band, standing?.later, hadBrief ? 0 : spareTokens(context.config, blocks))
      : compose(context, standing!.later, bandComposition(context)),
}

const hasMessage: TurnBlock['isDue'] = (_, { asked }) => !!asked

const RECALL: TurnBlock = {
  isDue: hasMessage,
  make: (context, { asked }) => answerTo(context, asked!).blocks,
}

const REMINDERS: TurnBlock = {
  isDue: hasMessage,
  make: (context, { asked }) => reminderBlocks(context, asked!.message),
}

/** In order. No block repeats one before it. */
const blocksFor = ({ session }: BlockContext): TurnBlock[] =>
  session?.subagent ? [STANDING, BRIEF] : [STANDING, BRIEF, REFILL, BAND, RECALL, REMINDERS]

function blocksOf(start: BlockContext, given: Pick<Turn, 'asked' | 'compaction'>): Block[] {
  const standing = start.shown.has('standing') ? undefined : standingOf(start)
  const band = blocksFor(start).includes(BAND) && isBandDue(start) ? lastSessions(start) : undefined
  const turn: Turn = { ...given, standing, band, hadBrief: !!start.shown.brief, blocks: [] }
  let context = start
  for (const due of blocksFor(start)) {
    if (!due.isDue(context, turn)) continue
    for (const block of [due.make(context, turn)].flat()) {
      turn.blocks.push(block)
      context = { ...context, shown: context.shown.with(block) }
    }
  }
  return turn.blocks
}

/** The message and the one before it are masked. */
export async function turnIn(
  context: BlockContext,
  embeddings: Embedder | undefined,
  { message, previous, compaction }: { message?: string; previous?: string; compaction?: string },
): Promise<Block[]> {
  // Only recall uses the message's vector.
  const embedder = blocksFor(context).includes(RECALL) ? embeddings : undefined
  const asked = message ? await withVector(context, askedIn(context, message, previous), embedder) : undefined
  return context.db.read(() => blocksOf(context, { asked, compaction }))
}

/** As much of a message as a turn reads, masked. */
export const messageOf = ({ masker }: TurnAccess, text?: string): string | undefined =>
  text && masker.mask(bothEnds(text, 2 * LIMITS.questionChars))

export async function prepareTurn(access: TurnAccess, step: z.output<typeof inputs.turn>): Promise<Block[]> {
  const message = messageOf(access, step.question)
  const previous = messageOf(access, step.previous)
  const context = contextOf(access, step, message ?? previous)
  return turnIn(context, access.embeddings, { message, previous, compaction: step.context.compaction })
}

/** What a new session would open with, before it has a message. */
export const openingOf = (context: BlockContext): Block[] => blocksOf(context, {})

/** The band alone, for a caller that gives no other block. */
export const bandOf = (context: BlockContext): Block =>
  bandBlock(context, lastSessions(context), standingOf(context).later)
