// What a model is sent: one JSON object on each line.
import type { Statement } from '../../model/entry.ts'
import { type Fact, isStatement, wordsOfFact } from '../../model/fact.ts'
import { byTime } from '../../model/time.ts'
import { rankFacts, unweighted } from '../../search/facts.ts'
import { formatDay } from '../../wording/format.ts'
import { defuse } from '../../text/defuse.ts'
import { bothEnds } from '../../text/fold.ts'
import { firstThatFit, Room } from '../../text/room.ts'
import { tokensOfPhrase } from '../../text/tokenize.ts'
import { READING_PROMPT, TIDYING_PROMPT, WRITTEN_PROMPT, WRONG_PROMPT } from '../../wording/reading.ts'
import { type FactsInForce, verdictOn } from '../in-force.ts'
import { type Exchanges, SENT_CHARS, sentCharsOf } from './exchanges.ts'

export const KNOWN_TOKENS = 2400
export const TIDYING_TOKENS = 6000
/** Of the room for known facts, what the leading rules may take. */
const LEADING_SHARE = 0.3
/** Beside that room, for the lines of instruction files and for what was marked wrong. */
const WRITTEN_SHARE = 0.3
const WRONG_SHARE = 0.1
/** What those two make of the known facts' tokens. */
export const WITH_OTHER_LINES = 1 + WRITTEN_SHARE + WRONG_SHARE
const WRITTEN_CHARS = 600
const MASKED_CHARS = 20_000

/** What a prompt had, by ids. The model knows the facts in `known` as k1, k2 and so on. */
export interface Contents {
  messages: string[]
  /** The reply before the first of `messages`. */
  lead?: string
  known: string[]
  handover?: string
  /** The facts that it was shown as marked wrong. */
  wrong?: string[]
  /** Notes and lines of the instruction files, which the model knows as w1, w2 and so on. */
  written?: string[]
}

export interface Prompt {
  system: string
  prompt: string
  contents: Contents
}

export const aliasOf = (at: number): string => `k${at + 1}`

export const writtenAliasOf = (at: number): string => `w${at + 1}`

const dateOf = (time: number): string => formatDay(time, 'UTC')

function messageLine({ ref, time, source, text }: Statement, chars: number): string {
  // Masked before it is cut, or half of a secret would no longer be known for one.
  const sent = bothEnds(defuse(bothEnds(text, MASKED_CHARS)), chars)
  return JSON.stringify({ ref, date: dateOf(time), role: source, text: sent })
}

const factLine = ({ time, fields }: Fact, at: number): string =>
  JSON.stringify({ id: aliasOf(at), kind: fields.kind, date: dateOf(time), statement: defuse(fields.statement) })

const writtenLine = (line: string, at: number): string =>
  JSON.stringify({ id: writtenAliasOf(at), written: defuse(line) })

/** Adds those that hold, in order, until `chosen` has about this many tokens. */
function fill(chosen: Set<Fact>, offered: Iterable<Fact>, tokens: number, holds: (fact: Fact) => boolean): void {
  const room = new Room({ tokens })
  const lineOf = (fact: Fact): string => factLine(fact, 0)
  for (const fact of chosen) room.take(lineOf(fact))
  const further = Iterator.from(offered).filter((fact) => !chosen.has(fact) && isStatement(fact) && holds(fact))
  for (const fact of firstThatFit(room, further, lineOf)) chosen.add(fact)
}

/** The facts that share most with any one of some texts, so that a long text does not crowd out a short one. */
function factsLike(texts: string[], { catalogue }: FactsInForce): Fact[] {
  const merits = new Map<Fact, number>()
  for (const text of texts) {
    const terms = unweighted(tokensOfPhrase(text))
    for (const [rank, { fact }] of rankFacts(terms, catalogue).entries())
      merits.set(fact, (merits.get(fact) ?? 0) + 1 / (2 + rank))
  }
  return [...merits].sort(([, a], [, b]) => b - a).map(([fact]) => fact)
}

const oldestFirst = (facts: Set<Fact>): Fact[] => [...facts].sort(byTime)

/** As many as the tokens allow, those that share most with the messages first. */
function linesWithin(lines: string[], tokens: number, texts: string[]): string[] {
  const said = new Set(texts.flatMap((text) => tokensOfPhrase(text)))
  const shared = new Map(lines.map((line) => [line, tokensOfPhrase(line).filter((token) => said.has(token)).length]))
  const likeliest = [...shared.keys()].sort((a, b) => shared.get(b)! - shared.get(a)!)
  return [...firstThatFit(new Room({ tokens }), likeliest, (line) => writtenLine(line, 0))]
}

interface Knowledge {
  facts: FactsInForce
  /** The facts that bear on any task. */
  leading: Fact[]
  /** The user's notes and the lines of the instruction files, each with its id. */
  written: Map<string, string>
}

/** `tokens` is the room for known facts. */
export function readingPrompt(
  { messages, lead }: Exchanges,
  { facts, leading, written }: Knowledge,
  tokens: number,
): Prompt {
  const isWrong = (fact: Fact): boolean => verdictOn(facts, fact) === 'wrong'
  const holds = (fact: Fact): boolean => facts.holds(fact) && !isWrong(fact)
  const texts = messages.map((message) => bothEnds(message.text, sentCharsOf(message)))
  const chosen = new Set<Fact>()
  fill(chosen, leading, LEADING_SHARE * tokens, holds)
  const likeliest = [...factsLike(texts, facts), ...facts.catalogue.statements]
  fill(chosen, likeliest, tokens, holds)
  const known = oldestFirst(chosen)

  const { session, time } = messages[0]!
  const latest = facts.handoverOf(session!)
  const handover = latest && latest.time <= (messages.at(-1)?.time ?? time) ? latest : undefined
  const soFar = handover && { done: defuse(handover.fields.statement), open: defuse(handover.fields.open ?? '') }
  const instructions = linesWithin(
    [...written.keys()].filter(({ length }) => length <= WRITTEN_CHARS),
    WRITTEN_SHARE * tokens,
    texts,
  )
  const wrong = new Set<Fact>()
  fill(wrong, likeliest, WRONG_SHARE * tokens, (fact) => isWrong(fact) && !!facts.sourceOf(fact))
  const lines = [
    ...instructions.map(writtenLine),
    ...Array.from(wrong, (fact) =>
      JSON.stringify({
        wrong: defuse(fact.fields.statement),
        date: dateOf(facts.dismissalOf(fact)!.time ?? fact.time),
      }),
    ),
    ...known.map(factLine),
    ...(soFar ? [JSON.stringify({ handover: soFar })] : []),
    ...(lead ? [messageLine(lead, SENT_CHARS.lead)] : []),
    ...messages.map((message) => messageLine(message, sentCharsOf(message))),
  ]
  return {
    system: [READING_PROMPT, instructions.length > 0 && WRITTEN_PROMPT, wrong.size > 0 && WRONG_PROMPT]
      .filter(Boolean)
      .join('\n\n'),
    prompt: lines.join('\n'),
    contents: {
      messages: messages.map(({ id }) => id),
      lead: lead?.id,
      known: known.map(({ id }) => id),
      handover: handover?.id,
      wrong: Array.from(wrong, ({ id }) => id),
      written: instructions.map((line) => written.get(line)!),
    },
  }
}

/** The facts that no tidying has seen, in up to half of `tokens`, and then those most like them. */
export function tidyingPrompt(facts: FactsInForce, tokens: number): Prompt {
  const holds = (fact: Fact): boolean => facts.stands(fact)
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
