// Automatic recall: parse the message, search, decide whether to speak, and quote.
import { thesaurusOf } from '../archive/synonyms.ts'
import { RECALL_DEADLINE_MS } from '../config.ts'
import type { SessionFields } from '../inputs.ts'
import type { Block, Statement } from '../model.ts'
import { visibleTo } from '../policy/visibility.ts'
import { confidenceOf } from '../search/confidence.ts'
import { nearBest } from '../search/cutoff.ts'
import type { Ranking } from '../search/pipeline.ts'
import { parseQuery, type Query } from '../search/query.ts'
import { relevanceTo } from '../search/relevance.ts'
import type { Hit } from '../search/score.ts'
import type { QueryVector } from '../search/sources.ts'
import { searchStore } from '../search/store.ts'
import { WEIGHTS } from '../search/weights.ts'
import { latestEntries } from '../store/entries.ts'
import { excerptOf } from '../text/excerpt.ts'
import { fingerprint } from '../text/fold.ts'
import type { Recall } from '../views.ts'
import { compose } from './compose.ts'
import type { BlockContext } from './context.ts'
import { linesOfHits } from './hit-lines.ts'
import { itemOf, type Line, newestFirst } from './lines.ts'
import { silent } from './pack.ts'
import { lastWork, periodWork } from './past-work.ts'

const FOLLOW_UP_MS = 10 * 60_000
const NEAR_MISSES = 5
/** The part of recall's deadline that the question's embedding may take. */
const EMBEDDING_MS = 0.6 * RECALL_DEADLINE_MS

export interface Embedder {
  vectorOf(question: string, askedIn: Partial<SessionFields>, milliseconds: number): Promise<QueryVector | undefined>
}

interface Recalled {
  block: Block
  confidence: number
  ranking?: Ranking
}

/** An earlier asking of the same question is no answer to it. */
const isEcho = ({ entry }: Hit, query: Query): boolean =>
  entry.source === 'user' &&
  entry.text.length <= 2 * query.fingerprint.length + 20 &&
  fingerprint(entry.text) === query.fingerprint

function quote(context: BlockContext, lines: Iterable<Line>, related?: Statement[]): Block {
  const { config, budget = { tokens: config.recallTokens, chars: config.recallChars } } = context
  return compose(context, lines, { kind: 'recall', budget, order: newestFirst, related })
}

export async function recallOf(
  context: BlockContext,
  { message, previous }: { message: string; previous?: string },
  embedder?: Embedder,
): Promise<Recalled> {
  const { db, viewer, locale, session, inContext } = context
  const { workspace, now } = viewer
  const query = parseQuery(message, { now, timeZone: locale.timeZone, previous, thesaurus: thesaurusOf(db) })
  if (query.intent !== 'topic') {
    const block = quote(context, query.intent === 'period' ? periodWork(context, query.periods) : lastWork(context))
    if (block.silence !== 'no-match') return { block, confidence: 1 }
  }

  const vector = query.smallTalk ? undefined : await embedder?.vectorOf(message, session ?? { workspace }, EMBEDDING_MS)
  const ranking = searchStore(db, query, {
    viewer,
    filter: { workspace, speechOnly: true },
    excluded: inContext,
    vector,
  })
  const { matched } = ranking
  const hits = ranking.hits.filter((hit) => !isEcho(hit, query))
  const confidence = confidenceOf(hits, matched)
  if (confidence < 0.5) {
    const silence = query.smallTalk ? 'small-talk' : hits.length === 0 ? 'no-match' : 'weak-match'
    return { block: silent('recall', silence), confidence, ranking }
  }
  const lines = linesOfHits(context, nearBest(hits, matched), matched)
  return {
    block: quote(
      context,
      lines,
      ranking.hits.map(({ entry }) => entry),
    ),
    confidence,
    ranking,
  }
}

/** Recall outside a session, with its near misses. A follow-up leans on what the user has just said in the workspace. */
export async function previewRecall(context: BlockContext, message: string, embedder?: Embedder): Promise<Recall> {
  const { db, viewer } = context
  const { workspace, now } = viewer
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
