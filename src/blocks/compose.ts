// Every quoted line passes through here, so that no block shows what the model may not see, or an old value alone.
import { rejectedWords } from '../brief/rejected.ts'
import { because, type Block } from '../model/block.ts'
import type { Statement } from '../model/entry.ts'
import { isStatement } from '../model/fact.ts'
import { barOn } from '../policy/visibility.ts'
import { laterThan, quotationOf } from '../retrieval/later.ts'
import { successorsOf } from '../retrieval/successors.ts'
import type { BlockContext } from './context.ts'
import { lineOfFact } from './fact-lines.ts'
import { type Line } from './lines.ts'
import { Packer, type Packing } from './pack.ts'
import type { Refusal } from './results.ts'

/** How many corrections a line brings, and then each of those, and so on. The newest guess may be a false one. */
const BRANCHES = [2, 1, 1]

/** Each successor's statement; or its quotation, where it has no statement that the model may be given. */
function successorLines(context: BlockContext, { entry, excerpt }: Line, basis?: number[]): Line[] {
  const { db, viewer, inContext } = context
  return successorsOf(db, viewer, entry, excerpt, basis)
    .filter(({ source }) => !inContext.has(source))
    .slice(0, BRANCHES[0])
    .flatMap((successor) => {
      const stated = isStatement(successor) ? lineOfFact(context, successor) : undefined
      const quoted = stated ? undefined : quotationOf(db, viewer, successor)
      return stated ?? (quoted ? { ...quoted, why: because('correction') } : [])
    })
}

export function laterLines(context: BlockContext, line: Line, related: Statement[] = [], depth = 0): Line[] {
  const { db, viewer, inContext } = context
  const fact = line.why.fact && context.facts.catalogue.byId.get(line.why.fact)
  // A statement is given only while it holds, but a hand-over tells of a moment.
  if (fact) return isStatement(fact) ? [] : successorLines(context, line, fact.basis)
  const guessed = laterThan(db, viewer, line, BRANCHES[depth] ?? 0, related)
    .filter(({ entry }) => !inContext.has(entry.key) && entry.key !== line.entry.key)
    .map((later) => ({ ...later, why: because('correction') }))
    .map((later) => ({ ...later, later: laterLines(context, later, [], depth + 1) }))
  return [...successorLines(context, line), ...guessed]
}

export interface Composition extends Pick<Packing, 'kind' | 'id' | 'budget' | 'order' | 'remarks'> {
  /** Entries whose outdated values a reply among the lines may repeat. */
  related?: Statement[]
}

/** Gives a test of what keeps a line from being given, if anything does. */
export function refusalIn(
  { db, viewer, inContext, instructions }: BlockContext,
  isRejected = rejectedWords(db),
): (line: Line) => Refusal | undefined {
  return (line) => {
    const bar = barOn(line.entry, viewer)
    if (bar) return bar
    if (inContext.has(line.entry.key)) return 'repeat'
    if (line.why.fact) return undefined
    if (isRejected(line)) return 'rejected'
    return instructions.say(line.excerpt) ? 'repeat' : undefined
  }
}

/** With lines taken in order of merit. It only makes those that it comes to. */
export function packerOf(context: BlockContext, lines: Iterable<Line>, { related, ...packing }: Composition): Packer {
  const refusalOf = refusalIn(context)
  return new Packer({
    ...packing,
    locale: context.locale,
    shown: context.shown,
    laterOf: (line) => laterLines(context, line, related),
  }).fill(Iterator.from(lines).filter((line) => !refusalOf(line)))
}

export const compose = (context: BlockContext, lines: Iterable<Line>, composition: Composition): Block =>
  packerOf(context, lines, composition).block
