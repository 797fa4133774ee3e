// From candidate sentences to the rules worth offering, each with its restatements and what took it back.
import type { Span } from '../model.ts'
import { overlaps } from '../text/sentences.ts'
import { type Candidate, isProhibition, isReversal } from './candidates.ts'
import { differInOneWord, likenessOf, shareIn, type Subject } from './subject.ts'

export const RULE_WEIGHTS = {
  /** Log odds: that a sentence needs to be kept at all, to lead a rule, and a rule to be offered. */
  kept: -3,
  leads: -1.5,
  offered: 0.8,
  /** Added for the panel, where a person judges and a wrong one costs a glance. */
  listed: 0.8,
  /** Of a rule that a model found. */
  byModel: 20,
  /** That a message needs to draw the reminder. */
  reminded: -0.5,
  /** For each doubling of the sessions in which it was said, up to `mostSessions`. */
  repeated: 0.7,
  mostSessions: 6,
  /** Off for each doubling, past `freshSessions`, of those since it was last said. */
  unsaid: 0.8,
  freshSessions: 10,
  /** How alike the subjects of two sentences are, if one restates the other. */
  restates: 0.7,
  /** The same, if one may take the other back. */
  reverses: 0.45,
  /** In the band, for having been said within its hours. */
  recent: 2,
  /** A later wording is quoted if its odds are within this of the best one's. */
  asGood: 1,
  mostRules: 40,
}

export interface Said extends Candidate {
  /** Its entry's. */
  key: number
  time: number
  session: string
  subject: Subject
  /** A model's wording, where the user's means little alone. */
  summary?: string
}

export type Wording = Pick<Said, 'text' | 'subject'>

export interface RankedRule<Quoted extends Said> {
  quoted: Quoted
  /** Newest first, the quoted one among them. */
  restatements: Quoted[]
  reversal?: Quoted
  score: number
}

export interface Ranking<Quoted> {
  /** The workspace's, the most recently active first. */
  sessions: string[]
  /** Added to a sentence's log odds. */
  worth?: (said: Said) => number
  isJudged: (said: Said) => boolean
  /** Undefined for a sentence that may not be shown; and the same object each time. */
  quote: (said: Said) => Quoted | undefined
}

export const restates = (one: Subject, other: Subject): boolean =>
  likenessOf(one, other) >= RULE_WEIGHTS.restates && !differInOneWord(one, other)

export const isSamePlace = (one: Span & { key: number }, other: Said): boolean =>
  one.key === other.key && overlaps(one, other)

/** Its opposite is no restatement. */
export const saysAgain = (one: Wording, other: Wording): boolean =>
  restates(one.subject, other.subject) && isProhibition(one.text) === isProhibition(other.text)

export function takesBack(later: Wording, rule: Wording): boolean {
  if (likenessOf(rule.subject, later.subject) < RULE_WEIGHTS.reverses) return false
  if (isReversal(later.text)) return true
  if (isProhibition(later.text) !== isProhibition(rule.text)) return shareIn(rule.subject, later.subject) >= 0.75
  return differInOneWord(rule.subject, later.subject)
}

const isAfter = (later: Said, earlier: Said): boolean =>
  later.key === earlier.key ? later.start >= earlier.end : later.time > earlier.time

/** Gives, for a sentence, those that share a word or its message with it, in their order. */
function neighboursAmong(said: Said[]): (one: Said) => Said[] {
  const places = new Map<string | number, number[]>()
  const keysOf = ({ key, subject }: Said): (string | number)[] => [key, ...subject.keys()]
  for (const [at, one] of said.entries()) {
    for (const key of keysOf(one)) (places.get(key) ?? places.set(key, []).get(key)!).push(at)
  }
  return (one) =>
    Array.from(Uint32Array.from(new Set(keysOf(one).flatMap((key) => places.get(key)!))).sort(), (at) => said[at]!)
}

/** The best first. `said` is newest first. */
export function rankRules<Quoted extends Said>(
  said: Said[],
  { sessions, worth = () => 0, isJudged, quote }: Ranking<Quoted>,
): RankedRule<Quoted>[] {
  const { leads, mostRules, repeated, mostSessions, unsaid, freshSessions, asGood, offered } = RULE_WEIGHTS
  const odds = new Map(said.flatMap((one) => (one.odds === null ? [] : [[one, one.odds + worth(one)]])))
  const free = new Set(odds.keys())
  const neighboursOf = neighboursAmong(said)
  const leaders = [...odds].filter(([, value]) => value >= leads).sort(([, a], [, b]) => b - a)
  const rules: RankedRule<Quoted>[] = []
  for (const [leader, best] of leaders
    .values()
    .filter(([one]) => free.has(one) && !isJudged(one) && quote(one))
    .take(mostRules)) {
    const near = neighboursOf(leader)
    const alike = near.filter((other) => free.has(other) && (isSamePlace(leader, other) || saysAgain(leader, other)))
    for (const member of alike) free.delete(member)
    const shown = alike
      .values()
      .filter((member) => !isJudged(member))
      .map(quote)
      .filter((member) => member !== undefined)
    const restatements = [...new Set([...shown.take(mostSessions * 3), quote(leader)!])]
    const quoted = restatements.find((member) => member.odds! >= leader.odds! - asGood)!
    const count = Math.min(mostSessions, new Set(restatements.map(({ session }) => session)).size)
    const age = sessions.indexOf(restatements[0]!.session)
    const staleness = Math.log2(Math.max(1, (age < 0 ? sessions.length : age) / freshSessions))
    const score = best + repeated * Math.log2(count) - unsaid * staleness
    if (score < offered) continue
    const reversals = near.values().filter((later) => isAfter(later, quoted) && takesBack(later, quoted))
    rules.push({ quoted, restatements, score, reversal: reversals.map(quote).find(Boolean) })
  }
  return rules.sort((a, b) => b.score - a.score)
}
