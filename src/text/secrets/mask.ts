import type { Span } from '../../model/entry.ts'
import { applyCuts } from '../gaps.ts'
import { merged } from '../sentences.ts'
import { spansInOriginal, withoutControlCodes } from '../terminal.ts'
import { findSecrets, MASK } from './find.ts'
import { isOrdinary } from './values.ts'

export { MASK }

const MOST = { remembered: 256, chars: 500 }

function occurrencesOf(text: string, secret: string): Span[] {
  const spans: Span[] = []
  for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length)) {
    const end = start + secret.length
    // In JSON, a line may begin after the letter of an escape.
    const inLongerWord =
      /(?<!\\)[A-Za-z\d]$/.test(text.slice(Math.max(0, start - 2), start)) || /[A-Za-z\d]/.test(text.charAt(end))
    if (!inLongerWord || secret.length >= 12) spans.push({ start, end })
  }
  return spans
}

/** Whether a secret is to be looked for where nothing gives it away. `ERC20Upgradeable` may have been taken for one. */
export const isDistinctive = (secret: string): boolean =>
  secret.length <= MOST.chars &&
  !isOrdinary(secret) &&
  !/^(?=.{0,24}$)[A-Z][A-Za-z\d]*[a-z]{8}[A-Za-z\d]*$/.test(secret)

/** As they are, and as JSON spells them. */
export function findRepeats(text: string, secrets: Set<string>): Span[] {
  const shown = secrets.size > 0 ? withoutControlCodes(text) : text
  const spellings = secrets.values().flatMap((secret) => new Set([secret, JSON.stringify(secret).slice(1, -1)]))
  const repeats = spellings.flatMap((secret) => occurrencesOf(shown, secret)).toArray()
  return shown === text ? repeats : spansInOriginal(text, repeats)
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
  readonly #remembered = new Set<string>()

  mask(text: string): string {
    const secrets = findSecrets(text)
    for (const { value } of secrets) this.#remember(value)
    return cover(text, [...secrets, ...findRepeats(text, this.#remembered)])
  }

  #remember(secret: string): void {
    if (!isDistinctive(secret)) return
    this.#remembered.delete(secret)
    this.#remembered.add(structuredClone(secret))
    if (this.#remembered.size > MOST.remembered) this.#remembered.delete(this.#remembered.values().next().value!)
  }
}

/** By the rules alone. Stored text goes through this on its way to a model, since the rules that stored it were fewer. */
export const maskAgain = (text: string): string => cover(text, findSecrets(text))
