// The words that a line came from are not quoted while it is marked wrong or reworded.
import type { Entry, Span, Statement } from '../model/entry.ts'
import { type Fact, isStatement } from '../model/fact.ts'
import { findStatement, holds, latestVersionOf, maySee, viewerOf } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { factsFrom } from '../store/facts.ts'
import { fingerprint } from '../text/fold.ts'
import { reachIn } from '../text/lead-ins.ts'
import { merged, overlaps, sentencesOf } from '../text/sentences.ts'
import { blanked, hasWords, passagesShown } from '../text/spans.ts'
import { type Dismissal, dismissalsByRef, spanOfFact } from './dismissals.ts'
import { factsIn, type FactsInForce } from './in-force.ts'

/** Whether the user has kept it, and their note still holds in the same words. */
function isAffirmed(db: Db, { kept, reworded, note = '' }: Dismissal): boolean {
  if (!kept || reworded) return false
  const viewer = viewerOf(true)
  const first = findStatement(db, viewer, note)
  if (!first) return true
  const last = latestVersionOf(db, viewer, first) ?? first
  return maySee(last, viewer) && holds(last, viewer.now) && fingerprint(last.text) === fingerprint(first.text)
}

/** Whether the verdict on a fact, or on one that it was merged into, goes against its words. */
function isRejected(db: Db, facts: FactsInForce, fact: Fact): boolean {
  const mergers = facts.catalogue.statements.filter(({ fields }) => fields.merged?.includes(fact.id))
  const dismissal = [fact, ...mergers].map((line) => facts.dismissalOf(line)).find(Boolean)
  return !!dismissal && !isAffirmed(db, dismissal)
}

/** Gives the sentences of an entry that have such words, with all that they lead in to. */
function rejectedSpans(db: Db): (entry: Entry) => Span[] {
  let byRef: Map<string, Dismissal[]> | undefined
  const byWorkspace = new Map<string, FactsInForce>()
  function factsBeside({ workspace }: Fact): FactsInForce {
    if (!byWorkspace.has(workspace)) byWorkspace.set(workspace, factsIn(db, workspace))
    return byWorkspace.get(workspace)!
  }
  return ({ key, ref, text }) => {
    byRef ??= dismissalsByRef(db)
    if (byRef.size === 0) return []
    const own = factsFrom(db, [key]).filter(isStatement)
    // A dismissal outlives its fact, and those of format 4 name none.
    const unnamed = byRef.get(ref)?.filter(({ fact }) => !own.some(({ id }) => id === fact)) ?? []
    const quoted = [
      ...own.filter((fact) => isRejected(db, factsBeside(fact), fact)).flatMap((fact) => spanOfFact(db, fact) ?? []),
      ...unnamed.filter((dismissal) => !isAffirmed(db, dismissal)),
    ]
    if (quoted.length === 0) return []
    const sentences = sentencesOf(text).filter((sentence) => quoted.some((words) => overlaps(sentence, words)))
    // What is left of a ban would read as an order, so in doubt it goes too.
    return merged(sentences.map(reachIn(text, 'go on')))
  }
}

/** Gives a test of whether an excerpt has such words. */
export function rejectedWords(db: Db): (quotation: { entry: Entry; excerpt: string }) => boolean {
  const rejectedIn = rejectedSpans(db)
  return ({ entry, excerpt }) => {
    const rejected = rejectedIn(entry)
    const shown = rejected.length > 0 ? passagesShown(entry, excerpt) : []
    return rejected.some((words) => shown.some((span) => overlaps(span, words)))
  }
}

/** Gives an entry with those blanked, or undefined if that leaves nothing. */
export function withoutRejected(db: Db): (entry: Statement) => Statement | undefined {
  const rejectedIn = rejectedSpans(db)
  return (entry) => {
    const rejected = rejectedIn(entry)
    if (rejected.length === 0) return entry
    const text = blanked(entry.text, rejected)
    return hasWords(text) ? { ...entry, text } : undefined
  }
}
