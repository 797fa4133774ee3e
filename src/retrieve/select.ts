// Which hits may be injected, and the lines that they make.
import type { Span, Statement } from '../model.ts'
import { estimateTokens } from '../text/estimate.ts'
import { fingerprint } from '../text/fold.ts'
import { overlaps } from '../text/sentences.ts'
import { tokenize } from '../text/tokenize.ts'
import { isSmallTalk } from '../text/words.ts'
import { outdatedSpans } from './corrections.ts'
import { fitOf } from './decide.ts'
import { excerptOf } from './excerpt.ts'
import type { Line } from './pack.ts'
import { type Hit, strengthOf } from './score.ts'
import type { Evidence } from './shortlist.ts'
import { isTopical } from './terms.ts'
import { WEIGHTS } from './weights.ts'

export const isExpired = ({ note }: Statement, now: number): boolean => (note?.expiresAt ?? Infinity) <= now

export const isInjectable = (entry: Statement, now: number): boolean =>
  entry.source !== 'tool' && !entry.retracted && !entry.neverInject && !isExpired(entry, now)

/** An earlier asking of the same question is no answer to it. */
export const isEcho = ({ entry }: Hit, { question }: Evidence): boolean =>
  entry.source === 'user' &&
  entry.text.length <= 2 * question.fingerprint.length + 20 &&
  fingerprint(entry.text) === question.fingerprint

/** How much of the question a stretch of text has. `meaning` is the passage that is closest to it in meaning. */
export function worthIn({ terms }: Evidence, meaning?: Span): (text: string, span: Span) => number {
  const total = terms.reduce((sum, term) => sum + term.value, 0) || 1
  return (text, span) => {
    const tokens = new Set(tokenize(text))
    const share = terms.reduce((sum, term) => sum + term.value * strengthOf(term, tokens), 0) / total
    // An answer is more often a statement than a question, and often a figure.
    const likelihood = (/[?？]$/.test(text) ? 0.7 : 1) * (/\d/.test(text) ? 1.2 : 1)
    return (share + (meaning && overlaps(span, meaning) ? 0.1 : 0)) * likelihood
  }
}

export type Found = Pick<Hit, 'entry' | 'why' | 'meaning'>

/** Undefined when all that matched is outdated. `others` are the entries whose corrections may bear on it. */
export function lineOf(
  { entry, why, meaning }: Found,
  evidence: Evidence,
  others: Statement[],
  tokens: number,
): Line | undefined {
  const { whole } = WEIGHTS.excerptTokens
  const without = outdatedSpans(entry, others)
  const excerpt = excerptOf(entry.text, {
    tokens: isShort(entry) ? whole : tokens,
    worth: worthIn(evidence, meaning?.span),
    without,
  })
  if (without.length === 0) return { entry, excerpt, why }
  const rest = new Set(tokenize(excerpt))
  const stillMatches = evidence.terms.some((term) => isTopical(term) && strengthOf(term, rest) > 0)
  return stillMatches && !isSmallTalk(excerpt) ? { entry, excerpt, why } : undefined
}

function isShort({ text }: Statement): boolean {
  const { whole } = WEIGHTS.excerptTokens
  return text.length <= 4 * whole && estimateTokens(text) <= whole
}

/** Whether a hit means little alone: a short question or request, or a short reply without the question's words. */
export function needsScene({ entry, own }: Hit, { terms }: Evidence): boolean {
  if (entry.source === 'note' || !isShort(entry)) return false
  return entry.source === 'user' || terms.filter((term, at) => isTopical(term) && own[at]! > 0).length < 2
}

/** Drops a reply that only says again what earlier lines say. A new figure is never a repeat. */
export function* withoutRepeats(lines: Iterable<Line>): Generator<Line> {
  const said = new Set<string>()
  for (const line of lines) {
    const tokens = [...new Set(tokenize(line.excerpt))]
    const fresh = tokens.filter((token) => !said.has(token))
    const isRepeat = fresh.length <= WEIGHTS.repeat * tokens.length && !fresh.some((token) => /\d/.test(token))
    if (isRepeat && line.entry.source === 'assistant') continue
    for (const token of tokens) said.add(token)
    yield line
  }
}

/**
 * The hits that stand near the best. When the best is in the period that was asked about, one from outside it must
 * have a word that the best lacks: otherwise it is the same kind of work on the wrong day.
 */
export function nearBest(hits: Hit[], evidence: Evidence): Hit[] {
  const [top] = hits
  if (!top) return []
  const { least, most, steepness } = WEIGHTS.shareOfBest
  const share = least + (most - least) * fitOf(top, evidence).coverage ** steepness
  const belongsWithBest = ({ why }: Hit): boolean => why.signals.includes('association')
  const isDated = ({ why }: Hit): boolean => why.signals.includes('date')
  const addsAWord = ({ why }: Hit): boolean => why.words.some((word) => !top.why.words.includes(word))
  const hasTopic = (strengths: number[]): boolean =>
    evidence.terms.some((term, at) => isTopical(term) && strengths[at]! > 0)
  // Being next to a match is not enough for a new request; it must be an answer.
  const isAnswer = ({ entry }: Hit): boolean =>
    entry.source === 'assistant' ||
    hits.some((other) => other.entry.key === entry.key - 1 && /[?？]/.test(other.entry.text.slice(-200)))
  const isOnTopic = (hit: Hit): boolean =>
    hit.why.signals.includes('meaning') || hasTopic(hit.own) || (hasTopic(hit.reached) && isAnswer(hit))
  return hits
    .filter((hit) => isOnTopic(hit) || belongsWithBest(hit) || !isOnTopic(top))
    .filter((hit) => hit.why.score >= (belongsWithBest(hit) ? least : share) * top.why.score)
    .filter((hit) => !isDated(top) || isDated(hit) || addsAWord(hit))
}
