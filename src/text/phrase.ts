// Finding what a person typed, in any letter case and spacing, and as JSON spells it in a tool's call.
// No gap can match what a word matches, or a search would backtrack without end.
import type { Span } from '../model/entry.ts'
import { ESCAPE, ESCAPED_SPACE } from './escapes.ts'

/** A pattern that matches just this text. */
export const literally = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

/** Takes a global pattern that cannot match nothing. */
export function placesOfPattern(text: string, pattern: RegExp): Span[] {
  const places: Span[] = []
  // Unlike `matchAll`, this does not copy the pattern.
  for (let match; (match = pattern.exec(text));) places.push({ start: match.index, end: pattern.lastIndex })
  return places
}

/** As it is, and as JSON has it, where any character beyond ASCII may be an escape. */
export function patternOf(text: string): string {
  // The longer first, or half of a last escape would be left.
  const spellings = new Set([JSON.stringify(text).slice(1, -1), text])
  const eitherWay = (unit: string): string => {
    const hex = unit.charCodeAt(0).toString(16).padStart(4, '0')
    return `(?:${unit}|\\\\u${hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`)})`
  }
  return `(?:${Array.from(spellings, (spelling) => literally(spelling).replace(/[\u007f-\uffff]/g, eitherWay)).join('|')})`
}

/** Chinese has no spaces, so a word may end at any character. */
const BESIDE_HAN = /(?<=\p{Script=Han})|(?=\p{Script=Han})/u

/** With any spacing between its words, and Markdown's emphasis around them. */
export function patternOfPhrase(phrase: string): string {
  const emphasis = ['*', '_', '`'].filter((mark) => !phrase.includes(mark)).join('')
  const escapes = !phrase.includes('\\')
  const space = String.raw`(?:\s${escapes ? `|${ESCAPED_SPACE}` : ''})`
  const marks = emphasis && `[${emphasis}]{0,6}`
  // A block comment or a list goes on after a line break, but `a * b` is not "a b".
  const bullet = emphasis.includes('*') ? String.raw`(?:(?<=(?:\n|\\n)${space}{0,200})\*${space}{1,40})?` : ''
  const gap = `${marks}${space}{1,1000}${bullet}${marks}`
  const words = phrase.split(/(?<=\S)\s+(?=\S)/).map((word) => word.split(BESIDE_HAN).map(patternOf).join(marks))
  return `(?:${[...new Set([words.join(gap), patternOf(phrase)])].join('|')})`
}

/** For the flag `i`. A change of case may change a character's escape, so both are tried. */
const inAnyCase = (phrase: string): string =>
  `(?:${Array.from(new Set([phrase, phrase.toLowerCase()]), patternOfPhrase).join('|')})`

/** Where `wanted` first is in a text, or -1. It may be part of a word, as the start of a password is. */
export function searchFor(wanted: string): (text: string) => number {
  const pattern = new RegExp(inAnyCase(wanted), 'i')
  return (text) => text.toLowerCase().search(pattern)
}

/** Where `text` begins or ends with a Latin letter or a digit, so must a word. The letter of an escape is none. */
export function asWholeWords(text: string, pattern: string): string {
  const before = /^[A-Za-z\d]/.test(text) ? String.raw`(?:(?<![A-Za-z\d])|(?<=${ESCAPE}))` : ''
  const after = /[A-Za-z\d]$/.test(text) ? String.raw`(?![A-Za-z\d])` : ''
  return before + pattern + after
}

const wholePhrase = (phrase: string): RegExp => new RegExp(asWholeWords(phrase, inAnyCase(phrase)), 'gi')

/** A hidden phrase is looked for in every entry that is read, and making its pattern costs more than the search. */
const patterns = new Map<string, RegExp>()
const MOST_PATTERNS = 500

export function placesOfPhrase(text: string, phrase: string): Span[] {
  if (phrase.trim() === '') return []
  if (patterns.size > MOST_PATTERNS) patterns.clear()
  if (!patterns.has(phrase)) patterns.set(phrase, wholePhrase(phrase.trim()))
  return placesOfPattern(text, patterns.get(phrase)!)
}

export const hasPhrase = (text: string, phrase: string): boolean => placesOfPhrase(text, phrase).length > 0
