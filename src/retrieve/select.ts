// Which hits may be injected, and the lines that they make.
import type { Span, Statement } from '../model.ts'
import { estimateTokens } from '../text/estimate.ts'
import { fingerprint } from '../text/fold.ts'
import { overlaps } from '../text/sentences.ts'
import { tokenize } from '../text/tokenize.ts'
import { isSmallTalk } from '../text/words.ts'
import { outdatedSpans } from './corrections.ts'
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

/** How much of the question a stretch of a hit's text has. */
export function worthIn(hit: Hit, { terms }: Evidence): (text: string, span: Span) => number {
  const matched = terms.filter((_, at) => hit.own[at]! > 0)
  const total = matched.reduce((sum, term) => sum + term.value, 0) || 1
  return (text, span) => {
    const tokens = new Set(tokenize(text))
    const share = matched.reduce((sum, term) => sum + term.value * strengthOf(term, tokens), 0) / total
    const meaning = hit.meaning && overlaps(span, hit.meaning.span) ? 0.2 : 0
    // An answer is more often a statement than a question, and often a figure.
    return (share + meaning) * (/[?？]$/.test(text) ? 0.7 : 1) * (/\d/.test(text) ? 1.2 : 1)
  }
}

/** Undefined when all that matched is outdated. `others` are the entries whose corrections may bear on it. */
export function lineOf(hit: Hit, evidence: Evidence, others: Statement[], tokens: number): Line | undefined {
  const { entry, why } = hit
  const without = outdatedSpans(entry, others)
  const isShort = entry.text.length < 400 && estimateTokens(entry.text) <= WEIGHTS.excerptTokens.whole
  const excerpt = excerptOf(entry.text, {
    tokens: isShort ? WEIGHTS.excerptTokens.whole : tokens,
    worth: worthIn(hit, evidence),
    without,
  })
  if (without.length === 0) return { entry, excerpt, why }
  const rest = new Set(tokenize(excerpt))
  const stillMatches = evidence.terms.some((term) => isTopical(term) && strengthOf(term, rest) > 0)
  return stillMatches && !isSmallTalk(excerpt) ? { entry, excerpt, why } : undefined
}

/** The hits that stand near the best. Once the best is in the period that was asked about, the others must be too. */
export function nearBest(hits: Hit[]): Hit[] {
  const [top] = hits
  if (!top) return []
  const isDated = ({ why }: Hit): boolean => why.signals.includes('date')
  return hits.filter(
    (hit) =>
      hit.why.score >= WEIGHTS.shareOfBest * top.why.score &&
      (isDated(hit) || !isDated(top) || hit.why.score >= 0.6 * top.why.score),
  )
}
