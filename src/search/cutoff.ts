// Stage 7, for a fact: which of the ranked hits stand near enough to the best to be quoted with it.
import { fitOf } from './coverage.ts'
import type { MatchedQuery } from './matches.ts'
import type { Hit } from './score.ts'
import { isTopical } from './terms.ts'
import { WEIGHTS } from './weights.ts'

/**
 * When the best is in the period that was asked about, one from outside it must have a word that the best lacks:
 * otherwise it is the same kind of work on the wrong day.
 */
export function nearBest(hits: Hit[], matched: MatchedQuery): Hit[] {
  const [top] = hits
  if (!top) return []
  const { least, most, steepness, uninformative } = WEIGHTS.shareOfBest
  const share = least + (most - least) * fitOf(top, matched).coverage ** steepness
  const belongsWithBest = ({ why }: Hit): boolean => why.signals.includes('association')
  const shareFor = (hit: Hit): number => (hit.uninformative ? uninformative : belongsWithBest(hit) ? least : share)
  const isDated = ({ why }: Hit): boolean => why.signals.includes('date')
  const addsAWord = ({ why }: Hit): boolean => why.words.some((word) => !top.why.words.includes(word))
  const hasTopic = (strengths: number[]): boolean =>
    matched.terms.some((term, at) => isTopical(term) && strengths[at]! > 0)
  // Being next to a match is not enough for a new request; it must be an answer.
  const isAnswer = ({ entry }: Hit): boolean =>
    entry.source === 'assistant' ||
    hits.some((other) => other.entry.key === entry.key - 1 && /[?？]/.test(other.entry.text.slice(-200)))
  const isOnTopic = (hit: Hit): boolean =>
    hit.why.signals.includes('meaning') || hasTopic(hit.own) || (hasTopic(hit.reached) && isAnswer(hit))
  return hits
    .filter((hit) => isOnTopic(hit) || belongsWithBest(hit) || !isOnTopic(top))
    .filter((hit) => hit.why.score >= shareFor(hit) * top.why.score)
    .filter((hit) => !isDated(top) || isDated(hit) || addsAWord(hit))
}
