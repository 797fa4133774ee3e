// The lines that say what came of earlier requests. The leading replies come with the start of their requests, so that
// they make sense, and a request always with something of its reply, so that it does not look live.
import type { Origin } from '../model/entry.ts'
import type { Source } from '../search/exchanges.ts'
import { type Signals, weigh } from '../search/linear.ts'
import { distanceOf } from '../search/nearness.ts'
import type { Sentence, SentenceSignal } from '../search/sentences.ts'
import { WEIGHTS } from '../search/weights.ts'
import { estimateTokens } from '../text/estimate.ts'
import { gistOf, joined } from '../text/excerpt.ts'
import { fingerprint } from '../text/fold.ts'
import { isSmallTalk } from '../text/words.ts'
import { because, isQuotedIn, type Line } from './lines.ts'

/** Of a line's ref, date and speaker. */
const LABEL_TOKENS = 11

export interface Choice {
  weights: Partial<Signals<SentenceSignal>>
  /** For the lines, without their frame. */
  tokens: number
  /** What the model has been shown. */
  shown: string
  here?: Origin
}

const whyOf = ({ hit, exchangeScore }: Source): Line['why'] =>
  hit?.why ?? because(exchangeScore > 0 ? 'scene' : 'last-work')

/** Part of a request that has had its answer. Of all that is quoted, these are the likeliest to have been reversed. */
const isSpent = ({ source: { entry, exchange } }: Sentence): boolean => entry.source === 'user' && !!exchange?.closing

/** Best first. Undefined when most of the best sentences have been shown, and so the matter is not new. */
export function linesOfSentences(sentences: Sentence[], { weights, tokens, shown, here }: Choice): Line[] | undefined {
  const { judged, mostShown, considered, requestTokens, floor, spent, shortest, withRequests } = WEIGHTS.sentences
  const scored = sentences
    .filter(({ source: { entry }, tokens: own }) => own >= shortest && !isSmallTalk(entry.text))
    .map((sentence) => ({ ...sentence, score: weigh(sentence.signals, weights) - (isSpent(sentence) ? spent : 0) }))
    .sort((a, b) => b.score - a.score)
  const isOld = ({ source: { entry }, text }: Sentence): boolean =>
    isQuotedIn({ entry, excerpt: text.replace(/\s+/g, ' ') }, shown)
  if (scored.slice(0, judged).filter(isOld).length > mostShown) return undefined

  const byKey = Map.groupBy(scored, ({ source }) => source.entry.key)
  const chosen = new Map<Source, Sentence[]>()
  const said = new Set<string>()
  const requestLine = ({ entry }: Source): string => gistOf(entry.text, requestTokens)
  let left = tokens
  const nearness = ({ score, source }: (typeof scored)[0]): number =>
    score + Math.log(WEIGHTS.elsewhere) * distanceOf(source.entry, here)
  const eligible = scored.slice(0, considered).filter(({ score }) => score >= scored[0]!.score - floor)
  for (const sentence of eligible.sort((a, b) => nearness(b) - nearness(a))) {
    const { source, text } = sentence
    if (said.has(fingerprint(text)) || isOld(sentence) || chosen.get(source)?.includes(sentence)) continue
    const { request, closing } = source.exchange ?? {}
    const isReply = source.entry.source === 'assistant'
    const [other] = byKey.get((isReply ? request : closing) ?? -1) ?? []
    const isWanted = other && (!isReply || chosen.size < withRequests)
    const partner = isWanted && !chosen.has(other.source) && !shown.includes(other.source.entry.ref) ? other : undefined
    const partnerCost = partner
      ? LABEL_TOKENS + (isReply ? estimateTokens(requestLine(partner.source)) : partner.tokens)
      : 0
    const cost = sentence.tokens + 1 + (chosen.has(source) ? 0 : LABEL_TOKENS) + partnerCost
    if (cost > left) continue
    left -= cost
    said.add(fingerprint(text))
    chosen.set(source, [...(chosen.get(source) ?? []), sentence])
    if (partner) chosen.set(partner.source, isReply ? [] : [partner])
  }

  return Array.from(chosen, ([source, own]) => {
    const spans = own.map(({ span }) => span).sort((a, b) => a.start - b.start)
    const excerpt = spans.length > 0 ? joined(source.entry.text, spans) : requestLine(source)
    return { entry: source.entry, excerpt, why: whyOf(source) }
  })
}
