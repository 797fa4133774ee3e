// Stage 6: whether to speak, and of what.
import { keyOf } from '../model/posting.ts'
import { fingerprint } from '../text/fold.ts'
import { clausesOf, textOf } from '../text/sentences.ts'
import { isSmallTalk } from '../text/words.ts'
import { FITTED } from './fitted.ts'
import { weigh } from './linear.ts'
import type { Ranking } from './pipeline.ts'
import type { Hit } from './score.ts'
import { JUDGED, likeness, max, SHORT_CHARS, type Turn, turnSignals } from './signals.ts'
import { isTopical } from './terms.ts'
import { WEIGHTS } from './weights.ts'

/**
 * What a message may need from the past: a `fact` that was stated, how one earlier `matter` ended, or the outcomes of
 * related `work`.
 */
const NEEDS = ['fact', 'matter', 'work'] as const
export type Need = (typeof NEEDS)[number]

/**
 * A question's log odds of needing a fact, given those by words. A passage counts only as far as it stands out: in a
 * large store, a question about a past that it lacks is close to many.
 */
function withMeaning(odds: number, hits: Hit[]): number {
  const { least, odds: perUnit, close, overCrowd, alone } = WEIGHTS.meaning
  const closenesses = hits.map(({ meaning }) => meaning?.closeness ?? 0)
  const best = max(closenesses.slice(0, JUDGED.hits))
  if (best <= close) return odds
  const leadOver = (rank: number): number => best - (closenesses.toSorted((a, b) => b - a)[rank - 1] ?? least)
  const excess = Math.min(best - close, leadOver(JUDGED.crowd) - overCrowd)
  return Math.max(odds + perUnit * Math.max(0, excess), perUnit * (leadOver(JUDGED.hits) - alone))
}

/**
 * Whether a short message has been said before in passing, as a greeting or thanks is in any language: as whole clauses
 * of a message about something else, and never with a reply that took up all of its words.
 */
function isSaidInPassing({ hits, matched }: Ranking, message: string): boolean {
  if (message.length > SHORT_CHARS || matched.terms.some(({ kind }) => kind === 'entity')) return false
  const printsOf = (text: string): string[] => clausesOf(text).map((span) => fingerprint(textOf(text, span)))
  const own = new Set(printsOf(message))
  const hasClause = ({ entry }: Hit): boolean =>
    printsOf(entry.text.slice(0, 10 * SHORT_CHARS)).some((print) => own.has(print))
  const goesOn = ({ entry: { source, text } }: Hit): boolean =>
    source === 'user' &&
    clausesOf(text).some((span) => !own.has(fingerprint(textOf(text, span))) && !isSmallTalk(textOf(text, span)))
  const covering = hits
    .slice(0, JUDGED.leaders)
    .filter((hit) => matched.terms.every((term, at) => !isTopical(term) || hit.own[at]! > 0))
  return covering.every(hasClause) && covering.some(goesOn)
}

/** Whether the best hit has the message's one identifier, which few entries have, and none of this session's. */
function hasRareIdentifier({ hits, matched: { terms } }: Ranking, { inContext }: Turn): boolean {
  const identifiers = terms.filter(({ kind, weight }) => kind === 'entity' && weight >= WEIGHTS.term.entity)
  const [term] = identifiers
  return (
    identifiers.length === 1 &&
    term!.own.frequency <= WEIGHTS.rareIdentifier &&
    hits[0]!.own[terms.indexOf(term!)]! > 0 &&
    !term!.own.postings.some((posting) => inContext.has(keyOf(posting)))
  )
}

/**
 * The likeliest need. With a confidence of a half or more, it is worth the model's attention. The fit knows no embedding
 * model, so `ranking` is by words alone, and `hits` are those with meaning.
 */
export function needOf(ranking: Ranking, turn: Turn, hits: Hit[]): { need: Need; confidence: number } {
  if (hits.length === 0) return { need: 'fact', confidence: 0 }
  const [top] = ranking.hits
  const signals = turnSignals(ranking, turn)
  // A new store has too few courtesies to know them by. The words may yet be meant: "Do we work nights?"
  const isMeant = top && signals.ownCoverage > 0.99 && likeness(turn.message, top.entry.text) < 1
  if ((ranking.matched.query.smallTalk && !isMeant) || isSaidInPassing(ranking, turn.message))
    return { need: 'fact', confidence: 0 }
  const odds = new Map(NEEDS.map((need) => [need, top ? weigh(signals, FITTED.gate[need]) : -Infinity]))
  if (signals.questionMark || ranking.matched.query.asks) odds.set('fact', withMeaning(odds.get('fact')!, hits))
  if (top && hasRareIdentifier(ranking, turn)) odds.set('fact', Math.max(odds.get('fact')!, Number.EPSILON))

  // A question is more likely after a fact. Anything else is more likely a piece of work, whose past is in outcomes.
  const [, ...ofWork] = NEEDS
  const likeliest = (needs: readonly Need[]): Need =>
    needs.reduce((leader, other) => (odds.get(other)! > odds.get(leader)! ? other : leader))
  const isWork = !signals.questionMark && ranking.matched.query.periods.length === 0 && odds.get(likeliest(ofWork))! > 0
  const need = likeliest(isWork ? ofWork : NEEDS)
  return { need, confidence: 1 / (1 + Math.exp(-odds.get(need)!)) }
}
