// Automatic recall: parse the message, search, decide what it needs, and quote that.
import { thesaurusOf } from '../archive/synonyms.ts'
import type { Block, Budget } from '../model/block.ts'
import { RECALL_DEADLINE_MS } from '../model/config.ts'
import type { Entry, Statement } from '../model/entry.ts'
import type { SessionFields } from '../model/inputs.ts'
import { visibleTo } from '../policy/visibility.ts'
import { historyOf, searchStore } from '../retrieval/store.ts'
import { type Need, needOf } from '../search/gate.ts'
import type { Ranking } from '../search/pipeline.ts'
import { parseQuery, type Query } from '../search/query.ts'
import { relevanceTo } from '../search/relevance.ts'
import type { Hit } from '../search/score.ts'
import { rankSentences } from '../search/sentences.ts'
import type { Turn } from '../search/signals.ts'
import type { History, QueryVector } from '../search/sources.ts'
import { WEIGHTS } from '../search/weights.ts'
import { latestEntries } from '../store/entries.ts'
import { excerptOf } from '../text/excerpt.ts'
import { fingerprint } from '../text/fold.ts'
import { wholeWords } from '../text/highlights.ts'
import { isSmallTalk } from '../text/words.ts'
import { compose, type Composition, packerOf } from './compose.ts'
import { type BlockContext, isFromWork, wasRead } from './context.ts'
import { factsFor, linesOfFacts } from './fact-lines.ts'
import { hasOwnWork, lastWork, workDuring } from './handover.ts'
import { isLasting } from './importance.ts'
import { itemOf, type Line, newestFirst, quotes } from './lines.ts'
import { silent } from './pack.ts'
import { offerSentences } from './recall-lines.ts'
import { remedyForPaste } from './remedy.ts'
import type { Recall } from './results.ts'

const FOLLOW_UP_MS = 10 * 60_000
const NEAR_MISSES = 5
/** The part of recall's deadline that the question's embedding may take. */
const EMBEDDING_MS = 0.6 * RECALL_DEADLINE_MS

export interface Embedder {
  vectorOf(question: string, askedIn: Partial<SessionFields>, milliseconds: number): Promise<QueryVector | undefined>
}

/** A message of the user's. */
export interface Asked {
  message: string
  query: Query
  vector?: QueryVector
}

interface Found {
  ranking: Ranking
  history: History
  turn: Turn
}

/** An earlier asking of the same question is no answer to it. */
export const isEcho = ({ source, text }: Entry, query: Query): boolean =>
  source === 'user' && text.length <= 2 * query.fingerprint.length + 20 && fingerprint(text) === query.fingerprint

/** The user's thanks, found only for standing next to a match. */
const isBystander = ({ entry, own }: Hit): boolean =>
  entry.source === 'user' && !own.some(Boolean) && isSmallTalk(entry.text)

/** `previous` is the user's message before it. */
export const askedIn = ({ db, viewer, locale }: BlockContext, message: string, previous?: string): Asked => ({
  message,
  query: parseQuery(message, { now: viewer.now, timeZone: locale.timeZone, previous, thesaurus: thesaurusOf(db) }),
})

export function findFor(context: BlockContext, { message, query }: Asked, vector?: QueryVector): Found {
  const { db, viewer, session, inContext } = context
  const filter = { workspace: viewer.workspace, speechOnly: true }
  const { hits, matched } = searchStore(db, query, { viewer, filter, excluded: inContext, vector })
  const history = historyOf(db, viewer, session?.id, inContext)
  // The message itself may be stored already, and must not count as what the session has said.
  const latest = session ? latestEntries(db, { session: session.id, source: 'user' }, 3) : []
  const echoes = new Set(latest.filter((entry) => isEcho(entry, query)).map(({ key }) => key))
  return {
    ranking: { matched, hits: hits.filter((hit) => !isEcho(hit.entry, query) && !isBystander(hit)) },
    history,
    turn: { message, sessions: history.sessions, inContext: inContext.difference(echoes) },
  }
}

const recallBudget = ({ config, budget }: BlockContext): Budget =>
  budget ?? { tokens: config.recallTokens, chars: config.recallChars }

const compositionOf = (context: BlockContext): Composition => ({
  kind: 'recall',
  budget: recallBudget(context),
  order: newestFirst,
})

const quote = (context: BlockContext, lines: Iterable<Line>): Block => compose(context, lines, compositionOf(context))

/** The facts that the message calls for this strongly, and that the model does not have. */
function factLines(context: BlockContext, query: Query, leastScore: number): Line[] {
  const called = factsFor(context, query).filter(({ score }) => score >= leastScore)
  return linesOfFacts(context, new Set(called.map(({ fact }) => fact)))
    .take(WEIGHTS.facts.quoted)
    .filter((line) => !context.shown.quotes(line))
    .toArray()
}

/** The facts that the message calls for, and then the best sentences. */
function quoteFound(likeliest: Need, context: BlockContext, { ranking, history }: Found): Block {
  const { query } = ranking.matched
  const related = ranking.hits.map(({ entry }) => entry)
  const best = related[0]!
  const isOldOrder = likeliest === 'fact' && !query.asks && !isLasting(best) && isFromWork(context, best)
  const need = isOldOrder ? 'work' : likeliest
  // What lasts of a request that a model has read is among the facts. Its own words would be an old order.
  const isSpent = (entry: Statement): boolean =>
    likeliest === 'work' && entry.source === 'user' && wasRead(context, entry)
  const facts = factLines(context, query, WEIGHTS.facts.beside)
  const packer = packerOf(context, facts, { ...compositionOf(context), related })
  const isNews = offerSentences(context, need, rankSentences(need, ranking, history), packer, isSpent)
  return isNews ? packer.block : silent('recall', 'already-shown')
}

/** A date or a back-reference alone names no topic to search for. */
function pastWork(context: BlockContext, { intent, periods }: Query): Line[] {
  if (intent === 'topic') return []
  const lines = intent === 'period' ? periods.flatMap((period) => [...workDuring(context, period)]) : lastWork(context)
  const signal = intent === 'period' ? 'date' : 'last-work'
  return lines.map((line) => ({ ...line, why: { ...line.why, signals: [signal, ...line.why.signals] } }))
}

/** Waits for an embedding model, if there is one and the message has a topic to search for. */
export async function withVector({ viewer, session }: BlockContext, asked: Asked, embedder?: Embedder): Promise<Asked> {
  if (!embedder || asked.query.smallTalk || asked.query.intent !== 'topic') return asked
  const vector = await embedder.vectorOf(asked.message, session ?? { workspace: viewer.workspace }, EMBEDDING_MS)
  return { ...asked, vector }
}

export function recallOf(context: BlockContext, asked: Asked): { block: Block; ranking?: Ranking } {
  const { query, vector } = asked
  if (query.intent === 'last-work' && hasOwnWork(context)) return { block: silent('recall', 'already-shown') }
  const certain = pastWork(context, query)
  if (certain.length > 0) return { block: quote(context, certain) }

  const byWords = findFor(context, asked)
  const found = vector ? findFor(context, asked, vector) : byWords
  const { ranking } = found
  const { need, confidence } = needOf(byWords.ranking, found.turn, ranking.hits)
  const hasBrief = !!context.shown.brief
  if (confidence < WEIGHTS.confidence[need !== 'fact' && hasBrief ? 'besideBrief' : 'usual']) {
    const facts = factLines(context, query, WEIGHTS.facts.alone)
    if (facts.length > 0) return { block: quote(context, facts), ranking }
    const silence = query.smallTalk ? 'small-talk' : ranking.hits.length === 0 ? 'no-match' : 'weak-match'
    return { block: silent('recall', silence), ranking }
  }
  const block = quoteFound(need, context, found)
  const wordsIn = wholeWords(asked.message)
  for (const { id, why } of block.items)
    why.words = wordsIn(why.words, ranking.hits.find(({ entry }) => entry.id === id)?.entry.text ?? '')
  // Something did match, though no line of it was worth quoting.
  return { block: block.silence === 'no-match' ? silent('recall', 'weak-match') : block, ranking }
}

/** What a message is given: the remedy for an error in it, if there is one, and then recall. */
export function answerTo(context: BlockContext, asked: Asked): { blocks: Block[]; ranking?: Ranking } {
  const remedy = remedyForPaste(context, asked.message)
  const { block, ranking } = recallOf({ ...context, shown: context.shown.with(remedy) }, asked)
  return { blocks: remedy.text ? [remedy, block] : [block], ranking }
}

/** The first of those outside a session, with what it leaves out. The message is masked. A follow-up leans on what the user has just said in the workspace. */
export async function previewRecall(context: BlockContext, message: string, embedder?: Embedder): Promise<Recall> {
  const { db, viewer } = context
  const { workspace, now } = viewer
  const [previous] = visibleTo(
    db,
    viewer,
    latestEntries(db, { workspace, source: 'user', from: now - FOLLOW_UP_MS, to: now }, 1),
  )
  const asked = await withVector(context, askedIn(context, message, previous?.text), embedder)
  const { blocks, ranking } = db.read(() => answerTo(context, asked))
  const block = blocks[0]!
  const missed = ranking?.hits.filter(({ entry }) => !quotes([block], entry.id)) ?? []
  const wordsIn = wholeWords(message)
  const nearMisses = missed.slice(0, NEAR_MISSES).map((hit) => {
    const excerpting = { tokens: WEIGHTS.needs.fact.whole, worth: relevanceTo(ranking!.matched) }
    const why = { ...hit.why, words: wordsIn(hit.why.words, hit.entry.text) }
    return itemOf({ ...hit, why, excerpt: excerptOf(hit.entry.text, excerpting) })
  })
  return { ...block, nearMisses }
}
