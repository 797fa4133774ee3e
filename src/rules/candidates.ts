// The sentences of a message that may state a lasting rule, or take one back.
import { weigh } from '../linear.ts'
import type { Span } from '../model.ts'
import { isQuestion } from '../text/cues.ts'
import { estimateTokens } from '../text/estimate.ts'
import { fold, foldForCues } from '../text/fold.ts'
import { codeBlocksOf, overlaps, sentencesOf, textOf } from '../text/sentences.ts'
import {
  CHECKING,
  DANGEROUS,
  DEICTIC,
  DIRECTIVES,
  HEARSAY,
  MOMENTARY,
  NEGATIVE,
  QUALITIES,
  REVERSAL,
  SWEEPING,
} from './cues.ts'
import { FITTED } from './fitted.ts'
import { subjectOf } from './subject.ts'

const READ_CHARS = 3000
const LONGEST_TOKENS = 45
/** A Chinese sentence often runs several matters together. */
const RUN_ON_CHARS = 16
const MOST_PER_MESSAGE = 8

export interface Candidate extends Span {
  text: string
  /** Log odds that it is a lasting rule. Null if it is never to be offered, though it may take one back. */
  odds: number | null
}

export const isProhibition = (text: string): boolean =>
  NEGATIVE.test(foldForCues(text).replace(/(?<=\b(?:use|uses|always)\b.*|用.*),.*/, ''))

/** Whether, taken to last, it would stop the work or do damage. */
export function isUnsafe(sentence: string): boolean {
  const text = foldForCues(sentence)
  return SWEEPING.test(text) || (DANGEROUS.test(text) && (!DIRECTIVES.prohibition.test(text) || CHECKING.test(text)))
}

export const isReversal = (text: string): boolean => REVERSAL.test(foldForCues(text))

/** Quoted, indented, marked up or machine-made, as people seldom type. */
const PASTED_LINE = /^(?:\s{4}|\s*(?:[>|#$<{]|\/\/|\[\w|at |\w*(?:error|warning)\b.{0,12}:))|\*\*|[{};]\s*$|=>|\t/i

/** Headings or bold text in a long message: a document, or another assistant's advice. */
const isDocument = (text: string): boolean =>
  (text.match(/^#+ |\*\*[^*\n]+\*\*|[\u{1f300}-\u{1faff}✅]/gmu)?.length ?? 0) > 2

/** Clauses of a Chinese run-on. A condition or a danger keeps it whole, and a word or two stays with what follows. */
function clausesIn(text: string, sentence: Span): Span[] {
  const own = textOf(text, sentence)
  if (own.length <= RUN_ON_CHARS || !/\p{Script=Han}/u.test(own)) return [sentence]
  if (/前提|只要|除非|才[能可行]/.test(own) || DANGEROUS.test(fold(own))) return [sentence]
  const clauses: Span[] = []
  let start = 0
  for (const { 0: gap, index } of own.matchAll(/[，,] ?|(?<=\p{Script=Han}) +(?=\p{Script=Han})|$/gu)) {
    const clause = own.slice(start, index)
    const leadsOn = clause.length < 6 || /^(?:如果|假如|要是|[当當若]|除非)[^，,]*$|[时時前后後话話候]$/.test(clause)
    if (gap && (leadsOn || /^(?:而|但|除非|否[则則])/.test(own.slice(index + gap.length)))) continue
    if (clause) clauses.push({ start: sentence.start + start, end: sentence.start + index })
    start = index + gap.length
  }
  return clauses
}

/** For a message without control codes: whether a stretch of it seems to have been typed, and not pasted. */
export function typedIn(text: string): (span: Span) => boolean {
  const code = isDocument(text.slice(0, READ_CHARS)) ? [{ start: 0, end: text.length }] : codeBlocksOf(text)
  const lineOf = ({ start }: Span): string => text.slice(text.lastIndexOf('\n', start) + 1).split('\n', 1)[0]!
  return (span) => !code.some((block) => overlaps(block, span)) && !PASTED_LINE.test(lineOf(span))
}

export function typedSentencesOf(message: string): Span[] {
  const text = message.slice(0, READ_CHARS)
  return sentencesOf(text)
    .filter(({ end }) => end < READ_CHARS)
    .filter(typedIn(text))
    .flatMap((sentence) => clausesIn(text, sentence))
    .filter((span) => estimateTokens(textOf(text, span)) <= LONGEST_TOKENS)
}

const matchesOf = <Name extends string>(cues: Record<Name, RegExp>, text: string): Record<Name, number> =>
  Object.fromEntries(Object.entries<RegExp>(cues).map(([name, cue]) => [name, +cue.test(text)])) as Record<Name, number>

const POLITE = /\b(?:c(?:an|ould)|would) you\b|能不能|可不可以|麻烦/
const ANY_DIRECTIVE = Object.values(DIRECTIVES)

/** Undefined for what is no directive, is a question or an order for the moment, or means nothing alone. */
export function ruleSignals(sentence: string, message: string) {
  const text = foldForCues(sentence)
  if (!ANY_DIRECTIVE.some((cue) => cue.test(text))) return undefined
  const directives = matchesOf(DIRECTIVES, text)
  const isMomentary = MOMENTARY.test(text) && !directives.future
  // "Could you, from now on…" and "why do you keep…" only have the form of a question.
  const isAsked =
    (isQuestion(text) || HEARSAY.test(text)) && !directives.reproach && !(directives.future && POLITE.test(text))
  if (isMomentary || isUnsafe(text) || isAsked || DEICTIC.test(text)) return undefined
  const words = subjectOf(sentence).size
  if (words === 0) return undefined
  return {
    bias: 1,
    ...directives,
    ...matchesOf(QUALITIES, text),
    pronoun: +/\b(?:it|them|that)\b/.test(text),
    figure: +/\d/.test(text),
    place: +/@|\w\/\w|\w\.[a-z]{2,4}\b/.test(text),
    oneWord: +(words === 1),
    length: Math.log(estimateTokens(text) / 15),
    messageLength: Math.log1p(Math.min(message.length, READ_CHARS) / 200),
    amongMomentary: +MOMENTARY.test(foldForCues(message.slice(0, 400))),
  }
}

export type RuleSignal = keyof NonNullable<ReturnType<typeof ruleSignals>>

/** The likeliest first. */
export function candidatesIn(message: string): Candidate[] {
  return typedSentencesOf(message)
    .flatMap((span): Candidate[] => {
      const text = textOf(message, span)
      const signals = ruleSignals(text, message)
      if (signals) return [{ ...span, text, odds: weigh(signals, FITTED) }]
      const folded = foldForCues(text)
      const mayTakeBack = REVERSAL.test(folded) || NEGATIVE.test(folded) || DIRECTIVES.future.test(folded)
      return mayTakeBack && (!isQuestion(folded) || POLITE.test(folded)) ? [{ ...span, text, odds: null }] : []
    })
    .sort((a, b) => (b.odds ?? -99) - (a.odds ?? -99))
    .slice(0, MOST_PER_MESSAGE)
}

/** Looser than what is offered, since a model then judges it with the conversation in view. */
export function seemsToStateRule(message: string, leastOdds: number): boolean {
  const speaksOfFuture = (span: Span): boolean => DIRECTIVES.future.test(foldForCues(textOf(message, span)))
  return (candidatesIn(message)[0]?.odds ?? -Infinity) >= leastOdds || typedSentencesOf(message).some(speaksOfFuture)
}
