// What the gate weighs: counts from the store and the session, so that it works in any language.
import { isSuperseded } from '../model/entry.ts'
import { keyOf, lengthOf, type Posting, sourceOf } from '../model/posting.ts'
import { hasQuestionMark } from '../text/cues.ts'
import { fingerprint } from '../text/fold.ts'
import { isCjk } from '../text/tokenize.ts'
import { fitOf, isUnseen } from './coverage.ts'
import type { MatchedTerm } from './matches.ts'
import type { Ranking } from './pipeline.ts'
import type { Hit } from './score.ts'
import { WEIGHTS } from './weights.ts'

export interface Turn {
  message: string
  /** Keys of the session's own messages. */
  inContext: Set<number>
  /** The workspace's other sessions, the most recently active first. */
  sessions: string[]
}

/** How many of the best hits, and of a term's newest matches, are looked at. */
export const JUDGED = { hits: 3, leaders: 10, crowd: 20, postings: 200 }

/** The length of a message that is only a word or two. */
const BRIEF_TOKENS = 8
export const SHORT_CHARS = 40

export const max = (values: Iterable<number>): number => Math.max(0, ...values)

const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / (items.length || 1)

/** The share of a short text's runs of letters that another text has. */
export function likeness(short: string, other: string): number {
  if (short.length > SHORT_CHARS) return 0
  const own = fingerprint(short)
  const theirs = fingerprint(other.slice(0, 10 * SHORT_CHARS))
  const runs = Array.from(own, (letter, at) => own.slice(at, at + (isCjk(letter) ? 2 : 4)))
  return shareOf(runs, (run) => theirs.includes(run))
}

/** Fillers count for nothing, and rare terms for most. */
const weightOf = ({ kind, value }: MatchedTerm): number => (kind === 'filler' ? 0 : value)

const massOf = (terms: MatchedTerm[]): number => terms.reduce((sum, term) => sum + weightOf(term), 0) || 1

/** Of something from 0 to 1 that each term has. */
function meanOver(terms: MatchedTerm[], valueOf: (term: MatchedTerm, at: number) => number): number {
  const sum = terms.reduce(
    (total, term, at) => (weightOf(term) > 0 ? total + weightOf(term) * valueOf(term, at) : total),
    0,
  )
  return sum / massOf(terms)
}

/** The share of the query that only other sessions have, and the largest share that one message of this session has. */
function sharesBySession(terms: MatchedTerm[], inContext: Set<number>): { onlyPast: number; bestHere: number } {
  const here = new Map<Posting, number>()
  const onlyPast = meanOver(terms, (term) => {
    const own = inContext.size > 0 ? term.own.postings.filter((posting) => inContext.has(keyOf(posting))) : []
    for (const posting of own) here.set(posting, (here.get(posting) ?? 0) + weightOf(term))
    return +(own.length === 0 && !isUnseen(term))
  })
  return { onlyPast, bestHere: max(here.values()) / massOf(terms) }
}

/** Seeming outdated lowers a hit's rank, and must not silence it along with its correction. */
const fullScoreOf = ({ entry, why }: Hit): number => why.score / (isSuperseded(entry) ? WEIGHTS.form.superseded : 1)

export function turnSignals({ hits, matched }: Ranking, { message, inContext, sessions }: Turn) {
  const { terms, maxIdf } = matched
  const { ages } = WEIGHTS.exchanges
  const best = hits.slice(0, JUDGED.hits)
  const leaders = hits.slice(0, JUDGED.leaders)
  const top = hits[0]?.why.score ?? 0
  const fits = best.map((hit) => fitOf(hit, matched))
  const [lead = [], rival = []] = Map.groupBy(leaders, ({ entry }) => entry.session).values()
  const { onlyPast, bestHere } = sharesBySession(terms, inContext)
  const questionMark = +hasQuestionMark(message)
  const rareWords = massOf(terms) / maxIdf
  const ownCoverage = max(best.map(({ own }) => meanOver(terms, (_, at) => own[at]!)))
  const likenesses = best.map(({ entry }) => (entry.source === 'user' ? likeness(message, entry.text) : 0))
  const hitAges = best.map(({ entry }) => sessions.indexOf(entry.session ?? '')).filter((age) => age >= 0)
  const substance = Math.log1p(max(fits.map((fit) => fit.substance)))
  const shareOfHolders = (test: (posting: Posting) => boolean): number =>
    meanOver(terms, ({ own }) => shareOf(own.postings.slice(0, JUDGED.postings), test))

  return {
    bias: 1,
    // The message.
    length: Math.log1p(message.length),
    mass: Math.log1p(rareWords),
    questionMark,
    /** The share of a statement or order that the store has never seen. */
    unaskedNovelty: (fits[0]?.novelty ?? 1) * (1 - questionMark),

    // Its words in the store. Those of thanks and assent live in very short messages.
    rarity: meanOver(terms, ({ value, weight }) => value / weight / maxIdf),
    inBriefMessages: shareOfHolders((posting) => lengthOf(posting) < BRIEF_TOKENS),
    inReplies: shareOfHolders((posting) => sourceOf(posting) === 'assistant'),

    // Its words in this session, beside the past.
    opening: +(inContext.size === 0),
    /** In mid-session, the user has said these very words before, of other work. */
    saidBefore: inContext.size === 0 ? 0 : max(likenesses) ** 4,
    onlyPast,
    bestHere,
    hereShare: bestHere / (bestHere + ownCoverage || 1),

    // The best hits.
    score: Math.log1p(max(best.map(fullScoreOf)) / maxIdf),
    /** The best hit's lead over the tenth. */
    margin: top / (top + (leaders[JUDGED.leaders - 1]?.why.score ?? 0) || 1),
    ownCoverage,
    substance,
    /** They have much of the message, and this session does not. */
    pastMatch: max(fits.map((fit) => fit.coverage)) * substance * onlyPast,
    entity: max(fits.map((fit) => fit.entity)),
    hitLength: Math.log1p(hits[0]?.tokens.size ?? 0),
    /** In sessions. */
    hitAge: Math.log1p(Math.min(ages, ...hitAges)),

    // The session that has the best hit.
    leadHits: lead.length / JUDGED.leaders,
    leadMargin: 1 - (rival[0]?.why.score ?? 0) / (top || 1),
    leadSubstance: Math.log1p(rareWords * meanOver(terms, (_, at) => max(lead.map(({ own }) => own[at]!)))),
  }
}

export type TurnSignal = keyof ReturnType<typeof turnSignals>
