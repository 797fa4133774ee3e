// The lines that search hits make: the sentences that matter, and the other half of an exchange where it is needed.
import type { Statement } from '../model/entry.ts'
import { currentOf, requestOf, statementAt } from '../retrieval/later.ts'
import type { MatchedQuery } from '../search/matches.ts'
import { relevanceTo } from '../search/relevance.ts'
import type { Hit } from '../search/score.ts'
import { isTopical } from '../search/terms.ts'
import { WEIGHTS } from '../search/weights.ts'
import { exchangeAround, wasWorkedOn } from '../store/exchanges.ts'
import { estimateTokens } from '../text/estimate.ts'
import { excerptOf } from '../text/excerpt.ts'
import { isSmallTalk } from '../text/words.ts'
import type { BlockContext } from './context.ts'
import { isImportant } from './importance.ts'
import { because, type Line } from './lines.ts'

function isShort({ text }: Statement): boolean {
  const { whole } = WEIGHTS.excerptTokens
  return text.length <= 4 * whole && estimateTokens(text) <= whole
}

/** Whether a hit means little alone: a short question or request, or a short reply without the question's words. */
function needsPartner({ entry, own }: Hit, { terms }: MatchedQuery): boolean {
  if (entry.source === 'note' || !isShort(entry)) return false
  return entry.source === 'user' || terms.filter((term, at) => isTopical(term) && own[at]! > 0).length < 2
}

/** Without what came of it, such a request would look as if it still stood. */
const wasCarriedOut = ({ db }: BlockContext, { source, key }: Statement): boolean =>
  source === 'user' && wasWorkedOn(db, key)

/** The message that a reply answers, or the last reply to a user's message, if it adds anything. */
function partnerOf({ db, viewer }: BlockContext, entry: Statement): Statement | undefined {
  if (entry.source !== 'user') {
    const request = requestOf(db, viewer, entry)
    return request && !isSmallTalk(request.text) ? request : undefined
  }
  const closing = exchangeAround(db, entry.key)?.closing
  const reply = closing ? statementAt(db, viewer, closing) : undefined
  return reply && isImportant(reply) ? reply : undefined
}

export function* linesOfHits(context: BlockContext, hits: Hit[], matched: MatchedQuery): Generator<Line> {
  for (const [rank, hit] of hits.entries()) {
    const { whole, best, other } = WEIGHTS.excerptTokens
    const lineOf = (entry: Statement, signal: 'correction' | 'scene'): Line => {
      const { why = because(signal), meaning } = hits.find((found) => found.entry.key === entry.key) ?? {}
      const tokens = isShort(entry) ? whole : rank === 0 ? best : other
      return { entry, why, excerpt: excerptOf(entry.text, { tokens, worth: relevanceTo(matched, meaning?.span) }) }
    }
    const current = currentOf(context.db, context.viewer, hit.entry)
    if (current) yield lineOf(current, 'correction')
    const isWanted =
      current === hit.entry &&
      ((rank < WEIGHTS.partners && needsPartner(hit, matched)) || wasCarriedOut(context, hit.entry))
    const partner = isWanted ? partnerOf(context, hit.entry) : undefined
    if (partner) yield lineOf(partner, 'scene')
  }
}
