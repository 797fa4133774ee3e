// What an instruction file such as AGENTS.md says.
import { fingerprint } from './fold.ts'
import { HEADING_MARK, isHeading, LIST_MARK, reachIn } from './lead-ins.ts'
import { placesOfPattern } from './phrase.ts'
import { inCodeOf, sentencesOf, textOf } from './sentences.ts'
import { hasWords } from './spans.ts'

const OPENING_MARKS = new RegExp(String.raw`^\s*(?:(?:${LIST_MARK}|${HEADING_MARK})\s*)*`)

const FORBIDS =
  /\b(?:never|not|don['’]?ts?|can['’]?t|cannot|avoid|forbidden|prohibited|banned|bad|wrong)\b|禁止|严禁|切勿|不要|不得|不能|不许|不准|不允许|避免|错误/i

const LABEL_IN_CODE = /^\s*(?:#|\/\/|--\s).*[:：]\s*$/

/** Without bullets, numbers and quotation marks. Where the nearest lead-in above a line forbids, the line has that before it. */
export function linesOfInstructions(written: string): string[] {
  const text = written.replaceAll(/<!--[^]*?(?:-->|$)/g, '')
  const reachOf = reachIn(text)
  const isCode = inCodeOf(text)
  const leads: { words: string; end: number; isCode: boolean }[] = []
  return placesOfPattern(text, /.+/g).flatMap((span) => {
    const line = textOf(text, span)
    if (!hasWords(line) || /^\s*```[^`]*$/.test(line)) return []
    const own = line.replace(OPENING_MARKS, '').trim()
    while (leads.length > 0 && leads.at(-1)!.end <= span.start) leads.pop()
    const lead = leads.at(-1)?.words ?? ''
    // A comment in code may forbid, or end another comment's ban, but does not lift one from outside the code.
    const endsBan =
      FORBIDS.test(lead) && LABEL_IN_CODE.test(line) && leads.every((one) => one.isCode || !FORBIDS.test(one.words))
    if (!isCode(span) || FORBIDS.test(own) || endsBan)
      leads.push({ words: own, end: reachOf(span).end, isCode: isCode(span) })
    if (isHeading(line)) return []
    return FORBIDS.test(lead) && !FORBIDS.test(own) ? `${lead} ${own}` : own
  })
}

const printsOf = (text: string): string[] =>
  linesOfInstructions(text)
    .map((line) => line.replaceAll(/[*`]/g, ''))
    .flatMap((line) => sentencesOf(line).map((span) => fingerprint(textOf(line, span))))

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
