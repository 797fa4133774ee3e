// What a rule is about, and when two rules are about the same.
import { fold } from '../text/fold.ts'
import { tokensOfWord } from '../text/tokenize.ts'
import { wordsOf } from '../text/words.ts'

/** Tokens, each with how much it tells. */
export type Subject = Map<string, number>

const GENERIC = 0.35

/** The words that make a sentence a rule are the same whatever it is about. */
const FORM =
  /\b(?:always|never|dont|ever|from (?:now|here) on|btw|going forward|in (?:the )?future|(?:every|each|next) time|whenever|remember|keep in mind|mak(?:e|ing) sure|ensure|prefer|rather|instead|avoid|stop|actually|no longer|any ?more|us(?:e|es|ing)|want|like|need|please|told|keep|project|repo|take that back|fine|allowed|welcome|skip)\b|以后|今后|往后|下[次回]|一律|每次|永远|始终|记住|记得|必须|务必|确保|禁止|不准|不许|一定|不再|[使采改]?用|别/g

export function subjectOf(sentence: string): Subject {
  const words = wordsOf(fold(sentence).replace(FORM, ' ')).filter(({ stop }) => !stop)
  return new Map(words.map(({ text, cjk, generic }) => [cjk ? text : tokensOfWord(text)[0]!, generic ? GENERIC : 1]))
}

/** The share of `one` that `other` has too. */
export function shareIn(one: Subject, other: Subject): number {
  let [shared, all] = [0, 0]
  for (const [token, weight] of one) {
    all += weight
    if (other.has(token)) shared += weight
  }
  return shared / (all || 1)
}

export const likenessOf = (one: Subject, other: Subject): number => Math.sqrt(shareIn(one, other) * shareIn(other, one))

const lackedBy = (other: Subject, one: Subject): number =>
  [...one].filter(([token, weight]) => weight > GENERIC && !other.has(token)).length

/** Whether each has just one word of its own: "indent with tabs" and "indent with spaces". */
export const differInOneWord = (one: Subject, other: Subject): boolean =>
  lackedBy(one, other) === 1 && lackedBy(other, one) === 1
