import type { Span } from '../../model/entry.ts'
import { applyCuts } from '../gaps.ts'
import { MASK } from '../markers.ts'
import { asWholeWords, patternOf, placesOfPattern } from '../phrase.ts'
import { merged } from '../sentences.ts'
import { spansInOriginal, withoutControlCodes } from '../terminal.ts'
import { findSecrets } from './find.ts'
import { isOrdinary } from './values.ts'

const MOST = { remembered: 256, chars: 500 }

/** As it is, and as JSON spells it. A short one must not be part of a longer word. */
const patternOfSecret = (secret: string): RegExp =>
  new RegExp(secret.length >= 12 ? patternOf(secret) : asWholeWords(secret, patternOf(secret)), 'g')

function placesOf(text: string, patterns: RegExp[]): Span[] {
  const shown = patterns.length > 0 ? withoutControlCodes(text) : text
  const places = patterns.flatMap((pattern) => placesOfPattern(shown, pattern))
  return shown === text ? places : spansInOriginal(text, places)
}

/** Whether a secret is to be looked for where nothing gives it away. `ERC20Upgradeable` may have been taken for one. */
export const isDistinctive = (secret: string): boolean =>
  secret.length <= MOST.chars &&
  !isOrdinary(secret) &&
  !/^(?=.{0,24}$)[A-Z][A-Za-z\d]*[a-z]{8}[A-Za-z\d]*$/.test(secret)

/** Gives a search for where a text has these secrets. */
export function repeatsFinder(secrets: Set<string>): (text: string) => Span[] {
  const patterns = Array.from(secrets, patternOfSecret)
  return (text) => placesOf(text, patterns)
}

const cover = (text: string, spans: Span[]): string =>
  applyCuts(
    text,
    merged(spans).map((span) => ({ ...span, marker: MASK })),
  ).text

/**
 * Masks secrets, and remembers the latest in memory only, so that they are also masked when they are repeated with
 * nothing around them to give them away. One that could be an ordinary word is not looked for again.
 */
export class Masker {
  readonly #remembered = new Map<string, RegExp>()

  mask(text: string): string {
    const secrets = findSecrets(text)
    for (const { value } of secrets) this.#remember(value)
    return cover(text, [...secrets, ...placesOf(text, [...this.#remembered.values()])])
  }

  #remember(secret: string): void {
    if (!isDistinctive(secret)) return
    this.#remembered.delete(secret)
    this.#remembered.set(structuredClone(secret), patternOfSecret(secret))
    if (this.#remembered.size > MOST.remembered) this.#remembered.delete(this.#remembered.keys().next().value!)
  }
}

/** By the rules alone. Stored text goes through this on its way to a model, since the rules that stored it were fewer. */
export const maskAgain = (text: string): string => cover(text, findSecrets(text))
