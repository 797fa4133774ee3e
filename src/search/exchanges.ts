// Stage 7: from hits to the messages worth quoting. What came of a request is in the reply that closed it, which may
// share no word with the query; and the last sessions are often meant without being named.
import type { Exchange, Statement } from '../model/entry.ts'
import type { Ranking } from './pipeline.ts'
import type { Hit } from './score.ts'
import type { History } from './sources.ts'
import { WEIGHTS } from './weights.ts'

/** A message, with how it stands to the hits. Scores are shares of the best of their kind. */
export interface Source {
  entry: Statement
  exchange?: Exchange
  hit?: Hit
  ownScore: number
  exchangeScore: number
  sessionScore: number
  /** How many sessions have been active since its own. */
  age: number
  /** How many exchanges came after it in its session, if that is one of the last sessions and they are few. */
  fromSessionEnd?: number
  /** The same, in the run of exchanges that follows a leading hit. */
  fromRunEnd?: number
}

const idOf = (exchange: Exchange): number => exchange.request ?? exchange.closing!

/** The exchanges from this one to where its session paused or ended; none if that is far off. */
function runFrom(first: Exchange, history: History): Exchange[] {
  const run = [first]
  for (let next; (next = history.following(run.at(-1)!)); run.push(next)) {
    if (run.length > WEIGHTS.exchanges.longestRun) return []
  }
  return run
}

export function sourcesOf({ hits }: Ranking, history: History): Source[] {
  const { widened, runs, lastSessions, lastExchanges } = WEIGHTS.exchanges
  const top = hits[0]?.why.score || 1
  const exchanges = new Map<
    number,
    Pick<Source, 'exchangeScore' | 'fromSessionEnd' | 'fromRunEnd'> & { exchange: Exchange }
  >()
  const meet = (exchange: Exchange, exchangeScore = 0) => {
    if (!exchanges.has(idOf(exchange))) exchanges.set(idOf(exchange), { exchange, exchangeScore })
    return exchanges.get(idOf(exchange))!
  }

  const leading = hits.slice(0, widened)
  const around = new Map(leading.map(({ entry }) => [entry.key, history.exchangeOf(entry.key)]))
  for (const { entry, why } of leading) if (around.get(entry.key)) meet(around.get(entry.key)!, why.score / top)

  const bySession = [...Map.groupBy(hits, ({ entry }) => entry.session ?? entry.id)].map(([session, own]) => ({
    session,
    best: own[0]!,
    score: own.reduce((sum, { why }, rank) => sum + why.score / (1 + rank), 0),
  }))
  bySession.sort((a, b) => b.score - a.score)
  for (const { best } of bySession.slice(0, runs)) {
    const first = around.get(best.entry.key)
    const ending = first ? runFrom(first, history).slice(-lastExchanges).reverse() : []
    ending.forEach((exchange, at) => (meet(exchange).fromRunEnd = at))
  }
  for (const session of history.sessions.slice(0, lastSessions)) {
    history.lastExchanges(session, lastExchanges).forEach((exchange, at) => (meet(exchange).fromSessionEnd = at))
  }

  const exchangeOf = new Map([...around].flatMap(([key, exchange]) => (exchange ? [[key, exchange]] : [])))
  for (const { exchange } of exchanges.values()) {
    for (const key of [exchange.request, exchange.closing]) if (key !== null) exchangeOf.set(key, exchange)
  }
  const hitOf = new Map(hits.map((hit) => [hit.entry.key, hit]))
  const unread = [...exchangeOf.keys()].filter((key) => !hitOf.has(key))
  const entries = [
    ...hits.map(({ entry }) => entry).filter((entry, rank) => rank < widened || exchangeOf.has(entry.key)),
    ...history.read(unread),
  ]
  return entries.map((entry) => {
    const [hit, exchange] = [hitOf.get(entry.key), exchangeOf.get(entry.key)]
    const ownScore = (hit?.why.score ?? 0) / top
    const session = bySession.find((other) => other.session === (entry.session ?? entry.id))
    const age = history.sessions.indexOf(entry.session ?? '')
    return {
      entry,
      hit,
      ownScore,
      exchangeScore: ownScore,
      ...(exchange && exchanges.get(idOf(exchange))),
      sessionScore: (session?.score ?? 0) / (bySession[0]?.score || 1),
      age: age < 0 ? history.sessions.length : age,
    }
  })
}
