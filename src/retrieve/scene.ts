import { asks } from '../text/cues.ts'
import { estimateTokens } from '../text/estimate.ts'
import { fold } from '../text/fold.ts'
import type { Hit } from './score.ts'
import type { Evidence } from './shortlist.ts'
import { isTopical } from './terms.ts'
import { WEIGHTS } from './weights.ts'

/** Whether a hit means little alone: a short question or request, or a short reply that lacks the question's words. */
export function needsScene({ entry, own }: Hit, { terms }: Evidence): boolean {
  if (entry.source === 'note' || entry.text.length > 400 || estimateTokens(entry.text) > WEIGHTS.excerptTokens.whole)
    return false
  if (entry.source === 'user') return true
  return asks(fold(entry.text)) || terms.filter((term, at) => isTopical(term) && own[at]! > 0).length < 2
}
