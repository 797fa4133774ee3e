// Erases passages of a stored entry, or masks secrets in it. Whatever else points into its text stays on its words.
import { derive, underive } from '../indexing/derive.ts'
import { type Entry, type Span, withExtras } from '../model/entry.ts'
import { type Fact, wordsOfFact } from '../model/fact.ts'
import { deleteReach, reachIn, saveReach } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { eraseTitles, eraseTitlesOf } from '../store/erase.ts'
import { factsRestingOn } from '../store/facts.ts'
import { gapsIn, rewriteText, setGaps } from '../store/rewrite.ts'
import { findSession } from '../store/sessions.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import { isIndexed } from '../store/word-index.ts'
import { applyCuts, type Cut, mergedCuts, movedReach, movedSpan } from '../text/gaps.ts'
import { GAP } from '../text/markers.ts'
import { merged, spanOfQuote, textOf } from '../text/sentences.ts'
import { areWhole } from '../text/spans.ts'
import { spansInOriginal, withoutControlCodes } from '../text/terminal.ts'
import { tokenize } from '../text/tokenize.ts'
import { losesPhrase } from './phrases.ts'
import { takeOut } from './take-out.ts'

/** Moves lists, dismissals and gaps, which are offsets into `text`, past cuts of `verbatim`. */
function movePlaces(db: Db, { key, ref, text, verbatim }: Entry, cuts: Cut[], isDeliberate: boolean): void {
  const shown = (end: number): number => withoutControlCodes(verbatim.slice(0, end)).length
  const { changes } = applyCuts(
    text,
    cuts.map((cut) => ({ ...cut, start: shown(cut.start), end: shown(cut.end) })),
  )
  const move = (span: Span): Span => movedSpan(span, changes)
  const listed = reachIn(db, [key]).get(key) ?? []
  deleteReach(db, key)
  for (const reach of listed.flatMap((one) => movedReach(one, changes) ?? [])) saveReach(db, reach)
  for (const [id, place] of settingsOf<Span & { ref: string }>(db, 'dismissal'))
    if (place.ref === ref) setSetting(db, 'dismissal', id, { ...place, ...move(place) })
  const gaps = (gapsIn(db, [key]).get(key) ?? []).map(move)
  setGaps(db, key, merged([...gaps, ...(isDeliberate ? changes.map(({ to }) => to) : [])]))
}

/** An entry's text before and after a cut. */
interface Loss {
  old: string
  rest: string
  taken: string[]
  /** Those that only the cuts had. */
  tokens: Set<string>
  isErasure: boolean
}

const hasLostWord = (words: string, { tokens }: Loss): boolean => tokenize(words).some((token) => tokens.has(token))

/** Whether a fact may have drawn on what is cut. A hand-over or a fact may have a passage in other words, unlike a secret. */
function drawsOn({ fields }: Fact, loss: Loss): boolean {
  const quotes = [fields.quote, ...(fields.also ?? []).map(({ quote }) => quote)].filter(Boolean)
  const words = [wordsOfFact(fields), ...quotes].join('\n')
  if (loss.taken.some((part) => words.includes(part))) return true
  if (!loss.isErasure) return false
  const isCut = (quote: string): boolean => !!spanOfQuote(loss.old, quote) && !spanOfQuote(loss.rest, quote)
  return fields.kind === 'handover' || quotes.some(isCut) || hasLostWord(words, loss)
}

function lossOf(entry: Entry, cuts: Cut[]): Loss {
  const old = entry.text
  const rest = withoutControlCodes(applyCuts(entry.verbatim, cuts).text)
  return {
    old,
    rest,
    taken: cuts.map((cut) => textOf(entry.verbatim, cut)),
    isErasure: cuts.some(({ marker }) => marker === GAP),
    tokens: new Set(tokenize(old)).difference(new Set(tokenize(rest))),
  }
}

/** The cuts of `verbatim` that erase these spans of an entry's text. */
export const erasing = ({ verbatim }: Entry, spans: Span[]): Cut[] =>
  spansInOriginal(
    verbatim,
    spans.map(({ start, end }) => ({ start, end, marker: GAP })),
  )

const leftAfter = ({ note }: Entry, loss: Loss): Pick<Entry, 'text' | 'note'> => ({
  text: loss.rest,
  note: note && withExtras(note, (extra) => (hasLostWord(extra, loss) ? null : extra)),
})

const lossOfSpans = (entry: Entry, spans: Span[]): Loss => lossOf(entry, mergedCuts(erasing(entry, spans)))

/** What would be left of an entry without these spans. */
export const remainderOf = (entry: Entry, spans: Span[]): Pick<Entry, 'text' | 'note'> =>
  leftAfter(entry, lossOfSpans(entry, spans))

/** The facts that would go with these spans of an entry. It goes whole if there are none, or if they leave no word. */
export function factsErasedWith(db: Db, entry: Entry, spans: Span[]): Fact[] {
  const facts = factsRestingOn(db, [entry.key])
  if (facts.length === 0 || spans.length === 0 || areWhole(entry.text, spans)) return facts
  const loss = lossOfSpans(entry, spans)
  return facts.filter((fact) => drawsOn(fact, loss))
}

/** Applies cuts of `verbatim` inside a transaction, and counts them. A person's are recorded as gaps, which imports repeat. */
export function cutOut(db: Db, entry: Entry, given: Cut[], by: 'person' | 'scan'): number {
  const cuts = mergedCuts(given)
  if (cuts.length === 0) return 0
  const { key, session } = entry
  const { text: verbatim } = applyCuts(entry.verbatim, cuts)
  movePlaces(db, entry, cuts, by === 'person')
  if (verbatim === entry.verbatim) return 0

  const loss = lossOf(entry, cuts)
  const { taken, isErasure } = loss
  const left = leftAfter(entry, loss)
  const facts = factsRestingOn(db, [key]).filter((fact) => drawsOn(fact, loss))
  const isDerived = isIndexed(db, entry)
  takeOut(db, { entries: [entry], facts, takesPhrase: (phrase) => losesPhrase(entry, phrase, left) }, () => {
    if (isDerived) underive(db, entry)
    rewriteText(db, entry, { ...left, text: verbatim })
    if (isDerived) derive(db, { ...entry, ...left, verbatim })
  })
  // A title may have been cut in the middle of a secret.
  const title = session === null ? null : findSession(db, session)?.title
  if (isErasure) eraseTitlesOf(db, [entry])
  else if (taken.some((secret) => title?.includes(secret.slice(0, 6)))) eraseTitles(db, [session!])
  return cuts.length
}
