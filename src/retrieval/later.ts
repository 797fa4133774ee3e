// A quotation that seems outdated never appears without the statement that seems to correct it.
import { FactsInForce } from '../brief/in-force.ts'
import { withoutRejected } from '../brief/rejected.ts'
import { type Guess, isUserMessageOrNote, type Statement } from '../model/entry.ts'
import type { Fact } from '../model/fact.ts'
import { asBlockIn, currentOf, type Viewer, withCorrections } from '../policy/visibility.ts'
import { overlapWith } from '../search/relevance.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, findEntry } from '../store/entries.ts'
import { exchangeAround } from '../store/exchanges.ts'
import { claimsOf } from '../text/claims.ts'
import { isUninformative, objects } from '../text/cues.ts'
import { EXCERPTED_CHARS, excerptOf, gistOf } from '../text/excerpt.ts'
import { sentencesOf, textOf } from '../text/sentences.ts'
import type { Quote } from './results.ts'
import { hasValueIn, successorsOf } from './successors.ts'

const EXCERPT_TOKENS = 40
const NOTE_TOKENS = 60
const DISPUTE_TOKENS = 30

export interface Quotation {
  entry: Statement
  excerpt: string
}

const statementAt = (db: Db, viewer: Viewer, key: number): Statement | undefined =>
  withCorrections(db, viewer, entriesByKey(db, [key]))[0]

/** The user's message that a reply answers. */
function requestOf(db: Db, viewer: Viewer, reply: Statement): Statement | undefined {
  const request = exchangeAround(db, reply.key)?.request
  return request ? statementAt(db, viewer, request) : undefined
}

/** The guesses at a value that the excerpt has. A reply may repeat that of its request, or of one of `others`. */
function guessesIn(db: Db, viewer: Viewer, { entry, excerpt }: Quotation, others: Statement[]): Guess[] {
  const isReply = entry.source === 'assistant'
  const isQuoted = hasValueIn(excerpt)
  if (!isReply) return entry.guesses.filter(isQuoted)

  const repeatedIn = (statement: Statement | undefined): Guess[] =>
    statement?.guesses.filter((guess) => guess.time > entry.time && isQuoted(guess)) ?? []
  const isOnSameSubject = (other: Statement): boolean => overlapWith(excerpt)(other.text) > 1
  const earlier = others.filter(
    (other) => other.time <= entry.time && repeatedIn(other).length > 0 && isOnSameSubject(other),
  )
  return [entry, requestOf(db, viewer, entry), ...earlier].flatMap(repeatedIn).sort((a, b) => b.time - a.time)
}

/** Keys of what the user first said against the assistant's work, and of the reply that ended the dispute. */
function disputeOf(db: Db, viewer: Viewer, entry: Statement): number[] {
  if (isUserMessageOrNote(entry)) return []
  const closing = exchangeAround(db, entry.key)?.closing
  if (!closing) return []
  const { objections } = closing === entry.key ? entry : statementAt(db, viewer, closing)!
  if (objections.length === 0) return []
  const ending = exchangeAround(db, objections[0]!.key)?.closing
  return [objections.at(-1)!.key, ...(ending ? [ending] : [])]
}

/** Gives a correction without its rejected sentences, or undefined if those were what it said of `matter`. */
function unrejectedOn(
  matter: string,
  without: ReturnType<typeof withoutRejected>,
): (entry: Statement | undefined) => Statement | undefined {
  return (entry) => {
    const left = entry && without(entry)
    if (!entry || !left || left === entry) return left
    const worth = overlapWith(matter)
    const { kept = [], lost = [] } = Object.groupBy(sentencesOf(entry.text.slice(0, EXCERPTED_CHARS)), (span) =>
      textOf(entry.text, span) === textOf(left.text, span) ? 'kept' : 'lost',
    )
    const best = kept.reduce((most, span) => Math.max(most, worth(textOf(entry.text, span))), 0)
    // Of sentences that are as near to it, the one that gives a value is the correction.
    const isCorrection = (sentence: string): boolean =>
      worth(sentence) > best || (best > 0 && worth(sentence) === best && claimsOf(sentence).length > 0)
    return lost.some((span) => isCorrection(textOf(entry.text, span))) ? undefined : left
  }
}

/** The `count` newest statements that seem to correct a quotation, and as many that dispute it. */
export function laterThan(
  db: Db,
  viewer: Viewer,
  quotation: Quotation,
  count: number,
  others: Statement[] = [],
): Quotation[] {
  if (quotation.entry.reinstated) return []
  const without = withoutRejected(db)
  const unrejected = unrejectedOn(quotation.excerpt, without)
  const current = (key: number): Statement | undefined => currentOf(db, viewer, statementAt(db, viewer, key))
  const corrections = new Set(guessesIn(db, viewer, quotation, others).map(({ key }) => key))
    .values()
    .map((key) => unrejected(current(key)))
    .filter((entry) => entry !== undefined)
    .take(count)
    .toArray()
  const said = disputeOf(db, viewer, quotation.entry).flatMap((key) => current(key) ?? [])
  const left = said.map(without)
  const stillDisputes = (text = ''): boolean => objects(text.trim()) || overlapWith(quotation.excerpt)(text) > 1
  // The reply takes up the objection's words, and so goes if any of them are rejected.
  const dispute = (left[0] === said[0] ? left : stillDisputes(left[0]?.text.slice(0, EXCERPTED_CHARS)) ? [left[0]] : [])
    .filter((entry) => entry !== undefined)
    .slice(0, count)
    .filter(({ source, text }) => source !== 'assistant' || !isUninformative(text, true))
  return [
    ...corrections.map((entry) => quoteLike(entry, quotation.excerpt)),
    ...dispute.map((entry) => ({ entry, excerpt: gistOf(entry.text, DISPUTE_TOKENS) })),
  ]
}

/** The part of an entry that has most in common with a text. */
export const quoteLike = (entry: Statement, text: string): Quotation => ({
  entry,
  excerpt: excerptOf(entry.text, { tokens: EXCERPT_TOKENS, worth: overlapWith(text) }),
})

/** The words that a fact or retirement quotes; or the note that the user has put in its place, or in theirs. */
export function quotationOf(db: Db, viewer: Viewer, fact: Fact): Quotation | undefined {
  // It is given as what holds now, so whoever asks gets only what a block could have.
  const strict = asBlockIn(viewer, fact.workspace)
  const facts = new FactsInForce(db, strict)
  const isKept = !!findEntry(db, facts.dismissalOf(fact)?.note ?? '')
  const entry = isKept ? facts.noteOf(fact) : currentOf(db, strict, statementAt(db, strict, fact.source))
  if (!entry) return undefined
  if (entry.note) return { entry, excerpt: excerptOf(entry.text, { tokens: NOTE_TOKENS }) }
  const left = unrejectedOn(fact.fields.quote, withoutRejected(db))(entry)
  return left && quoteLike(left, fact.fields.quote)
}

/** For a search hit or a digest, whose lines stand alone. */
export function laterQuote(db: Db, viewer: Viewer, quotation: Quotation): Pick<Quote, 'later'> {
  const [successor] = successorsOf(db, viewer, quotation.entry, quotation.excerpt)
  const later = (successor && quotationOf(db, viewer, successor)) ?? laterThan(db, viewer, quotation, 1)[0]
  return later ? { later: { ref: later.entry.ref, time: later.entry.time, text: later.excerpt } } : {}
}
