// A page of search results. Their order never depends on the page, so paging meets each hit once.
import type { z } from 'zod'
import { viewsOf } from '../archive/entry-views.ts'
import { thesaurusOf } from '../archive/synonyms.ts'
import { FactsInForce, isGiven } from '../brief/in-force.ts'
import { because, UNRANKED, type Why } from '../model/block.ts'
import type { Config } from '../model/config.ts'
import { type Entry, holdsIn, type Statement } from '../model/entry.ts'
import { isWorded, wordsOfFact } from '../model/fact.ts'
import { LIMITS } from '../model/limits.ts'
import { nextFew } from '../model/lists.ts'
import { bareRef, isRef } from '../model/ref.ts'
import { asBlockIn, type Viewer, viewerOf, visibleTo } from '../policy/visibility.ts'
import { nearestFirst } from '../search/nearness.ts'
import { parseQuery, type Query } from '../search/query.ts'
import { relevanceTo } from '../search/relevance.ts'
import { type Hit, strengthOf } from '../search/score.ts'
import type { QueryVector } from '../search/sources.ts'
import { WEIGHTS } from '../search/weights.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, findEntry, passesFilter } from '../store/entries.ts'
import { factsFrom } from '../store/facts.ts'
import type { Filter } from '../store/filter.ts'
import { scopeOf, tokensStartingWith } from '../store/word-index.ts'
import { quoteInline } from '../text/defuse.ts'
import { excerptOf, type ExcerptOptions } from '../text/excerpt.ts'
import { highlighted, wholeWords } from '../text/highlights.ts'
import { tokenize } from '../text/tokenize.ts'
import type { ReadAccess } from '../workspaces/labels.ts'
import { pathOf, placeOf } from '../workspaces/places.ts'
import type * as inputs from './inputs.ts'
import { laterQuote } from './later.ts'
import type { SearchHit } from './results.ts'
import { searchStore, type StoreSearch } from './store.ts'

const EXCERPT_TOKENS = 80
const COMPLETIONS = 8
/** Of each ten results, this many come from the preferred workspace and the rest from the others. */
const PREFERRED = { own: 6, others: 4 }

type SearchAccess = ReadAccess & { config: Config }

type Result = { entry: Statement; why: Why } & Pick<ExcerptOptions, 'worth'>

/** Neighbours of a match, entries close in meaning and one named by its ref come from outside the index's filter. A note for all workspaces has none. */
const passes = (db: Db, { key }: Entry, filter: Filter): boolean =>
  passesFilter(db, key, { ...filter, workspace: undefined })

/** A last word that nothing has may be half typed, so it also stands for the words that begin like it. */
function completed(db: Db, query: Query): Query {
  const last = query.terms.findLast(({ kind }) => kind !== 'filler')
  const beginnings = [0, 1, 2, 3]
    .map((cut) => last?.token.slice(0, last.token.length - cut) ?? '')
    .filter((start) => start.length >= 3)
  const tokens = beginnings
    .values()
    .map((start) => tokensStartingWith(db, start, COMPLETIONS))
    .find((found) => found.length > 0)
  if (!tokens || tokens.includes(last!.token)) return query
  const widened = { ...last!, synonyms: [...last!.synonyms, ...tokens.map((token) => [token])] }
  return { ...query, terms: query.terms.map((term) => (term === last ? widened : term)) }
}

/** Hits that match the same terms change places, so that one with the very words comes before one with synonyms. */
function exactFirst(hits: Hit[]): Hit[] {
  const termsOf = ({ own }: Hit): string => own.map((strength) => +(strength > 0)).join('')
  const exactOf = ({ own }: Hit): number => own.filter((strength) => strength === 1).length
  const groups = Map.groupBy(
    hits.toSorted((a, b) => exactOf(b) - exactOf(a)),
    termsOf,
  )
  return hits.map((hit) => groups.get(termsOf(hit))!.shift()!)
}

/** The usual ranking; and, only if it is read to its end, the matches that it had no room for. */
function* byWords(db: Db, query: Query, search: StoreSearch): Generator<Result> {
  for (const exhaustive of [undefined, LIMITS.pageSize]) {
    const { hits, matched } = searchStore(db, query, { ...search, exhaustive })
    // A reply may answer a question without its words, but whoever types keywords wants more than a character of them.
    const hasWord = ({ own }: Hit): boolean =>
      matched.terms.some(({ kind, token }, at) => own[at]! > 0 && (kind !== 'filler' || token.length > 1))
    const isWanted = (hit: Hit): boolean =>
      hasWord(hit) || hit.why.signals.includes('meaning') || (query.asks && !hit.uninformative)
    yield* exactFirst(nearestFirst(hits, search.viewer.here))
      .filter((hit) => isWanted(hit) && passes(db, hit.entry, search.filter))
      .map((hit) => ({ ...hit, worth: relevanceTo(matched, hit.meaning?.span) }))
    const postings = matched.terms.flatMap(({ own, ofSynonyms }) => [own, ...ofSynonyms])
    if (postings.reduce((sum, { frequency }) => sum + frequency, 0) <= WEIGHTS.shortlist.read / 5) return
  }
}

function* byPeriod(db: Db, { periods }: Query, { viewer, filter }: StoreSearch): Generator<Result> {
  const scope = scopeOf(db, { ...filter, speechOnly: !filter.source })
  const entries = entriesByKey(
    db,
    periods.flatMap((period) => scope.during(period, LIMITS.pageSize)),
  )
  yield* visibleTo(db, viewer, entries).map((entry): Result => ({ entry, why: because('date') }))
}

function* distinct(...lists: Iterable<Result>[]): Generator<Result> {
  const seen = new Set<number>()
  for (const list of lists) {
    for (const result of list) {
      if (!seen.has(result.entry.key)) yield result
      seen.add(result.entry.key)
    }
  }
}

/** A date alone is both words and a period. Whoever asks about it means the period first. */
function resultsOf(db: Db, query: Query, search: StoreSearch): Generator<Result> {
  const words = byWords(db, query, search)
  if (query.periods.length === 0) return distinct(words)
  const period = byPeriod(db, query, search)
  if (query.terms.every(({ kind }) => kind === 'filler') && !query.asks) return distinct(words, period)
  return query.intent === 'period' ? distinct(period, words) : distinct(words)
}

function* interleaved(own: Iterator<Result>, others: Iterator<Result>): Generator<Result> {
  for (;;) {
    const round = [...nextFew(own, PREFERRED.own), ...nextFew(others, PREFERRED.others)]
    if (round.length === 0) return
    yield* round
  }
}

/** Of the facts that cite an entry, those that hold and have a word of the query. */
function statementsOf({ db, config }: SearchAccess, viewer: Viewer, entry: Statement, { terms }: Query): string[] {
  const matching = factsFrom(db, [entry.key]).filter(({ fields }) => {
    const tokens = new Set(tokenize(wordsOfFact(fields)))
    return terms.some((term) => term.kind !== 'filler' && strengthOf(term, tokens) > 0)
  })
  if (matching.length === 0) return []
  const facts = new FactsInForce(db, asBlockIn(viewer, entry.workspace!))
  return matching
    .filter(isWorded)
    .filter((fact) => (viewer.audience === 'user' ? facts.stands(fact) : isGiven({ config, facts }, fact)))
    .map(({ fields }) => quoteInline(fields.statement))
}

/** Where a search is made from. */
export const directoryOf = ({ prefer, workspace }: { prefer?: string; workspace?: string }): string | undefined =>
  prefer ?? workspace

export function searchPage(
  access: SearchAccess,
  text: string,
  options: z.output<typeof inputs.searchOptions>,
  vector?: QueryVector,
): SearchHit[] {
  const { db } = access
  const { now, timeZone, limit, offset, prefer: _prefer, askedIn: _, typing, forModel, ...fields } = options
  const filter = { ...fields, workspace: pathOf(db, fields.workspace) }
  const directory = directoryOf(options)
  const here = directory === undefined ? undefined : placeOf(db, directory)
  const home = filter.workspace ?? here?.workspace
  const viewer = { ...viewerOf(forModel, home), here: here?.workspace === home ? here : undefined }
  const parsed = parseQuery(text, { now, timeZone, thesaurus: thesaurusOf(db) })
  const query = typing ? completed(db, parsed) : parsed

  const within = (workspace: string | undefined): Generator<Result> =>
    resultsOf(db, query, { viewer, vector, filter: { ...filter, workspace } })
  const elsewhere = (): Iterator<Result> => within(undefined).filter(({ entry }) => !holdsIn(entry, home))
  const ranked = home === filter.workspace ? within(home) : interleaved(within(home), elsewhere())
  const named = isRef(bareRef(text)) ? [findEntry(db, text) ?? []].flat() : []
  const byRef = visibleTo(db, viewer, named).flatMap((entry) =>
    passes(db, entry, filter) ? [{ entry, why: UNRANKED }] : [],
  )

  const page = distinct(byRef, ranked).drop(offset).take(limit).toArray()
  const wordsIn = wholeWords(text)
  return viewsOf(
    access,
    viewer,
    page.map(({ entry }) => entry),
  ).map((view, at) => {
    const { entry, why, worth } = page[at]!
    const excerpt = excerptOf(entry.text, { tokens: EXCERPT_TOKENS, worth })
    const words = wordsIn(why.words, entry.text)
    return {
      ...view,
      why: { ...why, words },
      excerpt,
      highlighted: highlighted(excerpt, words),
      facts: statementsOf(access, viewer, entry, query),
      ...laterQuote(db, viewer, { entry, excerpt }),
    }
  })
}
