import * as inputs from '../../inputs.ts'
import type { Entry } from '../../model.ts'
import { excerptOf, type ExcerptOptions } from '../../retrieve/excerpt.ts'
import { type Line, UNRANKED } from '../../retrieve/pack.ts'
import { worthIn } from '../../retrieve/select.ts'
import { type Question, understand } from '../../retrieve/understand.ts'
import { WEIGHTS } from '../../retrieve/weights.ts'
import { latestEntries } from '../../store/entries.ts'
import type { Filter } from '../../store/filter.ts'
import type { SearchHit } from '../../views.ts'
import type { Core } from '../core.ts'
import { thesaurusOf } from '../preferences.ts'
import { pathOf } from '../workspace.ts'
import { find } from './find.ts'
import { viewsOf } from './present.ts'

const EXCERPT_TOKENS = 80

type Found = Omit<Line, 'excerpt'> & Pick<ExcerptOptions, 'worth'>

/** Neighbours of a match come from outside the index's filter, so they are checked here. */
function passes(entry: Entry, { source, from = 0, to = Infinity, forModel }: Filter): boolean {
  return (
    (!source || entry.source === source) && entry.time >= from && entry.time < to && !(forModel && entry.neverInject)
  )
}

/** A query that is only a date lists that period. */
function findIn(core: Core, question: Question, filter: Filter, count: number): Found[] {
  const [period] = question.periods
  if (period && (question.intent === 'period' || question.terms.every(({ kind }) => kind === 'filler'))) {
    const within = { from: Math.max(period.from, filter.from ?? 0), to: Math.min(period.to, filter.to ?? Infinity) }
    const entries = latestEntries(core.db, { ...filter, ...within, speechOnly: !filter.source }, count)
    if (entries.length > 0) return entries.map((entry) => ({ entry, why: { ...UNRANKED, signals: ['date'] } }))
  }
  const { hits, evidence } = find(core, question, { filter, count })
  return hits.filter(({ entry }) => passes(entry, filter)).map((hit) => ({ ...hit, worth: worthIn(hit, evidence) }))
}

export function search(core: Core, text: string, options: unknown = {}): SearchHit[] {
  const { query } = inputs.parse(inputs.query, { query: text })
  const { now, timeZone, limit, offset, prefer, askedIn: _, ...fields } = inputs.parse(inputs.searchOptions, options)
  const filter = { ...fields, workspace: pathOf(fields.workspace) }
  const question = understand(query, { now, timeZone, thesaurus: thesaurusOf(core) })

  let found = findIn(core, question, filter, offset + limit)
  if (prefer !== undefined && filter.workspace === undefined) {
    const home = pathOf(prefer)
    const near = findIn(core, question, { ...filter, workspace: home }, offset + limit)
    const far = found.filter(({ entry }) => entry.workspace !== null && entry.workspace !== home)
    // This workspace comes first, but leaves room for the best of the others.
    const room = Math.min(far.length, Math.floor(limit * WEIGHTS.roomForOtherWorkspaces))
    found = [...near.slice(0, offset + limit - room), ...far]
  }
  const page = found.slice(offset, offset + limit)
  return viewsOf(
    core,
    page.map(({ entry }) => entry),
  ).map((view, at) => {
    const { entry, why, worth } = page[at]!
    return { ...view, why, excerpt: excerptOf(entry.text, { tokens: EXCERPT_TOKENS, worth }) }
  })
}
