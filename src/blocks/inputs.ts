import { z } from 'zod'
import type { Block, Silence } from '../model/block.ts'
import { clock, forModel, limit, name, query, session, time } from '../model/inputs.ts'
import { DEFAULT_PAGE_SIZE, LIMITS } from '../model/limits.ts'

export const blockOptions = clock.extend({
  workspace: name.optional(),
  /** These two replace the configured budget. */
  tokens: z.int().min(50).max(LIMITS.blockTokens).optional(),
  chars: z.int().min(100).max(LIMITS.blockChars).optional(),
})

export const turn = clock.extend({
  session,
  /** The human message of this step, if it has one. */
  question: z.string().optional(),
  /** Its id, so that it is not quoted back if it is stored already. */
  questionId: name.optional(),
  /** The human message before it. */
  previous: z.string().optional(),
  /** The user has no window in which a join could be offered, so the model is told of it. */
  isHeadless: z.boolean().optional(),
  /** What the model can already see. */
  context: z.object({
    messageIds: z.array(z.string()),
    /** The text of our own earlier blocks and tool results. */
    shown: z.string(),
    /** The text of the instruction files in it, or of each. What they say is not given again. */
    instructions: z.string().or(z.array(z.string())).optional(),
    /** The id of the latest compaction. */
    compaction: name.optional(),
  }),
})

export const trial = clock.extend({ workspace: name.optional(), question: query.optional() })

export const failedStep = turn.omit({ question: true, questionId: true }).extend({
  /** Of the commands that have failed since the model's last step. */
  outputs: z.array(z.string()),
})

export const turnReport = z.object({
  session,
  /** Id of the human message, or of the failed call. */
  messageId: name,
  /** It is for a later step of a turn. */
  joinsTurn: z.boolean().optional(),
  time,
  milliseconds: z.number(),
  blocks: z.array(z.custom<Block>()),
  silence: z.custom<Silence>().optional(),
})

export const sessionsOptions = z.object({
  forModel,
  workspace: name.optional(),
  limit: limit.default(DEFAULT_PAGE_SIZE),
  offset: z.int().min(0).default(0),
})

export const receiptsOptions = z.object({
  /** Id of the message that ended their turn. */
  answer: name.optional(),
  workspace: name.optional(),
  session: name.optional(),
  limit: limit.default(DEFAULT_PAGE_SIZE),
  before: z.int().optional(),
})

export type TurnInput = z.input<typeof turn>

export type TurnReport = z.input<typeof turnReport>
