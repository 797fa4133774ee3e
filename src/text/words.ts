// A short text as the words that a person would see in it. Slower than tokenising, and so kept for questions and claims.
import { piecesOf, tokensOfPhrase, tokensOfWord } from './tokenize.ts'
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

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
const keyOf = (word: string): string => tokensOfPhrase(word).join(' ')
const generic = new Set([...GENERIC_WORDS, ...COURTESY_WORDS].map(keyOf))
const social = new Set([...COURTESY_WORDS, ...STEERING_WORDS].map(keyOf))

/** The segmenter glues grammar onto its neighbours (我的, 是在), so a word of stop characters alone is grammar too. */
const isChineseStop = (word: string): boolean =>
  CHINESE_STOP_WORDS.has(word) || Array.from(word).every((char) => CHINESE_STOP_WORDS.has(char))

export function wordsOf(text: string): Word[] {
  return piecesOf(text).flatMap(({ text: piece, cjk }) => {
    const segments = cjk ? Array.from(segmenter.segment(piece), ({ segment }) => segment) : [piece]
    return segments.map((word, at) => {
      const core = cjk ? word.replace(/(?<=.)[了的着过吧啊呀]$|^[很太真挺再我你](?=.$)/u, '') : word
      const keys = [keyOf(word), keyOf(core)]
      return {
        text: word,
        cjk,
        stop: cjk ? isChineseStop(word) : tokensOfWord(word).length === 0,
        generic: keys.some((key) => generic.has(key)),
        social: keys.some((key) => social.has(key)),
        joined: at > 0,
      }
    })
  })
}

/** Whether a text is only greeting, thanks, assent or steering. */
export const isSmallTalk = (text: string): boolean =>
  text.length <= 120 && wordsOf(text).every((word) => word.stop || word.social)
