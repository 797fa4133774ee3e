// A query's words as a person would point them out in a text.
import type { Span } from '../model/entry.ts'
import { LIMITS } from '../model/limits.ts'
import { fold } from './fold.ts'
import { isCjk, LETTERS, tokensOfWord } from './tokenize.ts'
import { type Word, wordsOf } from './words.ts'

const SPACED_WORD = new RegExp(LETTERS, 'gv')
const PARTICLE = /^[的了是吗呢吧啊在和与]$/
/** How near each other the words of one hit are. */
const WINDOW_CHARS = 300

const isGrammar = ({ stop, text }: Word): boolean => stop && (text.length > 1 || PARTICLE.test(text))

/** The longest runs of the query's Chinese words that a folded text has. */
function phrasesIn(text: string, asked: Word[]): string[] {
  const phrases: string[] = []
  for (let start = 0, end; start < asked.length; start = Math.max(end, start + 1)) {
    let phrase = ''
    for (end = start; end < asked.length; phrase += asked[end++]!.text) {
      const word = asked[end]!
      if (isGrammar(word) || (end > start && !word.joined) || !text.includes(phrase + word.text)) break
    }
    if (phrase.length > 1 && asked.slice(start, end).some(({ stop }) => !stop)) phrases.push(phrase)
  }
  return phrases
}

/** Chinese is matched by pairs of characters, which are often no words. Gives what a text has in their place. */
export function wholeWords(query: string): (matched: string[], text: string) => string[] {
  let asked: Word[] | undefined
  return (matched, text) => {
    if (!matched.some(isCjk)) return matched
    const folded = fold(text.slice(0, LIMITS.indexedToolChars))
    const phrases = phrasesIn(folded, (asked ??= [...wordsOf(query)].filter(({ cjk }) => cjk)))
    // One that the text lacks was matched by a synonym.
    const isKept = (word: string): boolean => !isCjk(word) || phrases.length === 0 || !folded.includes(word)
    return [...new Set([...phrases, ...matched.filter(isKept)])]
  }
}

type Highlight = Span & { word: string }

/** In order. A word is found by its stem or its beginning, and an identifier or Chinese as it is written. */
function highlightsOf(text: string, words: string[]): Highlight[] {
  const folded = text.replaceAll(/[^ -@[-~]/g, (unit) => (fold(unit).length === 1 ? fold(unit) : unit))
  const pieces = words.some((word) => !isCjk(word)) ? [...text.matchAll(SPACED_WORD)] : []
  function find(word: string): Highlight[] {
    const lower = fold(word)
    const [stem = lower] = tokensOfWord(word)
    const found = isCjk(word) ? [] : pieces.filter(([piece]) => tokensOfWord(piece).includes(stem))
    if (found.length > 0) return found.map(({ 0: piece, index }) => ({ word, start: index, end: index + piece.length }))
    const literal: Highlight[] = []
    for (let at = folded.indexOf(lower); at >= 0; at = folded.indexOf(lower, at + lower.length)) {
      const rest = isCjk(word) ? '' : /^[a-z]*/.exec(folded.slice(at + lower.length, at + lower.length + 30))![0]
      if (isCjk(word) || !/[a-z]/.test(folded[at - 1] ?? ''))
        literal.push({ word, start: at, end: at + lower.length + rest.length })
    }
    return literal
  }
  return words
    .filter(Boolean)
    .flatMap(find)
    .sort((a, b) => a.start - b.start || b.end - a.end)
}

/** The text in parts, of which every second one is highlighted. */
export function highlighted(text: string, words: string[]): string[] {
  const cuts: number[] = []
  for (const { start, end } of words.length > 0 ? highlightsOf(text, words) : []) {
    if (start > (cuts.at(-1) ?? -1)) cuts.push(start, end)
    else cuts.push(Math.max(cuts.pop()!, end))
  }
  return [0, ...cuts].map((start, at) => text.slice(start, cuts[at]))
}

/** Where the most of the words first stand together; 0 if the text has none. */
export function offsetOfHit(text: string, words: string[]): number {
  const highlights = highlightsOf(text, words)
  const lastSeen = new Map<string, number>()
  let best = { count: 0, offset: 0 }
  for (const { word, start } of highlights) {
    const count = [...lastSeen.set(word, start).values()].filter((seen) => start - seen <= WINDOW_CHARS).length
    if (count > best.count) best = { count, offset: start }
  }
  return best.offset
}
