import { z } from 'zod'
import { note } from '../archive/inputs.ts'
import { WITHHOLDING_MARKS } from '../model/act.ts'
import { byMark } from '../model/entry.ts'
import { bans, filled, filter, ids, limit, name, offset, span } from '../model/inputs.ts'
import { DEFAULT_PAGE_SIZE, LIMITS } from '../model/limits.ts'
import { hasWords } from '../text/spans.ts'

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
    ...byMark(() => z.boolean()),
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
  phrase: z.string().trim().max(200).refine(hasWords, 'blank'),
  ticks: ticks.default([]),
})

export const actsOptions = z.object({
  id: name.optional(),
  ref: name.optional(),
  limit: limit.default(DEFAULT_PAGE_SIZE),
  offset: z.int().min(0).default(0),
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
