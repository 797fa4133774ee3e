// Stage 5: hits lend weight to those that belong with them, by rare words in common or by their day.
import { DAY_MS } from '../model/time.ts'
import type { MatchedQuery } from './matches.ts'
import { byScore, type Hit } from './score.ts'
import type { SearchIndex } from './sources.ts'
import { WEIGHTS } from './weights.ts'

/** Tokens outside the question that a leading hit shares with a few others, and which may be rare in the store too. */
function linkingTokens(hits: Hit[], { sought }: MatchedQuery): string[] {
  const { leaders, rare, tokens } = WEIGHTS.association
  const own = new Set(hits.slice(0, leaders).flatMap((hit) => [...hit.tokens]))
  return [...own]
    .filter((token) => token.length > 1 && !sought.has(token))
    .map((token) => ({ token, holders: hits.reduce((count, hit) => count + +hit.tokens.has(token), 0) }))
    .filter(({ holders }) => holders > 1 && holders <= rare)
    .sort((a, b) => a.holders - b.holders)
    .slice(0, tokens)
    .map(({ token }) => token)
}

/** "My phone is a Mate60" leads to "the Mate60's battery is great". Gives them best first. */
export function rerank(scored: Hit[], matched: MatchedQuery, index: SearchIndex): Hit[] {
  const hits = scored.toSorted(byScore)
  const { rare } = WEIGHTS.association
  const links = linkingTokens(hits, matched).filter((token) => index.matches([token], rare + 1).postings.length <= rare)
  const pull = ({ why }: Hit): number => (why.score / hits[0]!.why.score) ** 2 || 0
  const supported = hits.map((hit) => {
    const others = hits.slice(0, WEIGHTS.sameDay.leaders).filter((other) => other !== hit)
    const mine = links.filter((token) => hit.tokens.has(token))
    const association = others
      .slice(0, WEIGHTS.association.leaders)
      .reduce((sum, other) => sum + pull(other) * mine.filter((token) => other.tokens.has(token)).length, 0)
    const sameDay = others.reduce(
      (sum, other) => sum + pull(other) * Math.exp(-Math.abs(other.entry.time - hit.entry.time) / DAY_MS),
      0,
    )
    const boost = (1 + association) ** WEIGHTS.association.power * (1 + sameDay) ** WEIGHTS.sameDay.power
    const signals =
      association >= WEIGHTS.association.firm ? [...hit.why.signals, 'association' as const] : hit.why.signals
    return { ...hit, why: { ...hit.why, signals, score: hit.why.score * boost } }
  })
  return supported.sort(byScore)
}
