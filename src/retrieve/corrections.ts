// Which statement supersedes which. Hiding a true fact is worse than missing a correction, so doubt makes no link.
import type { Correction, Span, Statement } from '../model.ts'
import type { Claim, StoredClaim } from '../text/claims.ts'
import { fold } from '../text/fold.ts'
import { overlaps, sentencesOf, textOf } from '../text/sentences.ts'

const subjectKey = (claim: Claim): string => [...new Set(claim.subject)].sort().join(' ')

/** In words; two Han characters make about one. */
const subjectSize = (claim: Claim): number =>
  claim.subject.reduce((size, token) => size + (/^\p{Script=Han}$/u.test(token) ? 0.5 : 1), 0)

/** Two claims can only be linked if they share one of these. */
export function handlesOf(claim: Claim): string[] {
  const bySubject = claim.subject.length > 0 ? [`subject ${subjectKey(claim)}`, `head ${claim.subject.at(-1)}`] : []
  const byValue = [claim.value, claim.retires].filter(Boolean).map((value) => `value ${value.split(' ')[0]}`)
  return [...new Set([...bySubject, ...byValue])]
}

export function mentions(folded: string, value: string): boolean {
  const escaped = value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  return new RegExp(`(?<![a-z\\d]|\\d\\.)${escaped}(?![a-z\\d]|\\.\\d)`).test(folded)
}

const isNumber = (value: string): boolean => /^[v$¥]?\d/.test(value)
const shapeOf = (value: string): string => value.replace(/[\d.]+/g, '0').replace(/s$/, '')
const isWithin = (part: Claim, whole: Claim): boolean => part.subject.every((token) => whole.subject.includes(token))

const isBefore = (a: StoredClaim, b: StoredClaim): boolean => (a.time - b.time || a.key - b.key) < 0

/** How surely `newer` changes `older`. `if-alone` holds only when no other subject fits as well. */
function relation(older: StoredClaim, newer: StoredClaim): 'sure' | 'if-alone' | 'none' {
  if (!isBefore(older, newer) || !older.value) return 'none'
  if (older.value === newer.value || !isWithin(newer, older)) return 'none'
  const same = isWithin(older, newer)
  if (newer.retires) {
    if (!mentions(older.value, newer.retires)) return 'none'
    if (newer.subject.length === 0 && isNumber(older.value) && older.session !== newer.session) return 'none'
    return same ? 'sure' : 'if-alone'
  }
  if (newer.subject.length === 0 || isNumber(older.value) !== isNumber(newer.value)) return 'none'
  if (!newer.changes) {
    const isNewFigure = /\d/.test(newer.value) && shapeOf(older.value) === shapeOf(newer.value)
    return same && isNewFigure && subjectSize(newer) >= 2 ? 'sure' : 'none'
  }
  if (same) return 'sure'
  const saysEnough = subjectSize(newer) >= Math.max(2, subjectSize(older) / 2)
  const isShorthand =
    older.session !== null && older.session === newer.session && subjectSize(older) <= subjectSize(newer) + 3
  return saysEnough || isShorthand ? 'if-alone' : 'none'
}

/** The links that `claim` takes part in. Those around it may be older or newer, as history arrives in any order. */
export function linksOf(claim: StoredClaim, around: StoredClaim[]): Omit<Correction, 'newerTime'>[] {
  const all = [claim, ...around]
  const isLinked = (older: StoredClaim, newer: StoredClaim): boolean => {
    const found = relation(older, newer)
    if (found !== 'if-alone') return found === 'sure'
    const rivals = all.filter((other) => isBefore(other, newer) && subjectKey(other) !== subjectKey(older))
    return !rivals.some((other) => (newer.retires ? relation(other, newer) !== 'none' : isWithin(newer, other)))
  }
  return around
    .map((other): [StoredClaim, StoredClaim] => (isBefore(other, claim) ? [other, claim] : [claim, other]))
    .filter(([older, newer]) => isLinked(older, newer))
    .map(([older, newer]) => ({ older: older.key, newer: newer.key, span: older.span, value: older.value }))
}

/**
 * The parts of an entry that must not be injected: its superseded clauses, and sentences in which the assistant
 * repeated a value that one of `others` has since lost.
 */
export function outdatedSpans(entry: Statement, others: Statement[]): Span[] {
  const spans = entry.corrections.map(({ span }) => span)
  if (entry.source !== 'assistant' || entry.reinstated) return spans
  const lost = others
    .filter((other) => other.time <= entry.time && other.workspace === entry.workspace)
    .flatMap((other) => other.corrections)
    .filter(({ value, newerTime }) => value !== '' && entry.time < newerTime)
  if (lost.length === 0) return spans
  const repeats = (span: Span): boolean => lost.some(({ value }) => mentions(fold(textOf(entry.text, span)), value))
  return spans.concat(
    sentencesOf(entry.text).filter((span) => !spans.some((other) => overlaps(span, other)) && repeats(span)),
  )
}
