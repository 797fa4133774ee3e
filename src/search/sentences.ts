// Stage 8: the sentences of those messages, each with the signals by which it is ranked.
import type { Span } from '../model/entry.ts'
import { estimateTokens } from '../text/estimate.ts'
import { partsOf } from '../text/excerpt.ts'
import { codeBlocksOf, overlaps, textOf } from '../text/sentences.ts'
import { tokenize } from '../text/tokenize.ts'
import type { Source } from './exchanges.ts'
import type { MatchedQuery } from './matches.ts'
import { WEIGHTS } from './weights.ts'

export interface Sentence {
  source: Source
  /** In the entry's text without control codes. */
  span: Span
  text: string
  tokens: number
  signals: ReturnType<typeof signalsOf>
}

export type SentenceSignal = keyof Sentence['signals']

interface Place {
  at: number
  /** For each sentence of the message, how much of the query it has, as a share of the best sentence's. */
  overlaps: number[]
  bestOverlap: number
  /** The same, for its whole exchange. */
  exchangeOverlap: number
  isCode: boolean
}

const nearness = (steps: number | undefined): number => (steps === undefined ? 0 : 1 / (1 + steps))

function signalsOf(
  source: Source,
  text: string,
  { at, overlaps: shares, bestOverlap, exchangeOverlap, isCode }: Place,
) {
  const { entry, exchange } = source
  const isReply = entry.source === 'assistant'
  return {
    // Its message, exchange and session.
    ownScore: Math.log(0.05 + source.ownScore),
    exchangeScore: source.exchangeScore,
    sessionScore: source.sessionScore,
    age: Math.log1p(source.age),
    endsSession: nearness(source.fromSessionEnd),
    endsRun: nearness(source.fromRunEnd),
    reply: +isReply,
    commentary: +(isReply && exchange?.closing !== entry.key),
    messageLength: Math.log1p(entry.text.length / 100),
    // Its words.
    overlap: shares[at]!,
    exchangeOverlap,
    overlapInMessage: shares[at]! / (bestOverlap || 1),
    overlapBeside: Math.max(shares[at - 1] ?? 0, shares[at + 1] ?? 0),
    // Its form.
    position: Math.log1p(at),
    length: Math.log1p(estimateTokens(text)),
    letters: text.replace(/[^\p{L} ]+/gu, '').length / text.length,
    code: +isCode,
    identifier: +/`|\w[._/]\w|[a-z][A-Z]/.test(text),
    figure: +/\d/.test(text),
    question: +/[?？]$/.test(text),
    leadIn: +/^#|[:：]\**$/.test(text),
    item: +/^(?:[-*•]|\d+\.) /.test(text),
  }
}

export function sentencesIn(sources: Source[], { terms }: MatchedQuery): Sentence[] {
  const { whole, longest, chars } = WEIGHTS.sentences
  const values = new Map(terms.map(({ token, value }) => [token, value]))
  const valueOf = (tokens: string[]): number =>
    tokens.reduce((sum, token, at) => (tokens.indexOf(token) === at ? sum + values.get(token)! : sum), 0)
  const messages = sources.map((source) => {
    const text = source.entry.text.slice(0, chars)
    const spans = estimateTokens(text) <= whole ? [{ start: 0, end: text.length }] : partsOf(text, longest)
    const matches = spans.map((span) => tokenize(textOf(text, span)).filter((token) => values.has(token)))
    return {
      source,
      text,
      spans,
      matches,
      sums: matches.map(valueOf),
      group: source.exchange?.request ?? source.entry.key,
    }
  })
  const ofExchanges = new Map(
    Array.from(
      Map.groupBy(messages, ({ group }) => group),
      ([group, own]) => [group, valueOf(own.flatMap(({ matches }) => matches.flat()))],
    ),
  )
  const best = messages.reduce((most, { sums }) => Math.max(most, ...sums), 0) || 1
  const bestExchange = Math.max(...ofExchanges.values()) || 1
  return messages.flatMap(({ source, text, spans, sums, group }) => {
    const [code, shares] = [codeBlocksOf(text), sums.map((sum) => sum / best)]
    const bestOverlap = Math.max(...shares)
    const exchangeOverlap = ofExchanges.get(group)! / bestExchange
    return spans.map((span, at) => {
      const sentence = textOf(text, span)
      const place = {
        at,
        overlaps: shares,
        bestOverlap,
        exchangeOverlap,
        isCode: code.some((block) => overlaps(block, span)),
      }
      return {
        source,
        span,
        text: sentence,
        tokens: estimateTokens(sentence),
        signals: signalsOf(source, sentence, place),
      }
    })
  })
}
