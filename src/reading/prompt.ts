// What a model is sent: one JSON object on each line.
import type { FactsInForce } from '../facts/in-force.ts'
import { type Fact, isStatement, type Statement, wordsOfFact } from '../model.ts'
import { rankFacts } from '../search/facts.ts'
import { defuse } from '../text/defuse.ts'
import { estimateTokens } from '../text/estimate.ts'
import { bothEnds } from '../text/fold.ts'
import { tokensOfPhrase } from '../text/tokenize.ts'
import { READING_PROMPT, TIDYING_PROMPT } from '../wording/reading.ts'
import { type Exchanges, SENT_CHARS, sentCharsOf } from './exchanges.ts'

export const KNOWN_TOKENS = 2400
export const TIDYING_TOKENS = 6000
/** Of the room for known facts, what the leading rules may take. */
const LEADING_SHARE = 0.3
const MASKED_CHARS = 20_000

/** What a prompt had, by ids. The model knows the facts in `known` as k1, k2 and so on. */
export interface Contents {
  messages: string[]
  /** The reply before the first of `messages`. */
  lead?: string
  known: string[]
  handover?: string
}

export interface Prompt {
  system: string
  prompt: string
  contents: Contents
}

export const aliasOf = (at: number): string => `k${at + 1}`

const dateOf = (time: number): string => new Date(time).toISOString().slice(0, 10)

function messageLine({ ref, time, source, text }: Statement, chars: number): string {
  // Masked before it is cut, or half of a secret would no longer be known for one.
  const sent = bothEnds(defuse(bothEnds(text, MASKED_CHARS)), chars)
  return JSON.stringify({ ref, date: dateOf(time), role: source, text: sent })
}

const factLine = ({ time, fields }: Fact, at: number): string =>
  JSON.stringify({ id: aliasOf(at), kind: fields.kind, date: dateOf(time), statement: defuse(fields.statement) })

/** Adds those that hold, in order, until `chosen` has about this many tokens. */
function fill(chosen: Set<Fact>, offered: Iterable<Fact>, tokens: number, holds: (fact: Fact) => boolean): void {
  const costOf = (fact: Fact): number => estimateTokens(factLine(fact, 0))
  let left = chosen.values().reduce((rest, fact) => rest - costOf(fact), tokens)
  for (const fact of offered) {
    if (chosen.has(fact) || !isStatement(fact) || !holds(fact)) continue
    left -= costOf(fact)
    if (left < 0) return
    chosen.add(fact)
  }
}

/** The facts that share most with any one of some texts, so that a long text does not crowd out a short one. */
function factsLike(texts: string[], { catalogue }: FactsInForce): Fact[] {
  const merits = new Map<Fact, number>()
  for (const text of texts) {
    const terms = Array.from(new Set(tokensOfPhrase(text)), (token) => ({ token, weight: 1 }))
    for (const [rank, { fact }] of rankFacts(terms, catalogue).entries())
      merits.set(fact, (merits.get(fact) ?? 0) + 1 / (2 + rank))
  }
  return [...merits].sort(([, a], [, b]) => b - a).map(([fact]) => fact)
}

const oldestFirst = (facts: Set<Fact>): Fact[] => [...facts].sort((a, b) => a.time - b.time || a.key - b.key)

/** `tokens` is the room for known facts, and `leading` are those that bear on any task. */
export function readingPrompt(
  { messages, lead }: Exchanges,
  facts: FactsInForce,
  leading: Fact[],
  tokens: number,
): Prompt {
  const holds = (fact: Fact): boolean => facts.holds(fact)
  const texts = messages.map((message) => bothEnds(message.text, sentCharsOf(message)))
  const chosen = new Set<Fact>()
  fill(chosen, leading, LEADING_SHARE * tokens, holds)
  fill(chosen, [...factsLike(texts, facts), ...facts.catalogue.statements], tokens, holds)
  const known = oldestFirst(chosen)

  const { session, time } = messages[0]!
  const latest = facts.handoverOf(session!)
  const handover = latest && latest.time <= (messages.at(-1)?.time ?? time) ? latest : undefined
  const soFar = handover && { done: defuse(handover.fields.statement), open: defuse(handover.fields.open ?? '') }
  const lines = [
    ...known.map(factLine),
    ...(soFar ? [JSON.stringify({ handover: soFar })] : []),
    ...(lead ? [messageLine(lead, SENT_CHARS.lead)] : []),
    ...messages.map((message) => messageLine(message, sentCharsOf(message))),
  ]
  return {
    system: READING_PROMPT,
    prompt: lines.join('\n'),
    contents: {
      messages: messages.map(({ id }) => id),
      lead: lead?.id,
      known: known.map(({ id }) => id),
      handover: handover?.id,
    },
  }
}

/** The facts that no tidying has seen, in up to half of `tokens`, and then those most like them. */
export function tidyingPrompt(facts: FactsInForce, tokens: number): Prompt {
  const holds = (fact: Fact): boolean => !facts.isDismissed(fact) && facts.holds(fact)
  const { statements } = facts.catalogue
  const chosen = new Set<Fact>()
  fill(chosen, statements.filter(({ tidied }) => !tidied).reverse(), tokens / 2, holds)
  const texts = Array.from(chosen, ({ fields }) => wordsOfFact(fields))
  if (chosen.size > 0) fill(chosen, [...factsLike(texts, facts), ...statements], tokens, holds)
  const known = oldestFirst(chosen)
  return {
    system: TIDYING_PROMPT,
    prompt: known.map(factLine).join('\n'),
    contents: { messages: [], known: known.map(({ id }) => id) },
  }
}
