// Joins the store to the retrieval stages. Search and recall both rank through here.
import { keyOf, type Matches, type Posting } from '../../posting.ts'
import { byScore, type Hit, inheritMeanings, scoreHit } from '../../retrieve/score.ts'
import {
  type Evidence,
  type KnownTerm,
  marginsOf,
  rarityOf,
  seedsOf,
  withNeighbours,
} from '../../retrieve/shortlist.ts'
import { linkingTokens, withSupport } from '../../retrieve/support.ts'
import { isTopical } from '../../retrieve/terms.ts'
import type { Question } from '../../retrieve/understand.ts'
import { WEIGHTS } from '../../retrieve/weights.ts'
import type { Filter } from '../../store/filter.ts'
import { surroundingsOf } from '../../store/surroundings.ts'
import { type Scope, scopeOf } from '../../store/word-index.ts'
import type { Core } from '../core.ts'
import type { Sense } from '../meaning/lane.ts'
import { statementsOf } from './present.ts'

export const NEIGHBOURHOOD = {
  count: WEIGHTS.neighbour.length,
  milliseconds: WEIGHTS.neighbourMinutes * 60_000,
  tools: false,
}

export interface Findings {
  /** Best first. */
  hits: Hit[]
  evidence: Evidence
}

function gatherEvidence(question: Question, scope: Scope): Evidence {
  const { postings, perTerm, inPeriod } = WEIGHTS.fetch
  const spellings = question.terms.flatMap(({ token, synonyms }) => [[token], ...synonyms])
  const limit = Math.min(perTerm, Math.ceil(postings / spellings.length))
  const fetched = new Map<string, Matches>()
  const matches = (tokens: string[]): Matches => {
    const key = tokens.join(' ')
    if (!fetched.has(key)) fetched.set(key, scope.matches(tokens, limit))
    return fetched.get(key)!
  }
  const terms = question.terms.map((term): KnownTerm => {
    const own = matches([term.token])
    const ofSynonyms = term.synonyms.map(matches)
    const frequency = Math.max(own.frequency, ...ofSynonyms.map((synonym) => synonym.frequency))
    return { ...term, own, ofSynonyms, value: term.weight * rarityOf(frequency, scope.entries) }
  })
  return {
    question,
    terms: withOlderMatches(terms, scope),
    sought: new Set(spellings.flat()),
    fullRarity: rarityOf(1, scope.entries),
    inPeriod: new Set(question.periods.flatMap((period) => scope.during(period, inPeriod))),
    nearPeriod: new Set(question.periods.flatMap(marginsOf).flatMap((margin) => scope.during(margin, inPeriod))),
  }
}

/** A common term's list reaches back only so far. Older entries are found where such terms occur together. */
function withOlderMatches(terms: KnownTerm[], scope: Scope): KnownTerm[] {
  const cut = terms
    .filter((term) => isTopical(term) && term.own.frequency > term.own.postings.length)
    .sort((a, b) => a.own.frequency - b.own.frequency)
    .slice(0, 3)
  if (cut.length < 2) return terms
  const together = scope.matches(
    cut.map(({ token }) => token),
    WEIGHTS.fetch.conjunction,
  ).postings
  return terms.map((term) => {
    if (!cut.includes(term)) return term
    const older = together.filter((posting) => posting < term.own.postings.at(-1)!)
    return { ...term, own: { ...term.own, postings: term.own.postings.concat(older) } }
  })
}

export interface Search {
  filter: Filter
  /** Keys of entries that must not be found. */
  excluded?: Set<number>
  /** How many hits are wanted, if more than usual. */
  count?: number
  sense?: Sense
}

export const find = (core: Core, question: Question, search: Search): Findings =>
  core.db.read(() => rank(core, question, search))

function rank(core: Core, question: Question, { filter, excluded = new Set(), count = 0, sense }: Search): Findings {
  const scope = scopeOf(core.db, filter)
  const evidence = gatherEvidence(question, scope)
  const threadOf = (seed: Posting): Posting[] => {
    const { before, after } = surroundingsOf(core.db, keyOf(seed), NEIGHBOURHOOD)
    return [...before.reverse(), seed, ...after]
  }
  const seeds = seedsOf(evidence, excluded, Math.max(count, WEIGHTS.shortlist.seeds))
  const compared = sense?.within(filter.workspace)
  const similar = (compared?.nearest ?? [])
    .filter((posting) => !excluded.has(keyOf(posting)))
    .slice(0, WEIGHTS.meaning.candidates)
  const threads = [...new Set([...seeds, ...similar])].map(threadOf)
  const candidates = withNeighbours(threads, evidence, excluded, Math.max(count, WEIGHTS.shortlist.read), similar)
  const meanings = compared && inheritMeanings(threads, compared.meaningsOf([...new Set(threads.flat())]))
  const byKey = new Map(candidates.map((candidate) => [keyOf(candidate.posting), candidate]))
  const hits = statementsOf(core, [...byKey.keys()]).map((entry) => {
    const candidate = byKey.get(entry.key)!
    return scoreHit(entry, candidate, evidence, meanings?.get(candidate.posting))
  })
  hits.sort(byScore)
  const { rare } = WEIGHTS.association
  const links = linkingTokens(hits, evidence).filter(
    (token) => scope.matches([token], rare + 1).postings.length <= rare,
  )
  return { evidence, hits: withSupport(hits, links) }
}
