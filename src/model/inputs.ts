// The fields that the inputs of several features share.
import { IANAZone } from 'luxon'
import { z } from 'zod'
import { LANGUAGES } from '../errors/message.ts'
import { SOURCES } from './entry.ts'
import { isSimpleGlob, LIMITS } from './limits.ts'
import { machineZone } from './time.ts'

export const filled = (most: number): z.ZodString => z.string().max(most).regex(/\S/, 'blank')

export const name = filled(1000)
export const time = z.number().min(0).max(253_402_300_799_999).transform(Math.floor)

/** As milliseconds it is early 1970, and as seconds this century. */
export const looksLikeSeconds = (value: number): boolean => value >= 1e9 && value < 5e9

export const ids = z.array(name).max(LIMITS.idsPerRequest)
export const limit = z.int().min(1).max(LIMITS.pageSize)

export const query = z.string().max(LIMITS.queryChars)

export const clock = z.object({
  now: time.default(() => Date.now()),
  timeZone: z
    .string()
    .refine((zone) => IANAZone.create(zone).isValid, 'notTimeZone')
    .default(machineZone),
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

export const phrases = z.array(filled(200)).max(LIMITS.listedWords)

export const bans = z.object({
  commands: phrases.optional(),
  paths: z.array(phrases.element.refine(isSimpleGlob, 'tooManyWildcards')).max(LIMITS.listedWords).optional(),
  /** Of the user's own rule: the host asks them, where it can, in place of stopping the call. */
  asks: z.boolean().optional(),
})

export const filter = z.object({
  workspace: name.optional(),
  session: name.optional(),
  source: z.enum(SOURCES).optional(),
  from: time.optional(),
  to: time.optional(),
})

/** Leaves out tool calls and results. */
export const speechOnly = z.boolean().default(false)

/** Leaves out what is hidden. */
export const forModel = z.boolean().default(false)

export const language = z.enum(LANGUAGES)

export type SessionFields = z.output<typeof session>
export type SessionInput = z.input<typeof session>

export const offset = z
  .int()
  .min(0)
  .max(2 * LIMITS.messageChars)

export const span = z.object({ start: offset, end: offset })
