// Chooses recall's lines: the best sentences that fit, each message's on one line. A leading reply comes with the start
// of its request, so that it makes sense, and a request with something of its reply, so that it does not look live.
import { because } from '../model/block.ts'
import type { Statement } from '../model/entry.ts'
import { currentOf } from '../policy/visibility.ts'
import { type Quotation, quoteLike } from '../retrieval/later.ts'
import type { Quotable } from '../search/exchanges.ts'
import type { Need } from '../search/gate.ts'
import { nearnessOf } from '../search/nearness.ts'
import type { Sentence } from '../search/sentences.ts'
import { WEIGHTS } from '../search/weights.ts'
import { wasWorkedOn } from '../store/exchanges.ts'
import { quoteInline } from '../text/defuse.ts'
import { gistOf, joined } from '../text/excerpt.ts'
import { refusalIn } from './compose.ts'
import type { BlockContext } from './context.ts'
import { type Line } from './lines.ts'
import { Packer } from './pack.ts'

const startOf = ({ text }: Statement): string => gistOf(text, WEIGHTS.sentences.requestTokens)

/** With no sentences, it is the start of a request. A message that a note has replaced gives way to that. */
function lineOf(
  { db, viewer }: BlockContext,
  { entry, hit, exchange }: Quotable,
  chosen: Sentence[],
): Line | undefined {
  const current = currentOf(db, viewer, entry)
  const inOrder = chosen.toSorted((a, b) => a.start - b.start)
  const excerpt = inOrder.length > 0 ? joined(entry.text, inOrder) : startOf(entry)
  if (current !== entry) return current && { ...quoteLike(current, excerpt), why: because('correction') }
  const why = hit?.why ?? because(exchange?.score ? 'scene' : 'last-work')
  return { entry, excerpt, why, sentences: chosen.map(({ text }) => text) }
}

/** Offers ranked sentences to the packer, those of one message as one line. False if the model has been shown most of them. */
export function offerSentences(
  context: BlockContext,
  need: Need,
  ranked: Sentence[],
  packer: Packer,
  isSpent: (entry: Statement) => boolean,
): boolean {
  const { viewer, shown } = context
  const { judged, considered } = WEIGHTS.sentences
  const { floor, mostShown, withPartners } = WEIGHTS.needs[need]
  const quotationOf = ({ message: { entry }, text }: Sentence): Quotation => ({ entry, excerpt: quoteInline(text) })
  if (ranked.slice(0, judged).filter((sentence) => shown.quotes(quotationOf(sentence))).length > mostShown) return false
  const isOld = (sentence: Sentence): boolean => shown.says(quotationOf(sentence))

  const refusalOf = refusalIn(context)
  const chosen = new Map<Quotable, { line: Line; sentences: Sentence[] }>()
  /** Undefined if that line may not be given, or the block has its entry already as a correction. */
  function choiceOf(message: Quotable, sentences: Sentence[]): { line: Line; sentences: Sentence[] } | undefined {
    const line = lineOf(context, message, sentences)
    if (!line || refusalOf(line) || (!chosen.has(message) && packer.has(line))) return undefined
    return { line: { ...line, isSpent: isSpent(line.entry) }, sentences }
  }
  /** The best sentence of the other half of its exchange. */
  function partnerOf({ entry, exchange }: Quotable): Sentence | undefined {
    const key = entry.source === 'assistant' ? exchange?.request : exchange?.closing
    // Only calls count here, unlike in `isFromWork`: a long reply in a chat would crowd out other hits.
    const isOrder = (): boolean => entry.source === 'user' && (need !== 'fact' || wasWorkedOn(context.db, entry.key))
    const other = ranked.find(({ message }) => message.entry.key === key)
    const isNew = other && !chosen.has(other.message) && !shown.refs.has(other.message.entry.ref)
    return isNew && (chosen.size < withPartners || isOrder()) ? other : undefined
  }

  const scoreHere = ({ score, message }: Sentence): number => score + Math.log(nearnessOf(message.entry, viewer.here))
  const eligible = ranked.slice(0, considered).filter(({ score }) => score >= ranked[0]!.score - floor)
  for (const sentence of eligible.sort((a, b) => scoreHere(b) - scoreHere(a))) {
    const { message, text } = sentence
    if (packer.says(text) || !packer.mayFit(text)) continue
    const alone = choiceOf(message, [sentence])
    if (!alone) continue
    if (isOld(sentence)) {
      packer.take([{ ...alone.line, isSpent: true }])
      continue
    }
    const former = chosen.get(message)
    const own = (former && choiceOf(message, [...former.sentences, sentence])) ?? alone
    const partner = partnerOf(message)
    const half = partner && choiceOf(partner.message, partner.message.entry.source === 'user' ? [] : [partner])
    // An order keeps its reply, though that be the same "Done." as another's, or it would look still to be done.
    const isRepeat = half?.line.entry.source === 'user' && packer.says(half.line.excerpt)
    const other = isRepeat ? undefined : half
    if (!packer.take(other ? [own.line, other.line] : [own.line], former?.line)) continue
    chosen.set(message, own)
    if (other) chosen.set(partner!.message, other)
  }
  return chosen.size > 0 || !eligible.some(isOld)
}
