// What else would still say it, were some entries forgotten.
import type { Selection } from '../archive/forget.ts'
import type { Maintenance } from '../archive/scrub.ts'
import { viewsOf } from '../archive/views.ts'
import type { ReadAccess } from '../archive/workspaces.ts'
import type { Entry } from '../model.ts'
import { viewerOf, visibleByKey } from '../policy/visibility.ts'
import { notesCiting } from '../store/entries.ts'
import type { ForgetPreview } from '../views.ts'
import { fitOf } from './coverage.ts'
import type { MatchedQuery } from './matches.ts'
import { parseQuery } from './query.ts'
import type { Hit } from './score.ts'
import { searchStore } from './store.ts'
import { isTopical } from './terms.ts'
import { WEIGHTS } from './weights.ts'

const SAMPLE = 20
const MOST_REPEATS = 50
/** A word in no more entries than this gives the original away by itself. */
const RARE = 8

function repeats(hit: Hit, original: Entry, matched: MatchedQuery): boolean {
  const rare = matched.terms.filter((term, at) => hit.own[at] === 1 && isTopical(term) && term.own.frequency <= RARE)
  const { session, time } = hit.entry
  const isReply =
    session === original.session && time >= original.time && time - original.time <= WEIGHTS.neighbourMinutes * 60_000
  const hasRareName = rare.some(({ kind, token }) => kind === 'entity' || /^\d{3}/.test(token))
  return hasRareName || (isReply && rare.length > 0) || fitOf({ ...hit, reached: hit.own }, matched).coverage >= 0.5
}

export async function previewForget(access: ReadAccess & Maintenance, selection: Selection): Promise<ForgetPreview> {
  const { db, background } = access
  const viewer = viewerOf(false)
  const sample = visibleByKey(db, viewer, selection.keys(SAMPLE))
  const found: Entry[] = notesCiting(
    db,
    sample.map(({ ref }) => ref),
  )
  for (const original of sample) {
    const query = parseQuery(original.text, { now: original.time, timeZone: 'UTC', thesaurus: new Map() })
    const { hits, matched } = searchStore(db, query, { viewer, filter: {} })
    if (!query.smallTalk) found.push(...hits.filter((hit) => repeats(hit, original, matched)).map(({ entry }) => entry))
    await background.yield()
  }
  const related = [...new Set(found.filter((entry) => !selection.has(entry)).map(({ key }) => key))]
  return {
    count: selection.count(),
    sample: viewsOf(access, viewer, sample),
    related: viewsOf(access, viewer, visibleByKey(db, viewer, related.slice(0, MOST_REPEATS))),
  }
}
