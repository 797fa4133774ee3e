// What an instruction file such as AGENTS.md says.
import { fingerprint } from './fold.ts'
import { isHeading, sentencesOf, textOf, underLeadIns } from './sentences.ts'
import { hasWords } from './spans.ts'

const FORBIDS = /\b(?:never|not|don['’]?ts?|avoid|forbidden|bad|wrong)\b|禁止|不要|不得|避免|错误/i

const withoutBullet = (line: string): string => line.replace(/^\s*(?:(?:[-*+>]|#+|\d+[.)])\s+)*/, '').trim()

/** Without bullets, numbers and quotation marks. Under a heading or lead-in that forbids, a line has that before it. */
export function linesOfInstructions(text: string): string[] {
  const lines = text
    .replaceAll(/<!--[^]*?(?:-->|$)/g, '')
    .split(/\r?\n/)
    .filter((line) => hasWords(line) && !/^\s*```/.test(line))
  return underLeadIns(lines, (line) => line).flatMap((group) => {
    const lead = withoutBullet(group[0]!)
    return group
      .filter((line) => !isHeading(line))
      .map(withoutBullet)
      .map((line) => (FORBIDS.test(lead) && !FORBIDS.test(line) ? `${lead} ${line}` : line))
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
