// Text to index tokens: stems for words, characters and their pairs for CJK, identifiers whole and in parts.
import { stemmer as stemRussian } from '@orama/stemmers/russian'
import { stem } from 'porter2'
import { foldScript } from './fold.ts'
import { cachedBySlice } from './slice-cache.ts'
import { ENGLISH_STOP_WORDS, IRREGULAR_FORMS } from './vocabulary.ts'

const CJK = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]`
/** As part of a pattern with the flag `v`. */
export const LETTERS = String.raw`[[\p{L}\p{N}\p{M}]--${CJK}]{1,200}`
/** What may stand between the parts of an identifier. */
const JOINER = String.raw`[._\/\\\-]`
const PIECE = new RegExp(String.raw`${CJK}{1,2000}|${LETTERS}(?:${JOINER}{1,2}${LETTERS}){0,30}(?:\+\+|#(?!\w))?`, 'gv')
const STARTS_CJK = new RegExp(`^${CJK}`, 'u')
/** A figure or version, perhaps with a unit. */
export const QUANTITY = /^v?(\d+(?:\.\d+)*)([a-z]{0,3})$/i
const PART_BOUNDARY = new RegExp(String.raw`${JOINER}+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})`, 'u')
const LONGEST_TOKEN = 64

/** A run of CJK characters, or one word or identifier. */
export interface Piece {
  text: string
  cjk: boolean
}

/** By its first character. */
export const isCjk = (word: string): boolean => word > '\u1100' && STARTS_CJK.test(word)

export function piecesOf(text: string): Piece[] {
  return (foldScript(text).match(PIECE) ?? []).map((piece) => ({
    text: piece,
    cjk: isCjk(piece),
  }))
}

function stemOf(word: string): string[] {
  const lower = word.toLowerCase().slice(0, LONGEST_TOKEN)
  if (lower === '' || ENGLISH_STOP_WORDS.has(lower)) return []
  if (/^[a-z]+$/.test(lower)) return [stem(IRREGULAR_FORMS.get(lower) ?? lower)]
  return [/^[а-яё]{3,}$/.test(lower) ? stemRussian(lower.replaceAll('ё', 'е')) : lower]
}

function analyse(word: string): string[] {
  const parts = word.split(PART_BOUNDARY)
  const whole = word.replaceAll(/\\+/g, '/')
  const quantity = QUANTITY.exec(word)
  if (quantity) return [...new Set([whole.toLowerCase(), quantity[1]!].flatMap(stemOf))]
  if (parts.length === 1) return stemOf(word)
  const file = whole.slice(whole.lastIndexOf('/') + 1)
  const names = [whole, file, ...file.split('.').filter((name) => !/^\d+$/.test(name))]
  return [...new Set([...names, ...parts].flatMap(stemOf))]
}

/** The tokens of one word or identifier, the whole first; none for a stop word. */
export const tokensOfWord = (word: string): string[] => wordCache(word, 0, word.length)

/** Adds each character of a run, and between each two their pair. */
function addCharactersAndPairs(tokens: string[], run: string): string[] {
  let previous = ''
  for (const char of run) {
    if (previous) tokens.push(previous + char)
    tokens.push((previous = char))
  }
  return tokens
}

/** Overlapping character pairs; a lone character stands for itself. */
export const pairsOf = (run: string): string[] =>
  addCharactersAndPairs([], run).filter((_, at, all) => at % 2 === 1 || all.length === 1)

function analyseChunk(chunk: string): string[] {
  const tokens: string[] = []
  for (const piece of piecesOf(chunk)) {
    if (piece.cjk) addCharactersAndPairs(tokens, piece.text)
    else for (const token of tokensOfWord(piece.text)) tokens.push(token)
  }
  return tokens
}

const wordCache = cachedBySlice(analyse)
const chunkCache = cachedBySlice(analyseChunk)

const IN_PIECE = new RegExp(String.raw`${JOINER}|[\w+#]`)
/** By character code: the ASCII characters that are no part of any piece. */
const SEPARATES = Uint8Array.from({ length: 128 }, (_, code) => +!IN_PIECE.test(String.fromCharCode(code)))

function tokensAsWritten(text: string): string[] {
  const tokens: string[] = []
  for (let start = 0, end = 0; start < text.length; start = ++end) {
    for (let code; end < text.length && ((code = text.charCodeAt(end)) > 127 || !SEPARATES[code]);) end++
    if (end > start) for (const token of chunkCache(text, start, end)) tokens.push(token)
  }
  return tokens
}

export const withPlainNumbers = (text: string): string => text.replaceAll(/,(?<=\d,)(?=\d{3}\b)/g, '')

/** Every token of a text, in order and with repeats. "80,443" may be two numbers or one, so the one comes last. */
export function tokenize(text: string): string[] {
  const tokens = tokensAsWritten(text)
  const plain = withPlainNumbers(text)
  return plain === text ? tokens : [...tokens, ...new Set(tokensAsWritten(plain)).difference(new Set(tokens))]
}

/** The fewest tokens that a text must have in order to contain a word or phrase. */
export function tokensOfPhrase(phrase: string): string[] {
  return piecesOf(phrase).flatMap((piece) => (piece.cjk ? pairsOf(piece.text) : tokensOfWord(piece.text).slice(0, 1)))
}

/** Whether a word names one thing exactly: a path, an identifier, a version, an error code. */
export function isEntity(word: string): boolean {
  if (word.length < 4 || /^\d+(?:st|nd|rd|th|s|am|pm)$|^(?:\p{L}\.)+\p{L}$/iu.test(word)) return false
  return /\w[._]\w|^\p{Ll}{2,}\p{Lu}|\p{Ll}\p{Lu}\p{Ll}+\p{Lu}|\p{L}-?\d|\d\p{L}{2}|^E[A-Z]{4,}$|[/\\].+[/\\]/u.test(
    word,
  )
}

/** It could be anything's value. */
export const isSmallFigure = (token: string): boolean => /^\d\d?$/.test(token)
