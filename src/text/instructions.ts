// What an instruction file such as AGENTS.md says.
import { fingerprint } from './fold.ts'
import { isHeading, leadsIn, sentencesOf, textOf } from './sentences.ts'
import { hasWords } from './spans.ts'

const FORBIDS = /\b(?:never|not|don['’]?ts?|avoid|forbidden|bad|wrong)\b|禁止|不要|不得|避免|错误/i

/** Without bullets, numbers and quotation marks. Under a heading or lead-in that forbids, a line has that before it. */
export function linesOfInstructions(text: string): string[] {
  let lead = ''
  return text
    .replaceAll(/<!--[^]*?(?:-->|$)/g, '')
    .split(/\r?\n/)
    .filter((line) => hasWords(line) && !/^\s*```/.test(line))
    .flatMap((line) => {
      const own = line.replace(/^\s*(?:(?:[-*+>]|#+|\d+[.)])\s+)*/, '').trim()
      const said = lead && !FORBIDS.test(own) ? `${lead} ${own}` : own
      if (leadsIn(line)) lead = FORBIDS.test(own) ? own : ''
      return isHeading(line) ? [] : said
    })
}

const printsOf = (text: string): string[] =>
  linesOfInstructions(text.replaceAll(/[*`]/g, '')).flatMap((line) =>
    sentencesOf(line).map((span) => fingerprint(textOf(line, span))),
  )

export class Instructions {
  readonly #sentences: Set<string>

  /** Each file's text by itself, since a heading must not reach into the next. */
  constructor(files: string[]) {
    this.#sentences = new Set(files.flatMap(printsOf))
  }

  /** Whether they have each sentence of a text, whole: a part of one may say the opposite. */
  say(text: string): boolean {
    const sentences = this.#sentences.size > 0 ? printsOf(text) : []
    return sentences.length > 0 && sentences.every((sentence) => this.#sentences.has(sentence))
  }
}
