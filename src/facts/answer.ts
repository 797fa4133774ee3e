// Reads a model's answer, trusting none of it.
import { z } from 'zod'
import { factFields } from '../inputs.ts'
import { type Entry, type FactFields, wordsOfFact } from '../model.ts'
import { parseAs } from '../text/json.ts'
import { spanOfQuote } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { tokenize } from '../text/tokenize.ts'

const MOST_FACTS = 40
const ANSWER_CHARS = 60_000
/** A message with this share of a statement's words says it too. */
const SAYS_IT = 0.7

const answeredFact = factFields.extend({ ref: z.string() })

export interface Claimed {
  source: Entry
  fields: FactFields
  /** Its source, and other messages that its words came from. */
  basis: Entry[]
}

export const isSupported = ({ kind, quote }: FactFields, { source, text }: Entry): boolean =>
  (kind !== 'rule' || source === 'user') && spanOfQuote(withoutControlCodes(text), quote) !== undefined

/** Each word that another message lent has one holder among them, so forgetting a name everywhere takes the fact too. */
function basisOf(fields: FactFields, source: Entry, tokens: Map<Entry, Set<string>>): Entry[] {
  const nearest = [...tokens.keys()].sort((a, b) => Math.abs(a.time - source.time) - Math.abs(b.time - source.time))
  const stated = new Set(tokenize(fields.statement))
  const saysIt = (message: Entry): boolean => stated.intersection(tokens.get(message)!).size >= SAYS_IT * stated.size
  const basis = new Set([source, ...nearest.filter(saysIt)])
  for (const token of tokenize(wordsOfFact(fields))) {
    basis.add([...basis, ...nearest].find((message) => tokens.get(message)!.has(token)) ?? source)
  }
  return [...basis]
}

/** Undefined if it is not the JSON that was asked for. Models often put a fence or a sentence around that. */
export function readAnswer(answer: string, messages: Entry[]): { facts: Claimed[]; rejected: number } | undefined {
  const json = /[{[][^]*[}\]]/.exec(answer.slice(0, ANSWER_CHARS).split('</think>').at(-1)!)?.[0] ?? ''
  const items = z.array(z.unknown())
  const given = parseAs(z.object({ facts: items }), json)?.facts ?? parseAs(items, json)
  if (!given) return undefined
  const tokens = new Map(messages.map((message) => [message, new Set(tokenize(message.text))]))
  const facts = given.slice(0, MOST_FACTS).flatMap((item) => {
    const { data } = answeredFact.safeParse(item)
    if (!data) return []
    const { ref, ...fields } = data
    const source = messages.find((message) => message.ref === ref)
    return source && isSupported(fields, source) ? { source, fields, basis: basisOf(fields, source, tokens) } : []
  })
  return { facts, rejected: given.length - facts.length }
}
