// What the operations accept. The library, the routes, the tool and the CLI are all checked against these.
import { IANAZone } from 'luxon'
import { z } from 'zod'
import { modelName } from './config.ts'
import { isSimpleGlob, LIMITS } from './limits.ts'
import type { Message } from './messages/message.ts'
import {
  AUTHORS,
  type Block,
  FACT_KINDS,
  REPORT_KINDS,
  ROLES,
  type Silence,
  SLOTS,
  SOURCES,
  WITHHOLDING_MARKS,
} from './model.ts'

export const name = z.string().max(1000).regex(/\S/, 'blank')
export const time = z.number().min(0).max(253_402_300_799_999).transform(Math.floor)

/** As milliseconds it is early 1970, and as seconds this century. */
export const looksLikeSeconds = (value: number): boolean => value >= 1e9 && value < 5e9

export const ids = z.array(name).max(LIMITS.idsPerRequest)
const limit = z.int().min(1).max(LIMITS.pageSize)
const filled = (most: number): z.ZodString => z.string().max(most).regex(/\S/, 'blank')

export const query = z.string().max(LIMITS.queryChars)

export const clock = z.object({
  now: time.default(() => Date.now()),
  timeZone: z
    .string()
    .refine((zone) => IANAZone.create(zone).isValid, 'notTimeZone')
    .default(() => Intl.DateTimeFormat().resolvedOptions().timeZone),
})

export const session = z.object({
  id: name,
  workspace: name.optional(),
  title: z.string().optional(),
  /** When the title was made; now, if not given. */
  titledAt: time.optional(),
  createdAt: time.optional(),
  /** The session that this one was forked or delegated from. */
  parent: name.optional(),
  /** Ids of messages that a fork began with, for when its parent is not named. */
  seedIds: ids.optional(),
  subagent: z.boolean().optional(),
})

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

const phrases = z.array(filled(200)).max(12)

export const bans = z.object({
  commands: phrases.optional(),
  paths: z.array(filled(200).refine(isSimpleGlob, 'tooManyWildcards')).max(12).optional(),
  /** Of the user's own rule: the host asks them, where it can, in place of stopping the call. */
  asks: z.boolean().optional(),
})

export const note = z.object({
  ...bans.shape,
  text: filled(LIMITS.noteChars),
  /** Without one, the note holds in every workspace. */
  workspace: name.optional(),
  session: name.optional(),
  author: z.enum(AUTHORS).default('user'),
  importance: z.int().min(1).max(100).default(75),
  tags: z.array(filled(40)).max(12).default([]),
  pinned: z.boolean().default(false),
  durable: z.boolean().default(false),
  slot: z.enum(SLOTS).optional(),
  expiresAt: time.refine((value) => !looksLikeSeconds(value), 'inSeconds').optional(),
  cites: z.array(name).max(20).default([]),
  replaces: name.optional(),
  time: time.default(() => Date.now()),
})

const offset = z
  .int()
  .min(0)
  .max(2 * LIMITS.messageChars)
export const span = z.object({ start: offset, end: offset })

/** A person's word on sentences of a preview or a list. The others stay as they were proposed. */
export const ticks = z
  .array(
    span
      .extend({ id: name, ticked: z.boolean() })
      .refine(({ start, end }) => start < end, { path: ['end'], message: 'wrongForm' }),
  )
  .max(LIMITS.ticksPerRequest)

export const marks = z
  .object({
    pinned: z.boolean(),
    retracted: z.boolean(),
    neverInject: z.boolean(),
    reinstated: z.boolean(),
    /** A line that quotes the entry. Retracting and hiding then cover only what it shows. */
    passage: filled(LIMITS.readChars),
    ticks,
  })
  .partial()

export const correction = z.object({
  ref: name,
  text: note.shape.text,
  /** A line that quotes the entry. Only what it shows is corrected. */
  passage: marks.shape.passage,
  /** In place of the entry's own; null for none. */
  expiresAt: note.shape.expiresAt.nullable(),
  /** Of a note, in place of its own: where it is shown, and where it holds. Null is for none, and for every workspace. */
  slot: note.shape.slot.nullable(),
  pinned: z.boolean().optional(),
  workspace: name.nullish(),
  ...bans.shape,
  ticks: ticks.optional(),
})

export const markPreview = z.object({
  ref: name,
  mark: z.enum(WITHHOLDING_MARKS),
  passage: marks.shape.passage,
  /** The text of the note that would take its place. */
  text: note.shape.text.optional(),
})

export const phrase = z.object({
  phrase: z
    .string()
    .trim()
    .max(200)
    .regex(/[\p{L}\p{N}]/u, 'blank'),
  ticks: ticks.default([]),
})

export const actsOptions = z.object({
  id: name.optional(),
  ref: name.optional(),
  limit: limit.default(20),
  offset: z.int().min(0).default(0),
})

export const filter = z.object({
  workspace: name.optional(),
  session: name.optional(),
  source: z.enum(SOURCES).optional(),
  from: time.optional(),
  to: time.optional(),
})

/** Leaves out tool calls and results. */
const speechOnly = z.boolean().default(false)

/** `forModel` leaves out what is marked never-inject. */
const viewer = { forModel: z.boolean().default(false) }

export const searchOptions = filter
  .extend(clock.shape)
  .extend(viewer)
  .extend({
    limit: limit.default(20),
    offset: z.int().min(0).max(LIMITS.pageSize).default(0),
    /** The workspace whose hits come first. */
    prefer: name.optional(),
    /** The session that asks, so that nothing off the record is sent to an embedding model. */
    askedIn: name.optional(),
    /** The last word may be unfinished. */
    typing: z.boolean().default(false),
    speechOnly,
  })

export const recentOptions = filter.extend({
  speechOnly,
  limit: limit.default(20),
  cursor: z
    .string()
    .regex(/^\d{1,16}-\d{1,16}$/, 'notCursor')
    .optional(),
})

export const readOptions = z.object({
  ...viewer,
  offset: z.int().min(0).optional(),
  /** Words to highlight. Without `offset`, the page is the one where they stand together. */
  find: z.array(name).max(100).optional(),
  length: z.int().min(2).max(LIMITS.readChars).default(4000),
})

export const blockOptions = clock.extend({
  workspace: name.optional(),
  /** These two replace the configured budget. */
  tokens: z.int().min(50).max(8000).optional(),
  chars: z.int().min(100).max(32_000).optional(),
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
    /** The text of the instruction files in it. What they say is not given again. */
    instructions: z.string().optional(),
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
  time,
  milliseconds: z.number(),
  blocks: z.array(z.custom<Block>()),
  silence: z.custom<Silence>().optional(),
})

export const selection = z
  .strictObject({
    id: name.optional(),
    ids: ids.min(1).optional(),
    /** Of the entry `id`: this exact text, or whatever a line quotes of it. */
    passage: filled(LIMITS.messageChars).optional(),
    line: marks.shape.passage,
    passages: z
      .array(z.object({ id: name, text: filled(LIMITS.messageChars), start: offset.optional() }))
      .min(1)
      .max(LIMITS.idsPerRequest)
      .optional(),
    containing: filled(1000).optional(),
    /** Every entry on this act's list. */
    act: name.optional(),
    ...filter.shape,
    asOf: z
      .string()
      .regex(/^\d{1,16}-\d{1,16}$/, 'notFromPreview')
      .optional(),
  })
  .refine(({ asOf: _, ...fields }) => Object.values(fields).some((value) => value !== undefined), 'nothingSelected')
  .refine(
    ({ id, ids, passages, act, passage: _passage, line: _line, asOf: _, ...range }) =>
      !(id ?? ids ?? passages ?? act) || Object.values(range).every((value) => value === undefined),
    'idsWithRange',
  )
  .refine(
    ({ id, ids, passage, line }) => (passage ?? line) === undefined || (!!id && !ids && !(passage && line)),
    'passageNeedsId',
  )
  .refine(({ from = -1, to = Infinity }) => from < to, { path: ['from'], message: 'notBeforeTo' })

export const sessionsOptions = z.object({
  ...viewer,
  workspace: name.optional(),
  limit: limit.default(20),
  offset: z.int().min(0).default(0),
})
export const receiptsOptions = z.object({
  /** Id of the message that ended their turn. */
  answer: name.optional(),
  workspace: name.optional(),
  session: name.optional(),
  limit: limit.default(20),
  before: z.int().optional(),
})

export const recording = z
  .object({ session: session.optional(), workspace: name.optional(), on: z.boolean() })
  .refine((fields) => !fields.session !== !fields.workspace, 'sessionOrWorkspace')

export const offerAnswer = z.object({
  join: z.boolean(),
  /** Of the offer; by default the first. */
  id: z.int().optional(),
  /** Later clones of the same remote join unasked. */
  always: z.boolean().default(false),
})

export const move = z.object({ from: name, to: name })

export const language = z.enum(['en', 'zh'])
export const label = z.object({ workspace: name, label: z.string().trim().max(80) })
export const rule = z.object({ trigger: filled(500), text: filled(300) })
export const synonyms = z.object({ words: z.array(filled(60)).min(2).max(20) })
export const exportOptions = z.object({ format: z.enum(['backup', 'jsonl']).default('backup') })

export const keeping = z.object({
  id: name,
  /** In place of the model's sentence. */
  text: note.shape.text.optional(),
  everywhere: z.boolean().default(false),
  /** In place of the line's own guard. */
  ...bans.shape,
})

export const guardSwitch = z.object({ id: name, on: z.boolean() })

export const guardTrial = bans.omit({ asks: true }).extend({ workspace: name })

/** A change that the assistant may not make by itself. `of` and `note` are refs. */
export const proposal = z.object({
  does: z.enum(['replace', 'retract', 'restore', 'widen']),
  of: name,
  /** Has the text that would replace it. */
  note: name.optional(),
})

export const project = z.object({ workspace: name.optional(), session: session.optional() })

export const decision = project.extend({
  id: name,
  accept: z.boolean(),
  /** Of two lines in conflict, the one that stays; by default the later. */
  keep: name.optional(),
})

export const sharing = project.extend({
  ids: ids.min(1),
  /** From the preview, so that a file which has changed since is left alone. */
  asOf: name.optional(),
})

export const importOptions = z.object({
  /** Another person's file brings no notes about the user or the assistant, and no settings. */
  isOwn: z.boolean().default(true),
})

/** A model's slip in a lesser field does not cost the fact. */
const lesser = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)

export const quote = z.string().trim().min(1).max(600)

export const factFields = z.object({
  kind: z.enum(FACT_KINDS),
  statement: filled(400),
  entities: phrases.catch([]),
  quote: quote.min(2),
  always: lesser(z.boolean()),
  everywhere: lesser(z.boolean()),
  commands: lesser(phrases),
  paths: lesser(phrases),
  happened: lesser(z.iso.date()),
  from: lesser(z.iso.date()),
  until: lesser(z.iso.date()),
  supersedes: lesser(filled(100)),
})

export const handoverPart = z.string().trim().max(800)

/** Of any kind, as a backup has them. */
export const storedFields = factFields.extend({
  kind: z.enum([...FACT_KINDS, ...REPORT_KINDS]),
  statement: z.string().max(2000),
  quote: z.string().max(600),
  merged: z.array(name).optional(),
  open: z.string().max(2000).optional(),
  also: z
    .array(z.object({ id: name, quote }))
    .max(10)
    .optional(),
})

/** Given by a host that reads in the background. Without it, everything is read by the caller's own model. */
export const background = z.object({
  /** For older history. */
  defaultModel: modelName.optional(),
  /** How long the host has been running. */
  runningMs: z.number(),
})

export const callOutcome = z.object({
  text: z.string().default(''),
  /** By the provider's own count. */
  tokens: z.number().min(0).optional(),
  failure: z
    .object({
      reason: z.custom<Message>(),
      /** The `model` would fail any batch, a `batch` may do better if it is smaller, and an `exit` is the host's. */
      of: z.enum(['model', 'batch', 'exit']),
    })
    .optional(),
})

export const factsOptions = z.object({
  workspace: name.optional(),
  entity: name.optional(),
  /** Only those of this entry. */
  ref: name.optional(),
  limit: limit.default(20),
})

export type SessionFields = z.output<typeof session>
export type MessageFields = z.output<typeof message>
export type MessageInput = z.input<typeof message>
export type SessionInput = z.input<typeof session>
export type CompactionInput = z.input<typeof compaction>
export type TurnInput = z.input<typeof turn>
export type BackgroundInput = z.input<typeof background>
export type CallOutcome = z.input<typeof callOutcome>
export type TurnReport = z.input<typeof turnReport>
