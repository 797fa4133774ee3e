// The words of a sentence that say what it is about.
import { isDateWord } from './dates/read.ts'
import { inBothReadings } from './escapes.ts'
import { isEntity, isSmallFigure, tokenize, tokensOfPhrase, withPlainNumbers } from './tokenize.ts'
import { isLoneCharacter, type Word, wordsOf } from './words.ts'

const SENTENCE_CHARS = 600

export interface KeyWord {
  /** As it was written. */
  text: string
  /** A text has the word if it has all of these. */
  tokens: string[]
  /** The same for every spelling and form. */
  id: string
  /** A name gives its sentence away alone. A small figure does not, but another in its place says something else. */
  kind: 'name' | 'figure' | 'word'
}

export const isCapitalised = (word: string): boolean => /^\p{Lu}/u.test(word) && !isDateWord(word)

/** A capital tells nothing at the start of a sentence, and the second word of "Acme Holdings" is anyone's. */
function kindOf({ text, cjk }: Word, capitalTells: boolean, amongHan: boolean): KeyWord['kind'] {
  if (isSmallFigure(text)) return 'figure'
  return !cjk && (isEntity(text) || /\d/.test(text) || (capitalTells && isCapitalised(text)) || amongHan)
    ? 'name'
    : 'word'
}

/** Unlike the index, it has only the whole of "45,000", which does not repeat "45". */
export const tokensOf = (text: string): Set<string> => new Set(tokenize(withPlainNumbers(inBothReadings(text))))

/** Those that are neither grammar nor found in any request. */
export function keyWordsOf(written: string): KeyWord[] {
  const sentence = withPlainNumbers(written)
  const amongHan = /\p{Script=Han}/u.test(sentence)
  const found: Pick<KeyWord, 'text' | 'kind'>[] = []
  let run = ''
  const endRun = (): void => {
    // The segmenter leaves a name that it does not know in single characters.
    if (run.length > 1) found.push({ text: run, kind: 'name' })
    run = ''
  }
  for (const [at, word] of [...wordsOf(sentence.slice(0, SENTENCE_CHARS))].entries()) {
    const isTelling = !word.stop && !word.generic
    const isCharacter = isLoneCharacter(word)
    if (!isCharacter || !word.joined) endRun()
    if (isCharacter) run += word.text
    else if (isTelling) {
      const last = found.at(-1)
      const goesOn = last?.kind === 'name' && sentence.includes(`${last.text} ${word.text}`)
      found.push({ text: word.text, kind: kindOf(word, at > 0 && !goesOn, amongHan) })
    }
  }
  endRun()
  const words = found.flatMap(({ text, kind }) => {
    const tokens = tokensOfPhrase(text)
    return tokens.length > 0 ? { text, kind, tokens, id: tokens.join() } : []
  })
  return [...new Map(words.map((word) => [word.id, word])).values()]
}
