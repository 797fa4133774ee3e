// Whether one sentence says again what another said.
import type { Span } from '../model.ts'
import { announcesChange, asksForWork, isQuestion, tellsWhen } from './cues.ts'
import { fingerprint, fold } from './fold.ts'
import { clausesOf, sentencesOf, textOf } from './sentences.ts'
import { isEntity, tokenize, tokensOfPhrase } from './tokenize.ts'
import { type Word, wordsOf } from './words.ts'

const MOST = { sentences: 200, sentenceChars: 600, shownChars: 60_000 }

export interface KeyWord {
  /** As it was written. */
  text: string
  /** A text has the word if it has all of these. */
  tokens: string[]
  /** A name gives its sentence away alone. A small figure does not, but another in its place says something else. */
  kind: 'name' | 'figure' | 'word'
}

/** The words of a sentence that are neither grammar nor found in any request. */
export type KeyWords = KeyWord[]

const isCapitalised = (word: string): boolean => /^\p{Lu}/u.test(word) && !tellsWhen(`${word} 1`)

/** A capital tells nothing at the start of a sentence, and the second word of "Acme Holdings" is anyone's. */
function kindOf({ text, cjk }: Word, capitalTells: boolean, amongHan: boolean): KeyWord['kind'] {
  if (/^\d\d?$/.test(text)) return 'figure'
  return !cjk && (isEntity(text) || /\d/.test(text) || (capitalTells && isCapitalised(text)) || amongHan)
    ? 'name'
    : 'word'
}

const withPlainNumbers = (text: string): string => text.replaceAll(/(?<=\d),(?=\d{3}\b)/g, '')

export const tokensOf = (text: string): Set<string> => new Set(tokenize(withPlainNumbers(text)))

/** A request or question is made again and again, of other things, unless its speaker tells of themselves in it. */
export function isStatement(sentence: string): boolean {
  const folded = fold(sentence)
  return /\b(?:i|my|remember)\b|(?<![帮给])我(?!们)|记/.test(folded) || !(asksForWork(folded) || isQuestion(folded))
}

export function keyWordsOf(written: string): KeyWords {
  const sentence = withPlainNumbers(written)
  const amongHan = /\p{Script=Han}/u.test(sentence)
  const found: Omit<KeyWord, 'tokens'>[] = []
  let run = ''
  const endRun = (): void => {
    // The segmenter leaves a name that it does not know in single characters.
    if (run.length > 1) found.push({ text: run, kind: 'name' })
    run = ''
  }
  for (const [at, word] of [...wordsOf(sentence.slice(0, MOST.sentenceChars))].entries()) {
    const isTelling = !word.stop && !word.generic
    const isCharacter = isTelling && word.cjk && word.text.length === 1
    if (!isCharacter || !word.joined) endRun()
    if (isCharacter) run += word.text
    else if (isTelling) {
      const last = found.at(-1)
      const goesOn = last?.kind === 'name' && sentence.includes(`${last.text} ${word.text}`)
      found.push({ text: word.text, kind: kindOf(word, at > 0 && !goesOn, amongHan) })
    }
  }
  endRun()
  const words = found
    .map((word) => ({ ...word, tokens: tokensOfPhrase(word.text) }))
    .filter(({ tokens }) => tokens.length > 0)
  return [...new Map(words.map((word) => [word.tokens.join(), word])).values()]
}

/** For each sentence of a text that has any. */
export const keyWordsBySentence = (
  text: string,
  isWanted = (_: string): boolean => true,
  most = MOST.sentences,
): KeyWords[] =>
  sentencesOf(text.slice(0, MOST.shownChars))
    .slice(0, most)
    .map((span) => textOf(text, span))
    .filter(isWanted)
    .map(keyWordsOf)
    .filter((words) => words.length > 0)

/** `shared` are the words of `original` that `sentence` has; there is at least one. */
export type RepeatTest = (shared: KeyWords, original: KeyWords, sentence: string) => boolean

export interface Sought {
  words: KeyWords
  test: RepeatTest
}

const isName = ({ kind }: KeyWord): boolean => kind === 'name'

export const mentions: RepeatTest = (shared, original) =>
  shared.length === original.length || shared.some(({ kind }) => kind !== 'figure')

/** In the reply to the original, a little in common is enough: "Good luck at Globex". */
export const echoes: RepeatTest = (shared, _, sentence) => {
  if (shared.length > 1 || isName(shared[0]!)) return true
  const own = keyWordsOf(sentence)
  const [token] = shared[0]!.tokens
  return shared[0]!.kind === 'word' && (own.length <= 2 || own.some((word) => isName(word) && word.tokens[0] === token))
}

const hasValues = (shared: KeyWords, original: KeyWords): boolean =>
  original.every((word) => word.kind === 'word' || shared.includes(word))

/** Anywhere else it must have half of the original with a name; or else state nearly all of it, with its figures. */
export const restates: RepeatTest = (shared, original, sentence) => {
  if (shared.length > 1 && shared.some(isName)) return shared.length >= 0.5 * original.length
  if (isQuestion(fold(sentence))) return false
  // One word may be the whole of it, as in "I am pregnant".
  if (original.length === 1) return original[0]!.kind !== 'figure' && keyWordsOf(sentence).length === 1
  return shared.length >= 0.75 * original.length && hasValues(shared, original)
}

/** Spares a sentence that puts another value in place of the original's, or says that it has ended. */
export const unlessNews =
  (test: RepeatTest): RepeatTest =>
  (shared, original, sentence) => {
    if (!test(shared, original, sentence)) return false
    const folded = fold(sentence)
    const known = new Set(original.map(({ tokens }) => tokens.join()))
    const hasNewValue = keyWordsOf(sentence).some(({ kind, tokens }) => kind !== 'word' && !known.has(tokens.join()))
    const isNews = hasNewValue && (announcesChange(folded) || !hasValues(shared, original))
    return !isNews && !/\b(?:no longer|any ?more)\b|不再/.test(folded)
  }

const sharedWith = (tokens: Set<string>, original: KeyWords): KeyWords =>
  original.filter((word) => word.tokens.every((token) => tokens.has(token)))

/** Each under the first token of every one of its words. */
export function byFirstTokens<Item extends { words: KeyWords }>(items: Item[]): Map<string, Item[]> {
  const byToken = new Map<string, Item[]>()
  for (const item of items) {
    for (const token of item.words.map(({ tokens }) => tokens[0] ?? ''))
      (byToken.get(token) ?? byToken.set(token, []).get(token)!).push(item)
  }
  return byToken
}

/** The sentences of `text` that repeat one of the originals. */
export function repeatsIn(text: string, originals: Sought[]): Span[] {
  const whole = tokensOf(originals.length > 0 ? text : '')
  const possible = originals.filter(({ words }) => sharedWith(whole, words).length > 0)
  if (possible.length === 0) return []
  const byToken = byFirstTokens(possible)
  return sentencesOf(text).filter((span) => {
    const sentence = textOf(text, span)
    const tokens = tokensOf(sentence)
    return new Set([...tokens].flatMap((token) => byToken.get(token) ?? [])).values().some(({ words, test }) => {
      const shared = sharedWith(tokens, words)
      return shared.length > 0 && test(shared, words, sentence)
    })
  })
}

/** The clauses of `text` that a line quotes, whole or in good part. */
export function passagesShown(text: string, line: string): Span[] {
  const shown = fingerprint(line)
  const isShown = (clause: string): boolean =>
    (clause.length >= 4 && shown.includes(clause)) ||
    (clause.match(/.{30}/gsu) ?? []).some((part) => shown.includes(part))
  const spans: Span[] = []
  let follows = false
  for (const clause of clausesOf(text.slice(0, MOST.shownChars))) {
    const print = fingerprint(textOf(text, clause))
    // A word or two between clauses that are shown goes with them.
    const isCovered: boolean = isShown(print) || (follows && print.length < 4)
    if (isCovered && follows) spans.at(-1)!.end = clause.end
    else if (isCovered) spans.push({ ...clause })
    follows = isCovered
  }
  return spans
}

/** With an ellipsis for each span, padded so that every offset into the text still holds. */
export function blanked(text: string, spans: Span[]): string {
  const units = text.split('')
  const within = spans
    .filter(({ start }) => start < text.length)
    .map(({ start, end }) => ({ start, end: Math.min(end, text.length) }))
  for (const { start, end } of within) units.fill(' ', start, end)
  for (const { start, end } of within) [units[end - 1], units[start]] = ['\n', '…']
  return units.join('')
}
