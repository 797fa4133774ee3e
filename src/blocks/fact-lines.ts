// A model's facts as lines, and those that a message calls for.
import { isSwitchedOff } from '../brief/in-force.ts'
import type { Fact } from '../model/fact.ts'
import { type FactHit, rankFacts } from '../search/facts.ts'
import type { Query } from '../search/query.ts'
import { WEIGHTS } from '../search/weights.ts'
import { quoteInline } from '../text/defuse.ts'
import { PHRASES } from '../wording/phrases.ts'
import type { BlockContext } from './context.ts'
import { because, type Line } from './lines.ts'

/** Whether the instruction files have its statement, or the user's own words for a rule. */
export const isInstructed = ({ instructions }: BlockContext, { fields }: Fact): boolean =>
  instructions.say(fields.statement) || (fields.kind === 'rule' && instructions.say(fields.quote))

/** Undefined if the model may not be given it, or has the message that it came from. It may have been replaced. */
export function lineOfFact(context: BlockContext, fact: Fact): Line | undefined {
  const { facts, inContext, locale } = context
  const { kind, statement } = fact.fields
  if (inContext.has(fact.source) || isSwitchedOff(context, fact)) return undefined
  if (facts.isDismissed(fact) || isInstructed(context, fact)) return undefined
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
    why: { ...because('fact'), fact: fact.id },
  }
}

/** Of those that hold. They are made only as far as they are read. */
export const linesOfFacts = (context: BlockContext, facts: Iterable<Fact>): IteratorObject<Line> =>
  context.facts
    .readAhead(facts)
    .filter((fact) => context.facts.holds(fact))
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
