// Which of a session's exchanges make its next batch, and whether that is due.
import { isDeepStrictEqual } from 'node:util'
import type { Statement } from '../../model/entry.ts'
import { HOUR_MS } from '../../model/time.ts'
import { wholeEntries } from '../../policy/visibility.ts'
import type { Db } from '../../store/db.ts'
import { latestEntries } from '../../store/entries.ts'
import { exchangeAround, replyBefore } from '../../store/exchanges.ts'
import { modelOfRequest, type UnreadGroup, type UnreadRequest, unreadRequests } from '../../store/extraction.ts'
import { findSession, hasSessionBegun, listCompactions } from '../../store/sessions.ts'
import { estimateTokens } from '../../text/estimate.ts'
import { bothEnds } from '../../text/fold.ts'
import { isSmallTalk } from '../../text/words.ts'
import { isPausedAt } from '../../workspaces/pauses.ts'

const BATCH_TOKENS = 6000
/** Of a longer message, the start and the end are sent. */
export const SENT_CHARS = { request: 2400, reply: 2400, lead: 800 }
const LABEL_TOKENS = 18

/** How long a session has been quiet before its work is read: unasked, when asked, and if its turn may still be running. */
export const QUIET_MS = { unasked: HOUR_MS / 4, asked: 40_000, midTurn: HOUR_MS }

export const sentCharsOf = ({ source }: Statement): number =>
  source === 'user' ? SENT_CHARS.request : SENT_CHARS.reply

export interface Exchanges {
  /** Each request, and then its closing reply. Empty if no batch is due. */
  messages: Statement[]
  /** The reply that was read last, which the first request may answer. */
  lead?: Statement
  /** Keys of the requests that need no reading, being small talk. */
  trivial: number[]
}

const isOf = (group: UnreadGroup, { isNew, model, hasConsent }: UnreadRequest): boolean =>
  isNew === group.isNew && hasConsent === group.hasConsent && isDeepStrictEqual(model, group.model)

/** At most `room` tokens of them, and fewer after a failure, but never less than one exchange. */
export function nextExchanges(db: Db, group: UnreadGroup, room: number, isAsked: boolean): Exchanges {
  const now = Date.now()
  const session = findSession(db, group.session)!
  const requests = isPausedAt(db, group) ? [] : unreadRequests(db, group.session, now)
  const first = requests.find((request) => isOf(group, request))
  if (!first) return { messages: [], trivial: [] }

  const [last] = latestEntries(db, { session: session.id }, 1)
  const quietMs = Math.abs(now - last!.time)
  const hasTurnEnded = last!.source === 'assistant' || quietMs >= QUIET_MS.midTurn
  const whole = wholeEntries(db, { audience: 'block', now })
  const read = (keys: number[]): Statement[] =>
    whole(keys).filter((entry): entry is Statement => !!entry && !isPausedAt(db, entry))
  const messages: Statement[] = []
  const trivial: number[] = []
  let left = Math.min(room, BATCH_TOKENS / 2 ** first.tries)
  for (const request of requests) {
    // A batch ends where another model takes over.
    if (!isOf(group, request) && messages.length > 0) break
    if (!isOf(group, request)) continue
    const { key } = request
    const { closing, next } = exchangeAround(db, key)!
    if (next === null && !hasTurnEnded) break
    const exchange = read(closing === null ? [key] : [key, closing])
    // A request waits while any part of it is withheld, and goes without a reply that is.
    if (exchange[0]?.key !== key) continue
    if (exchange.every(({ text }) => isSmallTalk(text))) {
      trivial.push(key)
      continue
    }
    for (const entry of exchange) left -= LABEL_TOKENS + estimateTokens(bothEnds(entry.text, sentCharsOf(entry)))
    if (left < 0 && messages.length > 0) break
    messages.push(...exchange)
  }

  const since = messages[0]?.time ?? first.time
  const isDue =
    left < 0 ||
    quietMs >= (isAsked ? QUIET_MS.asked : QUIET_MS.unasked) ||
    hasSessionBegun(db, session, since) ||
    listCompactions(db, session.id).some(({ time }) => time >= since)
  if (!isDue) return { messages: [], trivial: [] }
  return { messages, trivial, lead: messages[0] && read(leadOf(db, messages[0], group))[0] }
}

/** The key of the reply before a request, if that came from the same model. */
function leadOf(db: Db, { key }: Statement, { model }: UnreadGroup): number[] {
  const reply = replyBefore(db, key)
  const request = reply && exchangeAround(db, reply)?.request
  return request && isDeepStrictEqual(modelOfRequest(db, request), model) ? [reply] : []
}
