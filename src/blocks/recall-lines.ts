// Chooses recall's lines: the best sentences that fit, each message's on one line. A leading reply comes with the start
// of its request, so that it makes sense, and a request with something of its reply, so that it does not look live.
import type { Span, Statement } from '../model/entry.ts'
import { currentOf } from '../policy/visibility.ts'
import { quoteLike } from '../retrieval/later.ts'
import type { Quotable } from '../search/exchanges.ts'
import type { Need } from '../search/gate.ts'
import { nearnessOf } from '../search/nearness.ts'
import type { Sentence } from '../search/sentences.ts'
import { WEIGHTS } from '../search/weights.ts'
import { quoteInline } from '../text/defuse.ts'
import { gistOf, joined } from '../text/excerpt.ts'
import { fingerprint } from '../text/fold.ts'
import { Room } from '../text/room.ts'
import { quotableWords } from './compose.ts'
import { type BlockContext, isFromWork } from './context.ts'
import { because, type Line } from './lines.ts'
import { printed } from './pack.ts'

const startOf = ({ text }: Statement): string => gistOf(text, WEIGHTS.sentences.requestTokens)

/** With no sentences, it is the start of a request. A message that a note has replaced gives way to that. */
function lineOf({ db, viewer }: BlockContext, { entry, hit, exchange }: Quotable, sentences: Span[]): Line[] {
  const current = currentOf(db, viewer, entry)
  if (!current) return []
  const inOrder = sentences.toSorted((a, b) => a.start - b.start)
  const excerpt = inOrder.length > 0 ? joined(entry.text, inOrder) : startOf(entry)
  if (current !== entry) return [{ ...quoteLike(current, excerpt), why: because('correction') }]
  return [{ entry, excerpt, why: hit?.why ?? because(exchange?.score ? 'scene' : 'last-work') }]
}

/** Picks ranked sentences within `room`, and gives a line for each message, best first. Undefined if they were shown already. */
export function recallLines(context: BlockContext, need: Need, ranked: Sentence[], room: Room): Line[] | undefined {
  const { viewer, shown, locale } = context
  const { judged, considered } = WEIGHTS.sentences
  const { floor, mostShown, withPartners } = WEIGHTS.needs[need]
  const isOld = ({ message: { entry }, text }: Sentence): boolean => shown.quotes({ entry, excerpt: quoteInline(text) })
  if (ranked.slice(0, judged).filter(isOld).length > mostShown) return undefined

  const priced = ({ entry }: Quotable, excerpt: string): string => printed({ entry, excerpt }, locale, 'recall')
  const chosen = new Map<Quotable, Sentence[]>()
  const said = new Set<string>()
  const mayQuote = quotableWords(context)
  /** The best sentence of the other half of its exchange. */
  function partnerOf({ entry, exchange }: Quotable): Sentence | undefined {
    const key = entry.source === 'assistant' ? exchange?.request : exchange?.closing
    const isOrder = (): boolean => entry.source === 'user' && (need !== 'fact' || isFromWork(context, entry))
    const other = ranked.find(({ message }) => message.entry.key === key)
    const isNew = other && !chosen.has(other.message) && !shown.refs.has(other.message.entry.ref)
    return isNew && (chosen.size < withPartners || isOrder()) ? other : undefined
  }

  const scoreHere = ({ score, message }: Sentence): number => score + Math.log(nearnessOf(message.entry, viewer.here))
  const eligible = ranked.slice(0, considered).filter(({ score }) => score >= ranked[0]!.score - floor)
  for (const sentence of eligible.sort((a, b) => scoreHere(b) - scoreHere(a))) {
    const { message, text } = sentence
    const taken = chosen.get(message)
    const print = fingerprint(text)
    if (said.has(print) || taken?.includes(sentence) || !mayQuote({ entry: message.entry, excerpt: text })) continue
    // What was shown takes its room, or a repeated question would draw ever weaker lines.
    if (isOld(sentence)) {
      room.take(priced(message, text))
      continue
    }
    const own = taken ? ` … ${text}` : priced(message, text)
    if (!room.has(own)) continue
    const partner = partnerOf(message)
    const isRequest = partner?.message.entry.source === 'user'
    const ofPartner = partner ? priced(partner.message, isRequest ? startOf(partner.message.entry) : partner.text) : ''
    if (!room.take(own + ofPartner)) continue
    said.add(print)
    chosen.set(message, [...(taken ?? []), sentence])
    if (partner) chosen.set(partner.message, isRequest ? [] : [partner])
  }
  if (chosen.size === 0 && eligible.some(isOld)) return undefined
  return [...chosen].flatMap(([message, sentences]) => lineOf(context, message, sentences))
}
