// What an instruction file such as AGENTS.md says.
import { fingerprint } from './fold.ts'
import { sentencesOf, textOf } from './sentences.ts'
import { hasWords } from './spans.ts'

/** Without bullets, numbers and quotation marks. Headings and comments say nothing by themselves. */
export const linesOfInstructions = (text: string): string[] =>
  text
    .split(/\r?\n/)
    .filter((line) => hasWords(line) && !/^\s*(?:#|<!--|```)/.test(line))
    .map((line) => line.replace(/^\s*(?:(?:[-*+>]|\d+[.)])\s+)*/, '').trim())

const printsOf = (text: string): string[] =>
  linesOfInstructions(text.replaceAll(/[*`]/g, '')).flatMap((line) =>
    sentencesOf(line).map((span) => fingerprint(textOf(line, span))),
  )

export class Instructions {
  readonly #sentences: Set<string>

  constructor(text: string) {
    this.#sentences = new Set(printsOf(text))
  }

  /** Whether they have each sentence of a text, whole: a part of one may say the opposite. */
  say(text: string): boolean {
    const sentences = this.#sentences.size > 0 ? printsOf(text) : []
    return sentences.length > 0 && sentences.every((sentence) => this.#sentences.has(sentence))
  }
}
