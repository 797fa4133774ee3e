// A quotation that seems outdated never appears without the statement that seems to correct it.
import { type Correction, isStatedByUser, type Statement } from '../model.ts'
import { maySee, type Viewer, visibleByKey, withCorrections } from '../policy/visibility.ts'
import { keyOf, seemsUninformative, sourceOf } from '../posting.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import { neighbourPostings } from '../store/neighbours.ts'
import { scopeOf } from '../store/word-index.ts'
import { claimsOf, isSmallFigure } from '../text/claims.ts'
import { excerptOf } from '../text/excerpt.ts'
import { tokenize, tokensOfPhrase } from '../text/tokenize.ts'
import type { Quote } from '../views.ts'
import { overlapWith } from './relevance.ts'

const EXCERPT_TOKENS = 40
const LONGEST_CHAIN = 50
/** A value is rare if no more entries than this have it. */
const RARE = 12
const STATEMENT_CHARS = 200
/** An agent comments as it works, so the request may lie some messages back. */
export const TURN = { count: 12, milliseconds: 15 * 60_000 }

export interface Quotation {
  entry: Statement
  excerpt: string
}

export const statementAt = (db: Db, viewer: Viewer, key: number): Statement | undefined =>
  withCorrections(db, viewer, entriesByKey(db, [key]))[0]

/** The user's message that a reply answers. */
export function requestOf(db: Db, viewer: Viewer, reply: Statement): Statement | undefined {
  const posting = neighbourPostings(db, reply.key, TURN).before.find((other) => sourceOf(other) === 'user')
  return posting === undefined ? undefined : statementAt(db, viewer, keyOf(posting))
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
  return [requestOf(db, viewer, entry), ...earlier].flatMap(repeatedIn).sort((a, b) => b.time - a.time)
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
  return keys
    .values()
    .map((key) => currentOf(db, viewer, statementAt(db, viewer, key)))
    .filter((entry) => entry !== undefined)
    .take(count)
    .map((entry) => ({
      entry,
      excerpt: excerptOf(entry.text, { tokens: EXCERPT_TOKENS, worth: overlapWith(quotation.excerpt) }),
    }))
    .toArray()
}

/** For a search hit or a digest, whose lines stand alone. */
export function laterQuote(db: Db, viewer: Viewer, quotation: Quotation): Pick<Quote, 'later'> {
  const [later] = laterThan(db, viewer, quotation, 1)
  return later ? { later: { ref: later.entry.ref, time: later.entry.time, text: later.excerpt } } : {}
}
