import { z } from 'zod'
import { modelName } from '../model/config.ts'
import { AUTHORS, ROLES, SLOTS } from '../model/entry.ts'
import {
  bans,
  filled,
  filter,
  forModel,
  limit,
  looksLikeSeconds,
  name,
  session,
  speechOnly,
  time,
} from '../model/inputs.ts'
import { DEFAULT_PAGE_SIZE, LIMITS } from '../model/limits.ts'

export const message = z.object({
  id: name,
  role: z.enum(ROLES),
  text: z.string(),
  time: time.default(() => Date.now()),
  tool: name.optional(),
  /** For a reply or a tool call, the host's model that wrote it. No other is sent its exchange unasked. */
  model: modelName.optional(),
  /** The id of a message that may hold this one's text. If that is forgotten or hidden, this is not stored. */
  partOf: name.optional(),
  /** It has only been sent, and waits for its turn. It needs no text. If this is in a pause, that turn is off the record. */
  queued: z.boolean().optional(),
  /** The user said it within a turn that another message began. */
  joinsTurn: z.boolean().optional(),
})

export const compaction = z.object({ id: name, time, messageIds: z.array(name) })

export const note = z.object({
  ...bans.shape,
  text: filled(LIMITS.noteChars),
  /** Without one, the note holds in every workspace. */
  workspace: name.optional(),
  session: name.optional(),
  author: z.enum(AUTHORS).default('user'),
  importance: z.int().min(1).max(LIMITS.importance).default(75),
  tags: z.array(filled(40)).max(LIMITS.listedWords).default([]),
  pinned: z.boolean().default(false),
  durable: z.boolean().default(false),
  slot: z.enum(SLOTS).optional(),
  expiresAt: time.refine((value) => !looksLikeSeconds(value), 'inSeconds').optional(),
  cites: z.array(name).max(20).default([]),
  replaces: name.optional(),
  time: time.default(() => Date.now()),
})

export const recentOptions = filter.extend({
  speechOnly,
  limit: limit.default(DEFAULT_PAGE_SIZE),
  cursor: z
    .string()
    .regex(/^\d{1,16}-\d{1,16}$/, 'notCursor')
    .optional(),
})

export const readOptions = z.object({
  forModel,
  offset: z.int().min(0).optional(),
  /** Words to highlight. Without `offset`, the page is the one where they stand together. */
  find: z.array(name).max(100).optional(),
  length: z.int().min(2).max(LIMITS.readChars).default(4000),
})

export const recording = z
  .object({ session: session.optional(), workspace: name.optional(), on: z.boolean() })
  .refine((fields) => !fields.session !== !fields.workspace, 'sessionOrWorkspace')

export const rule = z.object({ trigger: filled(500), text: filled(300) })

export const synonyms = z.object({ words: z.array(filled(60)).min(2).max(20) })

export type MessageFields = z.output<typeof message>

export type MessageInput = z.input<typeof message>

export type CompactionInput = z.input<typeof compaction>
