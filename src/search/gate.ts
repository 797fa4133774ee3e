// Stage 6: whether to speak, and of what. It goes by counts from the store and the session, in any language.
import { keyOf, lengthOf, type Posting, sourceOf } from '../model/posting.ts'
import { fingerprint } from '../text/fold.ts'
import { clausesOf, textOf } from '../text/sentences.ts'
import { isCjk } from '../text/tokenize.ts'
import { isSmallTalk } from '../text/words.ts'
import { fitOf } from './coverage.ts'
import { FITTED } from './fitted.ts'
import { weigh } from './linear.ts'
import type { MatchedTerm } from './matches.ts'
import type { Ranking } from './pipeline.ts'
import type { Hit } from './score.ts'
import { isTopical } from './terms.ts'
import { WEIGHTS } from './weights.ts'

/**
 * What a message may need from the past: a `fact` that was stated, how one earlier `matter` ended, or the outcomes of
 * related `work`.
 */
export const NEEDS = ['fact', 'matter', 'work'] as const
export type Need = (typeof NEEDS)[number]

export interface Turn {
  message: string
  /** Keys of the session's own messages. */
  inContext: Set<number>
  /** The workspace's other sessions, the most recently active first. */
  sessions: string[]
}

const JUDGED = { hits: 3, leaders: 10, crowd: 20, postings: 200 }
/** The length, in tokens, of a message that is only a word or two. */
const BRIEF = 8
const SHORT_CHARS = 40

const max = (values: Iterable<number>): number => Math.max(0, ...values)
const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / (items.length || 1)

/** The share of a short text's runs of letters that another text has. */
function likeness(short: string, other: string): number {
  if (short.length > SHORT_CHARS) return 0
  const [own, theirs] = [fingerprint(short), fingerprint(other.slice(0, 10 * SHORT_CHARS))]
  const runs = Array.from(own, (letter, at) => own.slice(at, at + (isCjk(letter) ? 2 : 4)))
  return shareOf(runs, (run) => theirs.includes(run))
}

export function turnSignals({ hits, matched }: Ranking, { message, inContext, sessions }: Turn) {
  const { terms, maxIdf, query } = matched
  const weightOf = ({ kind, value }: MatchedTerm): number => (kind === 'filler' ? 0 : value)
  const mass = terms.reduce((sum, term) => sum + weightOf(term), 0) || 1
  /** The mean over the query's terms, the rare ones counting most. */
  const mean = (of: (term: MatchedTerm, at: number) => number | boolean): number =>
    terms.reduce((sum, term, at) => (weightOf(term) > 0 ? sum + weightOf(term) * +of(term, at) : sum), 0) / mass
  const holders = (test: (posting: Posting) => boolean): number =>
    mean(({ own }) => shareOf(own.postings.slice(0, JUDGED.postings), test))

  const here = new Map<Posting, number>()
  const onlyPast = mean((term) => {
    const mine = inContext.size > 0 ? term.own.postings.filter((posting) => inContext.has(keyOf(posting))) : []
    for (const posting of mine) here.set(posting, (here.get(posting) ?? 0) + weightOf(term) / mass)
    return mine.length === 0 && [term.own, ...term.ofSynonyms].some(({ frequency }) => frequency > 0)
  })
  const ownWords = new Set(
    terms.filter((term) => isTopical(term) && term.weight > WEIGHTS.term.borrowed).map(({ word }) => word),
  ).size
  const bestHere = max(here.values())

  const [best, leaders] = [hits.slice(0, JUDGED.hits), hits.slice(0, JUDGED.leaders)]
  const fits = best.map((hit) => fitOf(hit, matched))
  const [coverage, substance] = [
    max(fits.map((fit) => fit.coverage)),
    Math.log1p(max(fits.map((fit) => fit.substance))),
  ]
  const ownCoverage = max(best.map(({ own }) => mean((_, at) => own[at]!)))
  const [novelty, questionMark] = [fits[0]?.novelty ?? 1, +/[?？]/.test(message.slice(-200))]
  const top = hits[0]?.why.score ?? 0
  const [lead = [], rival = []] = Map.groupBy(leaders, ({ entry }) => entry.session).values()
  const leadCoverage = mean((_, at) => max(lead.map(({ own }) => own[at]!)))
  const ages = best
    .map(({ entry }) => sessions.indexOf(entry.session ?? ''))
    .map((age) => (age < 0 ? WEIGHTS.exchanges.ages : age))

  return {
    bias: 1,
    // The message.
    length: Math.log1p(message.length),
    mass: Math.log1p(mass / maxIdf),
    questionMark,
    hasDate: +(query.periods.length > 0),
    // Its words in the store. Those of thanks and assent live in very short messages.
    novelty,
    unaskedNovelty: novelty * (1 - questionMark),
    rarity: mean(({ value, weight }) => value / weight / maxIdf),
    inBriefMessages: holders((posting) => lengthOf(posting) < BRIEF),
    inReplies: holders((posting) => sourceOf(posting) === 'assistant'),
    // Its words in this session, beside the past.
    opening: +(inContext.size === 0),
    // The user has said these very words before, of other work.
    saidBefore:
      inContext.size === 0
        ? 0
        : max(best.map(({ entry }) => +(entry.source === 'user') * likeness(message, entry.text))) ** 4,
    onlyPast,
    bestHere,
    hereShare: bestHere / (bestHere + ownCoverage || 1),
    // The best hits.
    // Seeming outdated lowers a hit's rank, and must not silence it along with its correction.
    score: Math.log1p(
      max(best.map(({ entry, why }) => why.score / (entry.corrections[0] ? WEIGHTS.form.superseded : 1))) / maxIdf,
    ),
    margin: top / (top + (leaders[JUDGED.leaders - 1]?.why.score ?? 0) || 1),
    coverage,
    ownCoverage,
    substance,
    pastMatch: coverage * substance * onlyPast,
    entity: max(fits.map((fit) => fit.entity)),
    missesTopic: +(ownWords > 0 && substance === 0),
    hitLength: Math.log1p(hits[0]?.tokens.size ?? 0),
    hitAge: Math.log1p(Math.min(WEIGHTS.exchanges.ages, ...ages)),
    // The session that has the best hit.
    leadHits: lead.length / JUDGED.leaders,
    leadMargin: 1 - (rival[0]?.why.score ?? 0) / (top || 1),
    leadCoverage,
    leadSubstance: Math.log1p((leadCoverage * mass) / maxIdf),
  }
}

export type TurnSignal = keyof ReturnType<typeof turnSignals>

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
  const isWork = !signals.questionMark && !signals.hasDate && odds.get(likeliest(ofWork))! > 0
  const need = likeliest(isWork ? ofWork : NEEDS)
  return { need, confidence: 1 / (1 + Math.exp(-odds.get(need)!)) }
}
