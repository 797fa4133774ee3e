// Every block of quotations is made here, so that none shows what the model may not see, or an old value alone.
import type { Block, Statement } from '../model.ts'
import { maySee } from '../policy/visibility.ts'
import { laterThan } from '../search/later.ts'
import type { BlockContext } from './context.ts'
import { because, type Line } from './lines.ts'
import { pack, type Packing } from './pack.ts'

/** How many corrections a line brings, and then each of those, and so on. The newest guess may be a false one. */
const BRANCHES = [2, 1, 1]

export function laterLines(context: BlockContext, line: Line, related: Statement[] = [], depth = 0): Line[] {
  const { db, viewer, inContext } = context
  const quotation = { entry: line.entry, excerpt: `${line.excerpt} ${line.summary ?? ''}` }
  return laterThan(db, viewer, quotation, BRANCHES[depth] ?? 0, related)
    .filter(({ entry }) => !inContext.has(entry.key) && entry.key !== line.entry.key)
    .map((later) => ({ ...later, why: because('correction') }))
    .map((later) => ({ ...later, later: laterLines(context, later, [], depth + 1) }))
}

export interface Composition extends Pick<Packing, 'kind' | 'id' | 'budget' | 'order'> {
  /** Entries whose outdated values a reply among the lines may repeat. */
  related?: Statement[]
}

/** Takes lines in order of merit, and only makes those that it comes to. */
export function compose(context: BlockContext, lines: Iterable<Line>, { related, ...packing }: Composition): Block {
  const { viewer, inContext, locale, shown } = context
  const offered = Iterator.from(lines)
    .filter(({ entry }) => maySee(entry, viewer) && !inContext.has(entry.key))
    // A line that comes with corrections of its own, as a rule does, gets only one more.
    .map((line) => ({
      ...line,
      later: [...(line.later ?? []), ...laterLines(context, line, related, line.later ? 1 : 0)],
    }))
  return pack(offered, { ...packing, locale, shown })
}
