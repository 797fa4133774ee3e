import { z } from 'zod'
import type { Message } from '../errors/message.ts'
import { modelName } from '../model/config.ts'
import { FACT_KINDS, REPORT_KINDS } from '../model/fact.ts'
import { filled, limit, name, phrases, span, time } from '../model/inputs.ts'
import { DEFAULT_PAGE_SIZE } from '../model/limits.ts'
import { isRef } from '../model/ref.ts'

/** A model's slip in a lesser field does not cost the fact. */
const lesser = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)

const QUOTE_CHARS = 600

export const quote = z.string().trim().min(1).max(QUOTE_CHARS)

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
  quote: z.string().max(QUOTE_CHARS),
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
  /** Only those of this entry. */
  ref: name.optional(),
  limit: limit.default(DEFAULT_PAGE_SIZE),
})

export type CallOutcome = z.input<typeof callOutcome>

/** It has the quoted words by their place, so that it holds no text that a forgetting would have to reach. */
export const dismissal = z.object({
  ref: z.string().refine(isRef),
  ...span.shape,
  /** The fact's id. Format 4 has none, and dismisses any rule that quotes those words. */
  fact: name.optional(),
  /** A note has taken its place. */
  kept: z.boolean().optional(),
  note: name.optional(),
  reworded: z.boolean().optional(),
  /** The ids of the other facts that the message had given by then. Any further one from those words is dismissed too. */
  spares: z.array(name).optional(),
  /** Whatever the user says after this is learned as usual. */
  time: time.optional(),
})
