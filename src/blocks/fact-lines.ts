// A model's facts as lines, and those that a message calls for.
import { isGiven, isSwitchedOff } from '../brief/in-force.ts'
import { becauseOfFact } from '../model/block.ts'
import type { Statement } from '../model/entry.ts'
import { type Fact, isRule } from '../model/fact.ts'
import { type FactHit, rankFacts } from '../search/facts.ts'
import type { Query } from '../search/query.ts'
import { WEIGHTS } from '../search/weights.ts'
import { quoteInline } from '../text/defuse.ts'
import { PHRASES } from '../wording/phrases.ts'
import type { BlockContext } from './context.ts'
import { type Line } from './lines.ts'

export type FactOrEntry = { fact: Fact; entry?: undefined } | { entry: Statement; fact?: undefined }

/** Whether the instruction files have its text, or the user's own words for a rule. */
export function isInstructed({ instructions }: BlockContext, { fact, entry }: FactOrEntry): boolean {
  if (entry) return instructions.say(entry.text)
  return instructions.say(fact.fields.statement) || (isRule(fact) && instructions.say(fact.fields.quote))
}

/** Undefined if the model may not be given it, or has it already in its messages or instructions. */
export function lineOfFact(context: BlockContext, fact: Fact): Line | undefined {
  const isDue = !context.inContext.has(fact.source) && isGiven(context, fact) && !isInstructed(context, { fact })
  return isDue ? wordingOf(context, fact) : undefined
}

/** Its line, whether it holds or not. Undefined if the model may not see what it rests on. */
export function wordingOf({ facts, locale }: BlockContext, fact: Fact): Line | undefined {
  const { kind, statement } = fact.fields
  const entry = facts.sourceOf(fact)
  if (!entry) return undefined
  const phrases = PHRASES[locale.language]
  const rival = facts.conflicts.find((pair) => pair.some((one) => one.fact === fact))?.find((one) => one.fact !== fact)
  const label = rival
    ? phrases.conflictsWith((rival.note ?? rival.fact).ref)
    : phrases.fact[kind as keyof typeof phrases.fact]
  const gone = facts.goneFileIn(statement)
  return {
    entry,
    excerpt: quoteInline(statement),
    label: gone ? phrases.fileGone(label, gone) : label,
    why: becauseOfFact(fact.id),
  }
}

/** Of those that hold. They are made only as far as they are read. */
export const linesOfFacts = (context: BlockContext, facts: Iterable<Fact>): IteratorObject<Line> =>
  context.facts
    .readAhead(facts)
    .map((fact) => lineOfFact(context, fact))
    .filter((line) => line !== undefined)

/** Best first, with a replaced fact standing for its successor. */
export function factsFor(context: BlockContext, { terms, smallTalk }: Query): FactHit[] {
  const { facts } = context
  if (smallTalk) return []
  return rankFacts(terms, facts.catalogue)
    .filter(({ fact }) => !isSwitchedOff(context, fact))
    .slice(0, WEIGHTS.facts.searched)
    .map((hit) => ({ ...hit, fact: facts.successorOf(hit.fact) ?? hit.fact }))
    .filter(({ fact }) => fact.fields.kind !== 'retirement')
}
