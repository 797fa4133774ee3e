// A short text as the words that a person would see in it. Slower than tokenising, and so kept for questions and claims.
import { estimateTokens } from './estimate.ts'
import { fold } from './fold.ts'
import { isCjk, piecesOf, tokensOfWord } from './tokenize.ts'
import { CHINESE_STOP_WORDS, COURTESY_WORDS, GENERIC_WORDS, STEERING_WORDS } from './vocabulary.ts'

export interface Word {
  text: string
  cjk: boolean
  /** Grammar only. */
  stop: boolean
  /** Found in any request, whatever its subject. */
  generic: boolean
  /** Could be part of small talk. */
  social: boolean
  /** Follows the word before it with nothing between, as Chinese words do. */
  joined: boolean
}

/** Words that lay down a rule. */
export const RULE_WORDS = {
  en: /\b(?:always|never|don't|do not|remember|from now on|i prefer)\b/,
  zh: /(?:不要|记住|以后|今后|一律|永远|千万)/,
}
const RULE_OPENING = new RegExp(`^(?:please )?${RULE_WORDS.en.source}|^请?${RULE_WORDS.zh.source}`)

/** By how it opens. */
export const laysDownRule = (text: string): boolean => RULE_OPENING.test(fold(text))

/** The rest may be words of any request, as in "hi, good evening! how are things?" */
const COURTESY_SHARE = 0.75

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
const keyOf = (word: string, cjk: boolean): string => (cjk ? word : (tokensOfWord(word)[0] ?? ''))
const keysOf = (words: string[]): Set<string> => new Set(words.map((word) => keyOf(word, isCjk(word))).filter(Boolean))
const generic = keysOf([...GENERIC_WORDS, ...COURTESY_WORDS])
const social = keysOf([...COURTESY_WORDS, ...STEERING_WORDS])

/** The segmenter glues grammar together (我的, 什么时候), so a word made of stop words alone is grammar too. */
function isChineseStop(word: string): boolean {
  const startsWithStop = (length: number): boolean =>
    length <= word.length && CHINESE_STOP_WORDS.has(word.slice(0, length)) && isChineseStop(word.slice(length))
  return word === '' || (word.length <= 8 && [1, 2, 3, 4].some(startsWithStop))
}

function wordOf(text: string, cjk: boolean, joined: boolean): Word {
  // The segmenter leaves particles and adverbs on some words: 错了, 很好.
  const spellings = cjk ? [text, text.replace(/(?<=.)[了的着过吧啊呀]$|^[很太真挺再我你](?=.$)/u, '')] : [text]
  const keys = spellings.map((spelling) => keyOf(spelling, cjk))
  return {
    text,
    cjk,
    joined,
    stop: cjk ? isChineseStop(text) : keys[0] === '',
    generic: keys.some((key) => generic.has(key)),
    social: keys.some((key) => social.has(key)),
  }
}

/** The segmenter leaves a word that it does not know, such as 端口, as a run of these. */
export const isLoneCharacter = (word: Word | undefined): boolean =>
  !!word?.cjk && word.text.length === 1 && !word.stop && !word.generic

export function* wordsOf(text: string): Generator<Word> {
  for (const piece of piecesOf(text)) {
    if (!piece.cjk) yield wordOf(piece.text, false, false)
    else for (const { segment, index } of segmenter.segment(piece.text)) yield wordOf(segment, true, index > 0)
  }
}

/** Whether a text seems to be only greeting, thanks, assent or steering. Any words can make a rule: "Never retry jobs." */
export function isSmallTalk(text: string): boolean {
  if (text.length > 120 || estimateTokens(text) > 24) return false
  if (!wordsOf(text).every(({ stop, social, generic }) => stop || social || generic)) return false
  const words = [...wordsOf(text)].filter(({ stop }) => !stop)
  const courtesies = words.filter(({ social }) => social).length
  return courtesies >= COURTESY_SHARE * words.length && (!laysDownRule(text) || words.length <= 2)
}
