import type { Span } from '../../model.ts'
import { textOf } from '../sentences.ts'
import { spansInOriginal, withoutControlCodes } from '../terminal.ts'
import { findProviderKeys } from './provider-rules.ts'
import { HINT, looksRandom, SECRET_RULES } from './rules.ts'

export const MASK = '[secret]'

const REMEMBERED_SECRETS = 256

function findSecrets(text: string): Span[] {
  if (!HINT.test(text)) return []
  const spans = findProviderKeys(text)
  for (const { pattern, accept } of SECRET_RULES) {
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices!.groups?.secret ?? match.indices![0]!
      if (!accept || accept(text.slice(start, end), match)) spans.push({ start, end })
    }
  }
  return spans
}

function findRepeats(text: string, secret: string): Span[] {
  const spans: Span[] = []
  for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length)) {
    const end = start + secret.length
    const inLongerWord = /[A-Za-z\d]/.test(text.charAt(start - 1) + text.charAt(end))
    if (!inLongerWord || secret.length >= 12) spans.push({ start, end })
  }
  return spans
}

function cover(text: string, spans: Span[]): string {
  let masked = ''
  let at = 0
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= at) masked += text.slice(at, start) + MASK
    at = Math.max(at, end)
  }
  return masked + text.slice(at)
}

/** Passwords that are also everyday words of the trade; masking each repeat would shred the conversation. */
const DEFAULT_PASSWORD = /^(?:postgres|mysql|redis|mongo|admin|root|test|guest|user|example|default|minio|rabbit)/i

/**
 * Masks secrets, and remembers the latest in memory only, so that they are also masked when they are repeated with
 * nothing around them to give them away. A secret that could be a word is only remembered for its own session.
 */
export class Masker {
  readonly #sessionBySecret = new Map<string, string | null>()

  mask(text: string, session = ''): string {
    const shown = withoutControlCodes(text)
    if (shown === text) return cover(text, this.#secretsIn(text, session))
    // Colour codes may split a secret from its name, and a window title or a link may hold one.
    const masked = cover(text, spansInOriginal(text, this.#secretsIn(shown, session)))
    const inCodes = this.#secretsIn(masked, session).filter((span) => !textOf(masked, span).includes(MASK))
    return cover(masked, inCodes)
  }

  #secretsIn(text: string, session: string): Span[] {
    const spans = findSecrets(text)
    for (const span of spans) this.#remember(textOf(text, span), session)
    const repeats = Array.from(this.#sessionBySecret).flatMap(([secret, only]) =>
      only === null || only === session ? findRepeats(text, secret) : [],
    )
    return spans.concat(repeats)
  }

  #remember(secret: string, session: string): void {
    const distinctive = looksRandom(secret) && !/^\d+$/.test(secret)
    if (secret.length < 6 || secret.length > 500 || (!distinctive && DEFAULT_PASSWORD.test(secret))) return
    this.#sessionBySecret.delete(secret)
    this.#sessionBySecret.set(structuredClone(secret), distinctive ? null : session)
    const [oldest] = this.#sessionBySecret.keys()
    if (this.#sessionBySecret.size > REMEMBERED_SECRETS) this.#sessionBySecret.delete(oldest!)
  }
}

/** By the rules alone. Stored text goes through this on its way to a model, since the rules that stored it were fewer. */
export const maskAgain = (text: string): string =>
  cover(
    text,
    findSecrets(text).filter((span) => textOf(text, span) !== MASK),
  )
