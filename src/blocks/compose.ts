// Every block of quotations is made here, so that none shows what the model may not see, or an old value alone.
import { rejectedWords } from '../brief/dismissals.ts'
import type { Block } from '../model/block.ts'
import type { Statement } from '../model/entry.ts'
import { isStatement } from '../model/fact.ts'
import { maySee } from '../policy/visibility.ts'
import { laterThan, type Quotation, quotationOf } from '../retrieval/later.ts'
import { successorsOf } from '../retrieval/successors.ts'
import type { BlockContext } from './context.ts'
import { lineOfFact } from './fact-lines.ts'
import { because, type Line } from './lines.ts'
import { pack, type Packing } from './pack.ts'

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

/** Gives a test of whether words may be quoted: the user has not rejected them, and no instruction file has them. */
export function quotableWords({ db, instructions }: BlockContext): (quotation: Quotation) => boolean {
  const isRejected = rejectedWords(db)
  return (quotation) => !isRejected(quotation) && !instructions.say(quotation.excerpt)
}

/** Takes lines in order of merit, and only makes those that it comes to. */
export function compose(context: BlockContext, lines: Iterable<Line>, { related, ...packing }: Composition): Block {
  const { viewer, inContext, locale, shown } = context
  const mayQuote = quotableWords(context)
  const offered = Iterator.from(lines)
    .filter((line) => line.why.fact || mayQuote(line))
    .filter(({ entry }) => maySee(entry, viewer) && !inContext.has(entry.key))
    .map((line) => ({ ...line, later: laterLines(context, line, related) }))
  return pack(offered, { ...packing, locale, shown })
}
