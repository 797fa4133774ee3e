import * as inputs from '../../inputs.ts'
import type { Entry } from '../../model.ts'
import { excerptOf, type ExcerptOptions } from '../../retrieve/excerpt.ts'
import { type Line, UNRANKED } from '../../retrieve/pack.ts'
import type { Hit } from '../../retrieve/score.ts'
import { worthIn } from '../../retrieve/select.ts'
import { type Question, understand } from '../../retrieve/understand.ts'
import { WEIGHTS } from '../../retrieve/weights.ts'
import { findEntry, latestEntries } from '../../store/entries.ts'
import type { Filter } from '../../store/filter.ts'
import { tokensStartingWith } from '../../store/word-index.ts'
import type { SearchHit } from '../../views.ts'
import type { Core } from '../core.ts'
import { thesaurusOf } from '../preferences.ts'
import { pathOf } from '../workspace.ts'
import { find, type Search } from './find.ts'
import { viewsOf } from './present.ts'

const EXCERPT_TOKENS = 80
const COMPLETIONS = 8
const EMBEDDING_MS = 2000

type Found = Omit<Line, 'excerpt'> & Pick<ExcerptOptions, 'worth'>

/** Neighbours of a match, and entries close in meaning, come from outside the index's filter. */
function passes(entry: Entry, { source, session, from = 0, to = Infinity, forModel }: Filter): boolean {
  const isInRange = entry.time >= from && entry.time < to && (!session || entry.session === session)
  return isInRange && (!source || entry.source === source) && !(forModel && entry.neverInject)
}

/** A last word that nothing has may be half typed, so it also stands for the words that begin like it. */
function completed({ db }: Core, question: Question): Question {
  const last = question.terms.findLast(({ kind }) => kind !== 'filler')
  const beginnings = [0, 1, 2, 3]
    .map((cut) => last?.token.slice(0, last.token.length - cut) ?? '')
    .filter((start) => start.length >= 3)
  const tokens = beginnings
    .values()
    .map((start) => tokensStartingWith(db, start, COMPLETIONS))
    .find((found) => found.length > 0)
  if (!tokens || tokens.includes(last!.token)) return question
  const widened = { ...last!, synonyms: [...last!.synonyms, ...tokens.map((token) => [token])] }
  return { ...question, terms: question.terms.map((term) => (term === last ? widened : term)) }
}

/** A query that is only a date lists that period. */
function findIn(core: Core, question: Question, search: Search & { count: number }): Found[] {
  const { filter, count } = search
  const [period] = question.periods
  if (period && (question.intent === 'period' || question.terms.every(({ kind }) => kind === 'filler'))) {
    const within = { from: Math.max(period.from, filter.from ?? 0), to: Math.min(period.to, filter.to ?? Infinity) }
    const entries = latestEntries(core.db, { ...filter, ...within, speechOnly: !filter.source }, count)
    if (entries.length > 0) return entries.map((entry) => ({ entry, why: { ...UNRANKED, signals: ['date'] } }))
  }
  const { hits, evidence } = find(core, question, search)
  // A reply may answer a question without its words, but whoever types keywords wants more than a character of them.
  const hasWord = ({ own }: Hit): boolean =>
    evidence.terms.some(({ kind, token }, at) => own[at]! > 0 && (kind !== 'filler' || token.length > 1))
  const isWanted = (hit: Hit): boolean =>
    hasWord(hit) || hit.why.signals.includes('meaning') || (question.asks && !hit.hollow)
  return hits
    .filter((hit) => isWanted(hit) && passes(hit.entry, filter))
    .map((hit) => ({ ...hit, worth: worthIn(evidence, hit.meaning?.span) }))
}

export async function search(core: Core, text: string, options: unknown = {}): Promise<SearchHit[]> {
  const { query } = inputs.parse(inputs.query, { query: text })
  const { now, timeZone, limit, offset, prefer, askedIn, typing, ...fields } = inputs.parse(
    inputs.searchOptions,
    options,
  )
  const filter = { ...fields, workspace: pathOf(core.db, fields.workspace) }
  const named = /^\[?\w{10}\]?$/.test(query.trim()) ? findEntry(core.db, query) : undefined
  const understood = understand(query, { now, timeZone, thesaurus: thesaurusOf(core) })
  const question = typing ? completed(core, understood) : understood
  const asker = { id: askedIn, workspace: prefer ?? fields.workspace }
  const sense = query.trim() === '' ? undefined : await core.meaning?.senseOf(query, asker, EMBEDDING_MS)
  const count = offset + limit

  let found = findIn(core, question, { filter, count, sense })
  if (prefer !== undefined && filter.workspace === undefined) {
    const home = pathOf(core.db, prefer)
    const near = findIn(core, question, { filter: { ...filter, workspace: home }, count, sense })
    const far = found.filter(({ entry }) => entry.workspace !== null && entry.workspace !== home)
    // This workspace comes first, but leaves room for the best of the others.
    const room = Math.min(far.length, Math.floor(limit * WEIGHTS.roomForOtherWorkspaces))
    found = [...near.slice(0, count - room), ...far]
  }
  if (named && passes(named, filter)) found.unshift({ entry: named, why: UNRANKED })
  const page = found.slice(offset, offset + limit)
  return viewsOf(
    core,
    page.map(({ entry }) => entry),
  ).map((view, at) => {
    const { entry, why, worth } = page[at]!
    return { ...view, why, excerpt: excerptOf(entry.text, { tokens: EXCERPT_TOKENS, worth }) }
  })
}
