// A hit that a model's summary explains better than its own words do is quoted with that summary.
import { wordsOfFact } from '../model.ts'
import { visibleFacts } from '../policy/visibility.ts'
import type { Ranking } from '../search/pipeline.ts'
import { relevanceTo } from '../search/relevance.ts'
import { WEIGHTS } from '../search/weights.ts'
import { factsFrom } from '../store/facts.ts'
import { quoteInline } from '../text/defuse.ts'
import type { BlockContext } from './context.ts'
import type { Line } from './lines.ts'

/** Best first. */
export function factLines({ db, viewer }: BlockContext, { hits, matched }: Ranking): Line[] {
  const { searched, quoted, leastShare } = WEIGHTS.facts
  const leading = new Map(hits.slice(0, searched).map((hit) => [hit.entry.key, hit]))
  const shareOf = (text: string): number => relevanceTo(matched)(text, { start: 0, end: 0 })
  // A rule comes as a suggestion, which the user may have dismissed.
  const facts = factsFrom(db, [...leading.keys()]).filter(({ fields }) => fields.kind !== 'rule')
  return visibleFacts(db, viewer, facts)
    .map(({ source, fields }) => ({ hit: leading.get(source)!, fields, share: shareOf(wordsOfFact(fields)) }))
    .filter(({ fields, share }) => share >= leastShare && share > shareOf(fields.quote))
    .sort((a, b) => b.share - a.share)
    .slice(0, quoted)
    .map(({ hit: { entry, why }, fields }) => ({
      entry,
      excerpt: quoteInline(fields.quote),
      summary: quoteInline(fields.statement),
      why: { ...why, signals: [...why.signals, 'fact'] },
    }))
}
