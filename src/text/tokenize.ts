// Text to index tokens: stems for words, characters and their pairs for CJK, identifiers whole and in parts.
import { stemmer as stemRussian } from '@orama/stemmers/russian'
import { stem } from 'porter2'
import { foldScript } from './fold.ts'
import { ENGLISH_STOP_WORDS, IRREGULAR_FORMS } from './vocabulary.ts'

const CJK = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]`
const LETTERS = String.raw`[[\p{L}\p{N}\p{M}]--${CJK}]{1,200}`
const PIECE = new RegExp(
  String.raw`${CJK}{1,2000}|${LETTERS}(?:[._\/\\\-]{1,2}${LETTERS}){0,30}(?:\+\+|#(?!\w))?`,
  'gv',
)
const STARTS_CJK = new RegExp(`^${CJK}`, 'u')
const PART_BOUNDARY = /[._/\\-]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u
const LONGEST_TOKEN = 64
const CACHED_WORDS = 80_000
const LONGEST_CACHED = 24

/** A run of CJK characters, or one word or identifier. */
export interface Piece {
  text: string
  cjk: boolean
}

export function piecesOf(text: string): Piece[] {
  return (foldScript(text).match(PIECE) ?? []).map((piece) => ({
    text: piece,
    cjk: piece > '\u1100' && STARTS_CJK.test(piece),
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
  const quantity = /^v?(\d+(?:\.\d+)*)([a-z]{0,3})$/i.exec(word)
  if (quantity) return [...new Set([whole.toLowerCase(), quantity[1]!].flatMap(stemOf))]
  if (parts.length === 1) return stemOf(word)
  const file = whole.slice(whole.lastIndexOf('/') + 1)
  const names = [whole, file, ...file.split('.').filter((name) => !/^\d+$/.test(name))]
  return [...new Set([...names, ...parts].flatMap(stemOf))]
}

/** Remembers the tokens of short strings, which are most of any text. */
function cached(compute: (text: string) => string[]): (text: string) => string[] {
  const known = new Map<string, string[]>()
  return (text) => {
    // A run of Chinese is rarely met twice.
    if (text.length > LONGEST_CACHED || text > '\u2e80') return compute(text)
    let tokens = known.get(text)
    if (!tokens) {
      if (known.size >= CACHED_WORDS) known.clear()
      // A copy, because a slice would keep the whole message that it came from alive.
      const own = JSON.parse(JSON.stringify(text))
      known.set(own, (tokens = compute(own)))
    }
    return tokens
  }
}

/** The tokens of one word or identifier, the whole first; none for a stop word. */
export const tokensOfWord = cached(analyse)

/** Overlapping character pairs; a lone character stands for itself. */
export function pairsOf(run: string): string[] {
  const chars = Array.from(run)
  return chars.length === 1 ? chars : chars.slice(1).map((char, at) => chars[at] + char)
}

const tokensOfChunk = cached((chunk) => {
  const tokens: string[] = []
  for (const piece of piecesOf(chunk)) {
    if (!piece.cjk) {
      for (const token of tokensOfWord(piece.text)) tokens.push(token)
      continue
    }
    let previous = ''
    for (const char of piece.text) {
      if (previous) tokens.push(previous + char)
      tokens.push((previous = char))
    }
  }
  return tokens
})

/** Every token of a text, in order and with repeats. */
export function tokenize(text: string): string[] {
  const tokens: string[] = []
  for (const chunk of text.replaceAll('\n', ' ').split(' '))
    for (const token of tokensOfChunk(chunk)) tokens.push(token)
  return tokens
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
