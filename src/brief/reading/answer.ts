// Reads a model's answer, trusting none of it.
import { z } from 'zod'
import type { Entry } from '../../model/entry.ts'
import type { FactFields } from '../../model/fact.ts'
import { parseAs } from '../../text/json.ts'
import { spanOfQuote } from '../../text/sentences.ts'
import { factFields, handoverPart, quote } from '../inputs.ts'

const MOST_ITEMS = 40
const ANSWER_CHARS = 60_000

const citation = z.object({ ref: z.string(), quote })
const ids = z.array(z.string()).max(MOST_ITEMS)

/** An item of the wrong shape is undefined, and costs no other. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item.optional().catch(undefined))
    .transform((items) => items.slice(0, MOST_ITEMS))
    .catch([])

const answer = z.object({
  facts: listOf(factFields.extend({ ref: z.string(), also: listOf(citation), replaces: ids.catch([]) })),
  repeats: listOf(citation.extend({ id: z.string() })),
  retires: listOf(citation.extend({ id: z.string() })),
  contradicts: listOf(citation.extend({ id: z.string() })),
  handover: z
    .object({ done: handoverPart.min(1), open: handoverPart.catch('') })
    .optional()
    .catch(undefined),
  merges: listOf(z.object({ ids: ids.min(2), statement: factFields.shape.statement })),
  moot: listOf(z.object({ id: z.string(), by: z.string() })),
  conflicts: listOf(z.object({ ids: ids.length(2) })),
})

export type Answer = z.output<typeof answer>
export type Citation = z.output<typeof citation>

/** An object with one of the lists that were asked for, or a bare list of facts. */
const envelope = z.union([
  z.looseObject({}).refine((given) => Object.keys(answer.shape).some((key) => Array.isArray(given[key]))),
  z.array(z.looseObject({})).transform((facts) => ({ facts })),
])

/** Undefined if it is not the JSON that was asked for. Models often put a fence or a sentence around that. */
export function parseAnswer(text: string): Answer | undefined {
  const json = /[{[][^]*[}\]]/.exec(text.split('</think>').at(-1)!.slice(0, ANSWER_CHARS))?.[0] ?? ''
  const given = parseAs(envelope, json)
  return given && answer.parse(given)
}

export const hasQuote = ({ text }: Entry, passage: string): boolean => spanOfQuote(text, passage) !== undefined

/** A quotation must be in its source, and a rule, a repeat or a contradiction must quote the user. */
export function isSupported({ kind, quote: passage }: Pick<FactFields, 'kind' | 'quote'>, source: Entry): boolean {
  if (kind === 'handover' || kind === 'conflict') return passage === ''
  return (
    passage !== '' &&
    hasQuote(source, passage) &&
    (source.source === 'user' || !['rule', 'repeat', 'contradiction'].includes(kind))
  )
}
