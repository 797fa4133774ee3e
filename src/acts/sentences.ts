// The sentences that an act reaches, as a person reads them.
import { viewsOf } from '../archive/entry-views.ts'
import { factsIn } from '../brief/in-force.ts'
import type { Act } from '../model/act.ts'
import type { Entry, Span } from '../model/entry.ts'
import { type Fact, isWorded } from '../model/fact.ts'
import { viewerOf, visibleByKey } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { factsRestingOn } from '../store/facts.ts'
import { textOf } from '../text/sentences.ts'
import type { ReadAccess } from '../workspaces/labels.ts'
import type { Repeat, Sentence } from './results.ts'

const CONTEXT_CHARS = 120
const PASSAGE_CHARS = 240

type Ticked = Span & { ticked: boolean }

/** An entry by its key, with why it is listed and which of its sentences. */
export type Listed = Map<number, { reason: Repeat['reason']; spans: Ticked[] }>

/** Enough of a span to know it by, around a place in it. */
export function passageAt(text: string, { start, end }: Span, hit = start): string {
  const from = Math.max(start, Math.min(hit - PASSAGE_CHARS / 3, end - PASSAGE_CHARS))
  const to = Math.min(end, from + PASSAGE_CHARS)
  return `${from > 0 ? '…' : ''}${text.slice(from, to).toWellFormed()}${to < text.trimEnd().length ? '…' : ''}`
}

export function sentenceAt(text: string, { start, end, ticked }: Ticked): Sentence {
  const from = Math.max(0, start - CONTEXT_CHARS)
  const to = end + CONTEXT_CHARS
  return {
    start,
    end,
    ticked,
    text: textOf(text, { start, end }),
    before: (from > 0 ? '…' : '') + text.slice(from, start).toWellFormed(),
    after: text.slice(end, to).toWellFormed() + (to < text.length ? '…' : ''),
  }
}

/** Of the facts and hand-overs among them. */
export const statementsOf = (facts: Fact[]): string[] => facts.filter(isWorded).map(({ fields }) => fields.statement)

/** Gives the facts that go with these sentences of an entry. */
type FactsOf = (db: Db, entry: Entry, spans: Span[]) => Fact[]

/** A mark on any part of an entry counts against the facts that rest on it. */
export const factsWithheldBy =
  (mark: Act['mark']): FactsOf =>
  (db, { key }) =>
    factsRestingOn(db, [key]).filter((fact) => factsIn(db, fact.workspace).basisBarredBy(mark, fact).includes(key))

/** Those with a tick first, and then the newest. */
export function repeatViews(access: ReadAccess, listed: Listed, factsOf: FactsOf): Repeat[] {
  const viewer = viewerOf(false)
  const entries = visibleByKey(access.db, viewer, [...listed.keys()])
  return viewsOf(access, viewer, entries)
    .map((view, at) => {
      const { key, text } = entries[at]!
      const { reason, spans } = listed.get(key)!
      const first = spans.find(({ ticked }) => ticked) ?? spans[0]!
      return {
        ...view,
        reason,
        passage: passageAt(text, first),
        ticked: first.ticked,
        sentences: spans.map((span) => sentenceAt(text, span)),
        facts: statementsOf(factsOf(access.db, entries[at]!, spans)),
      }
    })
    .sort((a, b) => +b.ticked - +a.ticked || +(a.reason === 'mentions') - +(b.reason === 'mentions') || b.time - a.time)
}
