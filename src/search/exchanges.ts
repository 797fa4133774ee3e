// Stage 7: from hits to the messages worth quoting. What came of a request is in the reply that closed it, which may
// share no word with the query; and the last sessions are often meant without being named.
import type { Signal } from '../model/block.ts'
import type { Exchange, Statement } from '../model/entry.ts'
import { hasQuestionMark } from '../text/cues.ts'
import { fitOf } from './coverage.ts'
import type { Need } from './gate.ts'
import type { Ranking } from './pipeline.ts'
import type { Hit } from './score.ts'
import type { History } from './sources.ts'
import { isTopical } from './terms.ts'
import { WEIGHTS } from './weights.ts'

/** A message, with how it stands to the hits. Scores are shares of the best of their kind. */
export interface Quotable {
  entry: Statement
  hit?: Hit
  /** A note has none. */
  exchange?: Placed
  ownScore: number
  sessionScore: number
  /** How many sessions have been active since its own. */
  age: number
}

interface Placed extends Exchange {
  /** That of its best hit. */
  score: number
  /** How many exchanges came after it in its session, if that is one of the last sessions and they are few. */
  fromSessionEnd?: number
  /** The same, in the run of exchanges that follows a leading hit. */
  fromRunEnd?: number
}

const sessionOf = (entry: Statement): string => entry.session ?? entry.id

/** The exchanges from this one to where its session paused or ended; none if that is far off. */
function runFrom(first: Exchange, history: History): Exchange[] {
  const run = [first]
  for (let next = history.following(first); next; next = history.following(next)) {
    if (run.length > WEIGHTS.exchanges.longestRun) return []
    run.push(next)
  }
  return run
}

/** The sessions of the hits, best first, each with its best hit. */
function sessionsOf(hits: Hit[]): { best: Hit; score: number }[] {
  return Array.from(Map.groupBy(hits, ({ entry }) => sessionOf(entry)).values(), (own) => ({
    best: own[0]!,
    score: own.reduce((sum, { why }, rank) => sum + why.score / (1 + rank), 0),
  })).sort((a, b) => b.score - a.score)
}

/** The hits that may answer a question. With the best in the period that was asked about, one outside it must add a word. */
function answersAmong({ hits, matched }: Ranking): Hit[] {
  const top = hits[0]!
  const { least, most, steepness, uninformative } = WEIGHTS.shareOfBest
  const share = least + (most - least) * fitOf(top, matched).coverage ** steepness
  const hasSignal = ({ why }: Hit, signal: Signal): boolean => why.signals.includes(signal)
  const shareFor = (hit: Hit): number =>
    hit.uninformative ? uninformative : hasSignal(hit, 'association') ? least : share
  const addsAWord = ({ why }: Hit): boolean => why.words.some((word) => !top.why.words.includes(word))
  const hasTopic = (strengths: number[]): boolean =>
    matched.terms.some((term, at) => isTopical(term) && strengths[at]! > 0)
  // Being next to a match is not enough for a new request; it must be an answer.
  const isAnswer = ({ entry, previous }: Hit): boolean =>
    entry.source === 'assistant' ||
    hits.some((other) => other.entry.key === previous && hasQuestionMark(other.entry.text))
  const isOnTopic = (hit: Hit): boolean =>
    hasSignal(hit, 'meaning') || hasTopic(hit.own) || (hasTopic(hit.reached) && isAnswer(hit))
  return hits
    .filter((hit) => isOnTopic(hit) || hasSignal(hit, 'association') || !isOnTopic(top))
    .filter((hit) => hit.why.score >= shareFor(hit) * top.why.score)
    .filter((hit) => !hasSignal(top, 'date') || hasSignal(hit, 'date') || addsAWord(hit))
}

/** The leading hits, the requests and closing replies of their exchanges, and for work how its sessions ended. */
export function quotablesOf(need: Need, ranking: Ranking, history: History): Quotable[] {
  const { widened, runs, lastSessions } = WEIGHTS.needs[need]
  const { lastExchanges } = WEIGHTS.exchanges
  const hits = need === 'fact' ? answersAmong(ranking) : ranking.hits
  const top = hits[0]?.why.score || 1
  const sessions = sessionsOf(hits)

  // By the key of each message that is offered.
  const exchanges = new Map<number, Placed | undefined>()
  function place(exchange: Exchange, score = 0): Placed {
    const placed = exchanges.get(exchange.request ?? exchange.closing!) ?? { ...exchange, score }
    for (const key of [exchange.request, exchange.closing]) if (key !== null) exchanges.set(key, placed)
    return placed
  }
  for (const { entry, why } of hits.slice(0, widened)) {
    const exchange = history.exchangeOf(entry.key)
    exchanges.set(entry.key, exchange && place(exchange, why.score / top))
  }
  for (const { best } of sessions.slice(0, runs)) {
    const first = exchanges.get(best.entry.key)
    const ending = first ? runFrom(first, history).slice(-lastExchanges).reverse() : []
    for (const [steps, exchange] of ending.entries()) place(exchange).fromRunEnd = steps
  }
  for (const session of history.sessions.slice(0, lastSessions)) {
    for (const [steps, exchange] of history.lastExchanges(session, lastExchanges).entries())
      place(exchange).fromSessionEnd = steps
  }

  const hitOf = new Map(hits.map((hit) => [hit.entry.key, hit]))
  const matching = hits.map(({ entry }) => entry).filter(({ key }) => exchanges.has(key))
  const others = history.read([...exchanges.keys()].filter((key) => !hitOf.has(key)))
  return [...matching, ...others].map((entry) => {
    const hit = hitOf.get(entry.key)
    const session = sessions.find(({ best }) => sessionOf(best.entry) === sessionOf(entry))
    const age = history.sessions.indexOf(entry.session ?? '')
    return {
      entry,
      hit,
      exchange: exchanges.get(entry.key),
      ownScore: (hit?.why.score ?? 0) / top,
      sessionScore: (session?.score ?? 0) / (sessions[0]!.score || 1),
      age: age < 0 ? history.sessions.length : age,
    }
  })
}
