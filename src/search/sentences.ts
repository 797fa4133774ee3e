// Stage 8: the sentences of those messages, ranked.
import type { Span } from '../model/entry.ts'
import { estimateTokens } from '../text/estimate.ts'
import { partsOf } from '../text/excerpt.ts'
import { inCodeOf, textOf } from '../text/sentences.ts'
import { wholeOf } from '../text/spans.ts'
import { isSmallTalk } from '../text/words.ts'
import { type Quotable, quotablesOf } from './exchanges.ts'
import { FITTED } from './fitted.ts'
import type { Need } from './gate.ts'
import { weigh } from './linear.ts'
import type { MatchedQuery } from './matches.ts'
import type { Ranking } from './pipeline.ts'
import { relevanceOf, shareOfQuery, soughtIn } from './relevance.ts'
import type { History } from './sources.ts'
import { WEIGHTS } from './weights.ts'

export interface Sentence extends Span {
  message: Quotable
  text: string
  /** In log odds. */
  score: number
  signals: ReturnType<typeof messageSignals> & ReturnType<typeof formSignals> & OverlapSignals
}

export type SentenceSignal = keyof Sentence['signals']

/** The share of the query that is matched, from 0 to 1 of the best candidate's. */
interface OverlapSignals {
  overlap: number
  /** Beside the other sentences of its message. */
  overlapInMessage: number
  /** By the sentence before or after it. */
  overlapBeside: number
  exchangeOverlap: number
}

const closeness = (steps: number | undefined): number => (steps === undefined ? 0 : 1 / (1 + steps))

const messageSignals = ({ entry, exchange, ownScore, sessionScore, age }: Quotable) => ({
  ownScore: Math.log(0.05 + ownScore),
  sessionScore,
  age: Math.log1p(age),
  endsSession: closeness(exchange?.fromSessionEnd),
  endsRun: closeness(exchange?.fromRunEnd),
  reply: +(entry.source === 'assistant'),
  commentary: +(entry.source === 'assistant' && exchange?.closing !== entry.key),
})

/** Of one sentence, as they were fitted. `identifier` is any trace of code, unlike `isEntity`, which judges a word. */
const formSignals = (text: string, position: number, isCode: boolean) => ({
  position: Math.log1p(position),
  length: Math.log1p(estimateTokens(text)),
  letters: text.replace(/[^\p{L} ]+/gu, '').length / text.length,
  code: +isCode,
  identifier: +/`|\w[._/]\w|[a-z][A-Z]/.test(text),
  figure: +/\d/.test(text),
  question: +/[?？]$/.test(text),
  item: +/^(?:[-*•]|\d+\.) /.test(text),
})

/** Joins each span that is shorter than `tokens` to the next, and such a last one to the one before. */
function joinShort(text: string, spans: Span[], tokens: number): Span[] {
  const isShort = (span?: Span): boolean => !!span && estimateTokens(textOf(text, span)) < tokens
  const pieces: Span[] = []
  for (const span of spans) {
    const last = pieces.at(-1)
    if (last && (isShort(last) || (span === spans.at(-1) && isShort(span)))) last.end = span.end
    else pieces.push({ ...span })
  }
  return pieces
}

/** A short message is one piece. Of a long one, only the start is read. */
function split(need: Need, message: Quotable, matched: MatchedQuery) {
  const { longest, partnerChars } = WEIGHTS.sentences
  const { whole, piece, chars } = WEIGHTS.needs[need]
  const text = message.entry.text.slice(0, message.hit ? chars : partnerChars)
  const meant = message.hit?.meaning?.span
  const spans = estimateTokens(text) <= whole ? [wholeOf({ text })] : joinShort(text, partsOf(text, longest), piece)
  const tokens = spans.map((span) => soughtIn(matched, textOf(text, span)))
  const shares = spans.map((span, at) => relevanceOf(matched, tokens[at]!, span, meant))
  return { message, text, spans, tokens, shares, exchange: message.exchange ?? message }
}

/** Whether it is a request that got a reply. Of all that is quoted, those are the likeliest to have been reversed. */
const isAnswered = ({ entry, exchange }: Quotable): boolean => entry.source === 'user' && !!exchange?.closing

function sentencesIn(need: Need, messages: Quotable[], matched: MatchedQuery): Sentence[] {
  const texts = messages.map((message) => split(need, message, matched))
  const ofExchanges = new Map<object, number>()
  for (const [exchange, own] of Map.groupBy(texts, (text) => text.exchange))
    ofExchanges.set(
      exchange,
      shareOfQuery(matched, new Set(own.flatMap(({ tokens }) => tokens.flatMap((some) => [...some])))),
    )
  const bestExchange = Math.max(...ofExchanges.values()) || 1
  const best = texts.reduce((most, { shares }) => Math.max(most, ...shares), 0) || 1

  return texts.flatMap(({ message, text, spans, shares, exchange }) => {
    const isCode = inCodeOf(text)
    const ofMessage = messageSignals(message)
    const bestInMessage = Math.max(...shares) || 1
    return spans.map((span, at) => {
      const sentence = textOf(text, span)
      const signals = Object.assign(formSignals(sentence, at, isCode(span)), ofMessage, {
        overlap: shares[at]! / best,
        overlapInMessage: shares[at]! / bestInMessage,
        overlapBeside: Math.max(shares[at - 1] ?? 0, shares[at + 1] ?? 0) / best,
        exchangeOverlap: ofExchanges.get(exchange)! / bestExchange,
      })
      const score = weigh(signals, FITTED.sentences[need]) - (isAnswered(message) ? WEIGHTS.needs[need].answered : 0)
      return { start: span.start, end: span.end, message, text: sentence, score, signals }
    })
  })
}

/** Whether a sentence may be quoted. For a fact it must match, adjoin a match, or open its message. */
function mayServe(need: Need, { message: { entry, hit }, text, signals }: Sentence): boolean {
  const isSlight = (): boolean => estimateTokens(text) < WEIGHTS.sentences.shortest || isSmallTalk(entry.text)
  if (need !== 'fact') return !isSlight()
  return signals.overlap + signals.overlapBeside > 0 || (signals.position === 0 && (!!hit || !isSlight()))
}

/** Best first. The ranking must have a hit. */
export const rankSentences = (need: Need, ranking: Ranking, history: History): Sentence[] =>
  sentencesIn(need, quotablesOf(need, ranking, history), ranking.matched)
    .filter((sentence) => mayServe(need, sentence))
    .sort((a, b) => b.score - a.score)
