// Automatic recall: parse the message, search, decide what it needs, and quote that.
import { thesaurusOf } from '../archive/synonyms.ts'
import type { Block, Budget } from '../model/block.ts'
import { RECALL_DEADLINE_MS } from '../model/config.ts'
import type { Entry, Statement } from '../model/entry.ts'
import type { SessionFields } from '../model/inputs.ts'
import { visibleTo } from '../policy/visibility.ts'
import { historyOf, searchStore } from '../retrieval/store.ts'
import { nearBest } from '../search/cutoff.ts'
import { sourcesOf } from '../search/exchanges.ts'
import { FITTED } from '../search/fitted.ts'
import { type Need, needOf, type Turn } from '../search/gate.ts'
import { nearestFirst } from '../search/nearness.ts'
import type { Ranking } from '../search/pipeline.ts'
import { parseQuery, type Query } from '../search/query.ts'
import { relevanceTo } from '../search/relevance.ts'
import type { Hit } from '../search/score.ts'
import { sentencesIn } from '../search/sentences.ts'
import type { History, QueryVector } from '../search/sources.ts'
import { WEIGHTS } from '../search/weights.ts'
import { latestEntries } from '../store/entries.ts'
import { estimateTokens } from '../text/estimate.ts'
import { excerptOf } from '../text/excerpt.ts'
import { fingerprint } from '../text/fold.ts'
import { wholeWords } from '../text/highlights.ts'
import { isSmallTalk } from '../text/words.ts'
import { frame, idsOfBlocks, quoteLine } from '../wording/frame.ts'
import { compose } from './compose.ts'
import { type BlockContext, isFromWork, wasRead } from './context.ts'
import { linesOfSentences } from './exchange-lines.ts'
import { factsFor, linesOfFacts } from './fact-lines.ts'
import { hasOwnWork, lastWork, workDuring } from './handover.ts'
import { linesOfHits } from './hit-lines.ts'
import { isLasting } from './importance.ts'
import { isQuotedIn, itemOf, type Line, newestFirst } from './lines.ts'
import { silent } from './pack.ts'
import { remedyForPaste } from './remedy.ts'
import type { Recall } from './results.ts'

const FOLLOW_UP_MS = 10 * 60_000
const NEAR_MISSES = 5
/** The part of recall's deadline that the question's embedding may take. */
const EMBEDDING_MS = 0.6 * RECALL_DEADLINE_MS

export interface Embedder {
  vectorOf(question: string, askedIn: Partial<SessionFields>, milliseconds: number): Promise<QueryVector | undefined>
}

interface Asked {
  message: string
  /** The user's message before it. */
  previous?: string
  /** If it has been parsed already. */
  query?: Query
}

interface Found {
  ranking: Ranking
  history: History
  turn: Turn
}

/** An earlier asking of the same question is no answer to it. */
export const isEcho = ({ source, text }: Entry, query: Pick<Query, 'fingerprint'>): boolean =>
  source === 'user' && text.length <= 2 * query.fingerprint.length + 20 && fingerprint(text) === query.fingerprint

/** The user's thanks, found only for standing next to a match. */
const isBystander = ({ entry, own }: Hit): boolean =>
  entry.source === 'user' && !own.some(Boolean) && isSmallTalk(entry.text)

export const queryOf = ({ db, viewer, locale }: BlockContext, { message, previous }: Asked): Query =>
  parseQuery(message, { now: viewer.now, timeZone: locale.timeZone, previous, thesaurus: thesaurusOf(db) })

/** The message as a query, and a way to search for it. */
export function searchFor(
  context: BlockContext,
  asked: Asked,
): { query: Query; search: (vector?: QueryVector) => Found } {
  const { db, viewer, session, inContext } = context
  const { workspace } = viewer
  const { message, query = queryOf(context, asked) } = asked
  function search(vector?: QueryVector): Found {
    const { hits, matched } = searchStore(db, query, {
      viewer,
      filter: { workspace, speechOnly: true },
      excluded: inContext,
      vector,
    })
    const history = historyOf(db, viewer, session?.id, inContext)
    // The message itself may be stored already, and must not count as what the session has said.
    const echoes = session
      ? latestEntries(db, { session: session.id, source: 'user' }, 3).filter((entry) => isEcho(entry, query))
      : []
    return {
      ranking: { matched, hits: hits.filter((hit) => !isEcho(hit.entry, query) && !isBystander(hit)) },
      history,
      turn: {
        message,
        sessions: history.sessions,
        inContext: inContext.difference(new Set(echoes.map(({ key }) => key))),
      },
    }
  }
  return { query, search }
}

export const recallBudget = ({ config, budget }: BlockContext): Budget =>
  budget ?? { tokens: config.recallTokens, chars: config.recallChars }

const quote = (context: BlockContext, lines: Iterable<Line>, related?: Statement[]): Block =>
  compose(context, lines, { kind: 'recall', budget: recallBudget(context), order: newestFirst, related })

/** The facts that the message calls for this strongly, and that the model does not have. */
function factLines(context: BlockContext, query: Query, leastScore: number): Line[] {
  const called = factsFor(context, query).filter(({ score }) => score >= leastScore)
  return linesOfFacts(context, new Set(called.map(({ fact }) => fact)))
    .take(WEIGHTS.facts.quoted)
    .filter((line) => !isQuotedIn(line, context.shown))
    .toArray()
}

/** Undefined if the model has been shown most of them. */
function linesFor(need: Need, context: BlockContext, { ranking, history }: Found): Iterable<Line> | undefined {
  const { hits, matched } = ranking
  const { here } = context.viewer
  const best = hits[0]!.entry
  const facts = factLines(context, matched.query, WEIGHTS.facts.beside)
  if (need === 'fact' && (matched.query.asks || isLasting(best) || !isFromWork(context, best)))
    return [facts, linesOfHits(context, nearestFirst(nearBest(hits, matched), here), matched)]
      .values()
      .flatMap((lines) => lines)
  const { tokens, chars = Infinity } = recallBudget(context)
  const taken = frame(
    'recall',
    context.locale.language,
    facts.map((line) => quoteLine(line, context.locale)),
  )
  const outcomes = linesOfSentences(sentencesIn(sourcesOf(ranking, history), matched), {
    weights: FITTED.sentences[need === 'matter' ? need : 'work'],
    tokens: Math.min(tokens, chars / 4) - estimateTokens(taken),
    shown: context.shown,
    here,
  })
  // What lasts of a request that a model has read is among the facts. Its own words would be an old order.
  const isSpent = ({ entry }: Line): boolean => need === 'work' && entry.source === 'user' && wasRead(context, entry)
  return outcomes && [...facts, ...outcomes.filter((line) => !isSpent(line))]
}

/** A date or a back-reference alone names no topic to search for. */
function pastWork(context: BlockContext, { intent, periods }: Query): Line[] {
  if (intent === 'topic') return []
  const lines = intent === 'period' ? periods.flatMap((period) => [...workDuring(context, period)]) : lastWork(context)
  const signal = intent === 'period' ? 'date' : 'last-work'
  return lines.map((line) => ({ ...line, why: { ...line.why, signals: [signal, ...line.why.signals] } }))
}

export async function recallOf(
  context: BlockContext,
  asked: Asked,
  embedder?: Embedder,
): Promise<{ block: Block; confidence: number; ranking?: Ranking }> {
  const { viewer, session } = context
  const { query, search } = searchFor(context, asked)
  if (query.intent === 'last-work' && hasOwnWork(context))
    return { block: silent('recall', 'already-shown'), confidence: 0 }
  const certain = pastWork(context, query)
  if (certain.length > 0) return { block: quote(context, certain), confidence: 1 }

  const vector = query.smallTalk
    ? undefined
    : await embedder?.vectorOf(asked.message, session ?? { workspace: viewer.workspace }, EMBEDDING_MS)
  const byWords = search()
  const found = vector ? search(vector) : byWords
  const { ranking } = found
  const { need, confidence } = needOf(byWords.ranking, found.turn, ranking.hits)
  const hasBrief = idsOfBlocks(context.shown, 'brief').length > 0
  if (confidence < WEIGHTS.confidence[need !== 'fact' && hasBrief ? 'besideBrief' : 'usual']) {
    const facts = factLines(context, query, WEIGHTS.facts.alone)
    if (facts.length > 0) return { block: quote(context, facts), confidence, ranking }
    const silence = query.smallTalk ? 'small-talk' : ranking.hits.length === 0 ? 'no-match' : 'weak-match'
    return { block: silent('recall', silence), confidence, ranking }
  }
  const lines = linesFor(need, context, found)
  const related = ranking.hits.map(({ entry }) => entry)
  const block = lines ? quote(context, lines, related) : silent('recall', 'already-shown')
  const wordsIn = wholeWords(asked.message)
  for (const { id, why } of block.items)
    why.words = wordsIn(
      why.words,
      related.find((entry) => entry.id === id)?.text.slice(0, WEIGHTS.shortlist.chars) ?? '',
    )
  // Something did match, though no line of it was worth quoting.
  return { block: block.silence === 'no-match' ? silent('recall', 'weak-match') : block, confidence, ranking }
}

/** Recall outside a session, with its near misses. A follow-up leans on what the user has just said in the workspace. */
export async function previewRecall(context: BlockContext, message: string, embedder?: Embedder): Promise<Recall> {
  const { db, viewer } = context
  const { workspace, now } = viewer
  const remedy = remedyForPaste(context, message)
  if (remedy.text) return { ...remedy, confidence: 1, nearMisses: [] }
  const [previous] = visibleTo(
    db,
    viewer,
    latestEntries(db, { workspace, source: 'user', from: now - FOLLOW_UP_MS, to: now }, 1),
  )
  const { block, confidence, ranking } = await recallOf(context, { message, previous: previous?.text }, embedder)
  const missed = ranking?.hits.filter(({ entry }) => !block.items.some(({ id }) => id === entry.id)) ?? []
  const nearMisses = missed.slice(0, NEAR_MISSES).map((hit) => {
    const excerpting = { tokens: WEIGHTS.excerptTokens.other, worth: relevanceTo(ranking!.matched) }
    return itemOf({ ...hit, excerpt: excerptOf(hit.entry.text, excerpting) })
  })
  return { ...block, confidence, nearMisses }
}
