// A quotation that seems outdated never appears without the statement that seems to correct it.
import { type Correction, type Exchange, isStatedByUser, type Statement } from '../model/entry.ts'
import type { Fact } from '../model/fact.ts'
import { keyOf, seemsUninformative, sourceOf } from '../model/posting.ts'
import { maySee, type Viewer, visibleByKey, withCorrections } from '../policy/visibility.ts'
import { overlapWith } from '../search/relevance.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { exchangeAround, wasWorkedOn } from '../store/exchanges.ts'
import { scopeOf } from '../store/word-index.ts'
import { claimsOf, isSmallFigure } from '../text/claims.ts'
import { isUninformative, objects } from '../text/cues.ts'
import { excerptOf, gistOf } from '../text/excerpt.ts'
import { tokenize, tokensOfPhrase } from '../text/tokenize.ts'
import type { Quote } from './results.ts'
import { successorsOf } from './successors.ts'

const EXCERPT_TOKENS = 40
const SEQUEL_TOKENS = 30
const LONGEST_CHAIN = 50
/** A value is rare if no more entries than this have it. */
const RARE = 12
const STATEMENT_CHARS = 200
const REVISION_CHARS = 60
/** How many times in a row an objection is followed to the reply that ended the matter. */
const LONGEST_DISPUTE = 8
/** How many of the following requests may amend one. */
const AMENDED_WITHIN = 4
const AMENDING_WORDS = 2
/** Two requests with this share of their words in common are about one matter. */
const SAME_MATTER = 0.6

export interface Quotation {
  entry: Statement
  excerpt: string
}

export const statementAt = (db: Db, viewer: Viewer, key: number): Statement | undefined =>
  withCorrections(db, viewer, entriesByKey(db, [key]))[0]

/** The user's message that a reply answers. */
export function requestOf(db: Db, viewer: Viewer, reply: Statement): Statement | undefined {
  const request = exchangeAround(db, reply.key)?.request
  return request ? statementAt(db, viewer, request) : undefined
}

/** The entry if it may be seen, or else the note that has taken its place, if that may. */
export function currentOf(db: Db, viewer: Viewer, start: Statement | undefined): Statement | undefined {
  for (let [entry, steps] = [start, 0]; entry && steps < LONGEST_CHAIN; steps++) {
    if (maySee(entry, viewer)) return entry
    const replacement = entry.corrections.find(({ deliberate }) => deliberate)
    entry = replacement && statementAt(db, viewer, replacement.key)
  }
  return undefined
}

/** The guesses at a value that the excerpt has. A reply may repeat that of its request, or of one of `others`. */
function correctionsIn(db: Db, viewer: Viewer, { entry, excerpt }: Quotation, others: Statement[]): Correction[] {
  const isReply = entry.source === 'assistant' && !entry.reinstated
  if (!isReply && entry.corrections.length === 0) return []
  const tokens = new Set(tokenize(excerpt))
  const isQuoted = ({ deliberate, value }: Correction): boolean =>
    !deliberate && (tokens.has(value) || tokens.has(tokensOfPhrase(value)[0] ?? ''))
  if (!isReply) return entry.corrections.filter(isQuoted)

  const repeatedIn = (statement: Statement | undefined): Correction[] =>
    statement?.corrections.filter((correction) => correction.time > entry.time && isQuoted(correction)) ?? []
  const isOnSameSubject = (other: Statement): boolean => overlapWith(excerpt)(other.text, { start: 0, end: 0 }) > 1
  const earlier = others.filter(
    (other) => other.time <= entry.time && repeatedIn(other).length > 0 && isOnSameSubject(other),
  )
  return [entry, requestOf(db, viewer, entry), ...earlier].flatMap(repeatedIn).sort((a, b) => b.time - a.time)
}

/**
 * No wording gives every correction away. But where a statement's value is a rare name or figure, the user's last word
 * on that is worth a line.
 */
function lastWordOn(db: Db, viewer: Viewer, { entry, excerpt }: Quotation): number[] {
  const statement = entry.source === 'assistant' && !entry.reinstated ? requestOf(db, viewer, entry) : entry
  if (!statement || !isStatedByUser(statement) || statement.reinstated || statement.text.length > STATEMENT_CHARS)
    return []
  const quoted = new Set(tokenize(excerpt))
  const values = claimsOf(statement.text).flatMap(({ named, value: [token = ''] }) =>
    named && quoted.has(token) && !isSmallFigure(token) ? [token] : [],
  )
  if (values.length === 0) return []
  const scope = scopeOf(db, { workspace: statement.workspace ?? viewer.workspace, speechOnly: true })
  const keys = values
    .map((token) => scope.matches([token], RARE + 1).postings)
    .flatMap((postings) => (postings.length > RARE ? [] : postings))
    .filter((posting) => sourceOf(posting) !== 'assistant' && !seemsUninformative(posting))
    .map(keyOf)
  const later = visibleByKey(db, viewer, keys).filter(({ time, text }) => time > entry.time && text !== statement.text)
  return later
    .sort((a, b) => b.time - a.time)
    .slice(0, 1)
    .map(({ key }) => key)
}

const isObjection = (entry: Statement | undefined): boolean =>
  entry !== undefined && objects(entry.text.slice(0, STATEMENT_CHARS))

const identifiersOf = (entry: Statement | undefined): Set<string> =>
  new Set(entry?.text.slice(0, 2 * STATEMENT_CHARS).match(/\b[a-z]+(?:_\w+|[A-Z]\w+)\b|\b[A-Z]+_\w+/g))

/** The reply that ended a dispute of this exchange, or that changed the same thing after a short "make it 50". */
function reopeningOf(db: Db, viewer: Viewer, start: Exchange): Exchange | undefined {
  const at = (key: number | null): Statement | undefined => (key ? statementAt(db, viewer, key) : undefined)
  let last = start
  for (let steps = 0; steps < LONGEST_DISPUTE && last.next; steps++) {
    const [said, next] = [at(last.next)!, exchangeAround(db, last.next)!]
    const isRevision = (): boolean =>
      said.text.length <= REVISION_CHARS &&
      /\d/.test(said.text) &&
      !identifiersOf(at(last.closing)).isDisjointFrom(identifiersOf(at(next.closing)))
    if (!isObjection(said) && !isRevision()) break
    last = next
  }
  return last === start ? undefined : last
}

/** The latest of `others` that asks the same as a request. */
function repeatOf(request: Statement, others: Statement[]): Statement | undefined {
  const wordsOf = ({ text }: Statement): Set<string> => new Set(tokenize(text.slice(0, 2 * STATEMENT_CHARS)))
  const asked = wordsOf(request)
  const isSame = (words: Set<string>): boolean =>
    asked.size > 2 && words.intersection(asked).size >= SAME_MATTER * words.union(asked).size
  return others
    .filter((other) => other.source === 'user' && other.time > request.time && isSame(wordsOf(other)))
    .sort((a, b) => b.time - a.time)[0]
}

/** What overtook the assistant's work: what the user said against it and how that ended, or a later ending of the same request. */
function sequelsOf(db: Db, viewer: Viewer, reply: Statement, others: Statement[]): Statement[] {
  const at = (key: number | null | undefined): Statement | undefined =>
    key ? currentOf(db, viewer, statementAt(db, viewer, key)) : undefined
  const exchange = exchangeAround(db, reply.key)!
  const reopened = reopeningOf(db, viewer, exchange)
  const request = reopened || others.length === 0 ? undefined : at(exchange.request)
  const again = request && repeatOf(request, others)
  const ending = at((again ? exchangeAround(db, again.key) : reopened)?.closing)
  return [reopened && at(exchange.next), ending && !isUninformative(ending.text, true) && ending].flatMap(
    (sequel) => sequel || [],
  )
}

/** A request that was carried out is often amended in the next few: the one that has most of its words, if any has some. */
function amendmentsOf(db: Db, viewer: Viewer, { entry, excerpt }: Quotation): Statement[] {
  if (!wasWorkedOn(db, entry.key)) return []
  let exchange = exchangeAround(db, entry.key)
  const keys: number[] = []
  for (; exchange?.next && keys.length < AMENDED_WITHIN; exchange = exchangeAround(db, exchange.next))
    keys.push(exchange.next)
  const shared = overlapWith(excerpt)
  return visibleByKey(db, viewer, keys)
    .map((later) => ({
      later,
      words: shared(later.text.slice(0, STATEMENT_CHARS), { start: 0, end: 0 }) + +isObjection(later),
    }))
    .filter(({ words }) => words >= AMENDING_WORDS)
    .sort((a, b) => b.words - a.words)
    .slice(0, 1)
    .map(({ later }) => later)
}

/** The `count` newest statements that seem to correct a quotation. */
export function laterThan(
  db: Db,
  viewer: Viewer,
  quotation: Quotation,
  count: number,
  others: Statement[] = [],
): Quotation[] {
  const linked = correctionsIn(db, viewer, quotation, others).map(({ key }) => key)
  const keys = new Set(linked.length > 0 || count === 0 ? linked : lastWordOn(db, viewer, quotation))
  const corrections = keys
    .values()
    .map((key) => currentOf(db, viewer, statementAt(db, viewer, key)))
    .filter((entry) => entry !== undefined)
    .map((entry) => ({
      entry,
      excerpt: excerptOf(entry.text, { tokens: EXCERPT_TOKENS, worth: overlapWith(quotation.excerpt) }),
    }))
  const { entry } = quotation
  const isOpen = count > 0 && !entry.reinstated
  const sequels = [
    ...(isOpen && !isStatedByUser(entry) ? sequelsOf(db, viewer, entry, others) : []),
    // A line that is itself a correction may bring only one, and no amendment, or a block would retell the session.
    ...(isOpen && count > 1 && entry.source === 'user' ? amendmentsOf(db, viewer, quotation) : []),
  ]
  return [
    ...corrections.take(count),
    ...sequels.slice(0, count).map((later) => ({ entry: later, excerpt: gistOf(later.text, SEQUEL_TOKENS) })),
  ]
}

/** The words that a fact or retirement quotes, or the note that has taken their place. */
export function quotationOf(db: Db, viewer: Viewer, { source, fields }: Fact): Quotation | undefined {
  const entry = currentOf(db, viewer, statementAt(db, viewer, source))
  return (
    entry && { entry, excerpt: excerptOf(entry.text, { tokens: EXCERPT_TOKENS, worth: overlapWith(fields.quote) }) }
  )
}

/** For a search hit or a digest, whose lines stand alone. */
export function laterQuote(db: Db, viewer: Viewer, quotation: Quotation): Pick<Quote, 'later'> {
  const [successor] = successorsOf(db, viewer, quotation.entry, quotation.excerpt)
  const later = (successor && quotationOf(db, viewer, successor)) ?? laterThan(db, viewer, quotation, 1)[0]
  return later ? { later: { ref: later.entry.ref, time: later.entry.time, text: later.excerpt } } : {}
}
