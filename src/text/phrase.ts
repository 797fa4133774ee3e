// Finding a phrase that a person typed, in any letter case and spacing, and as JSON spells it in a tool's call.
import type { Span } from '../model/entry.ts'

const SPACE = String.raw`\s|\\[nrtf]|\\u00a0|\\u3000`
const SPACE_OR_EMPHASIS = `${SPACE}|[*_\`]`
/** By how much a gap between words may be wider than the phrase's own. Unbounded, a search could take quadratic time. */
const WIDER_BY = 40

const literally = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

function spellingsOf(word: string): string[] {
  const escaped = JSON.stringify(word).slice(1, -1)
  const inAscii = escaped.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  return [...new Set([word, escaped, inAscii])]
}

const patternOf = (phrase: string, gap: string): string =>
  phrase.replace(/(\s+)|\S+/g, (part, space?: string) =>
    space ? `(?:${gap}){1,${space.length + WIDER_BY}}` : `(?:${spellingsOf(part).map(literally).join('|')})`,
  )

/** Where `wanted` first is in a text, or -1. It may be part of a word, as the start of a password is. */
export function searchFor(wanted: string): (text: string) => number {
  const pattern = new RegExp(patternOf(wanted, SPACE), 'i')
  return (text) => text.search(pattern)
}

/** As whole words, in any emphasis. Where it begins or ends with a Latin letter or a digit, so must a word of the text. */
export function placesOfPhrase(text: string, phrase: string): Span[] {
  const before = /^\s*[a-z\d]/i.test(phrase) ? String.raw`(?:(?<![a-z\d])|(?<=\\[nrt]))` : ''
  const after = /[a-z\d]\s*$/i.test(phrase) ? String.raw`(?![a-z\d])` : ''
  const matches = text.matchAll(new RegExp(before + patternOf(phrase.trim(), SPACE_OR_EMPHASIS) + after, 'gi'))
  return Array.from(matches, ({ 0: match, index }) => ({ start: index, end: index + match.length }))
}

export const hasPhrase = (text: string, phrase: string): boolean => placesOfPhrase(text, phrase).length > 0
