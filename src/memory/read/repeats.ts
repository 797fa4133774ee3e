// What else would still say it, were some entries forgotten.
import type { Entry } from '../../model.ts'
import { fitOf } from '../../retrieve/decide.ts'
import type { Hit } from '../../retrieve/score.ts'
import type { Evidence } from '../../retrieve/shortlist.ts'
import { isTopical } from '../../retrieve/terms.ts'
import { understand } from '../../retrieve/understand.ts'
import { notesCiting } from '../../store/entries.ts'
import type { Core } from '../core.ts'
import { find } from './find.ts'

const MOST_REPEATS = 50
/** A word in no more entries than this gives the original away by itself. */
const RARE = 8
const REPLY_MS = 15 * 60_000

function repeats(hit: Hit, original: Entry, evidence: Evidence): boolean {
  const rare = evidence.terms.filter((term, at) => hit.own[at] === 1 && isTopical(term) && term.own.frequency <= RARE)
  const { session, time } = hit.entry
  const isReply = session === original.session && time >= original.time && time - original.time <= REPLY_MS
  const hasRareName = rare.some(({ kind, token }) => kind === 'entity' || /^\d{3}/.test(token))
  return hasRareName || (isReply && rare.length > 0) || fitOf({ ...hit, reached: hit.own }, evidence).coverage >= 0.5
}

export async function repeatsOf(core: Core, originals: Entry[], isChosen: (entry: Entry) => boolean): Promise<Entry[]> {
  const found: Entry[] = notesCiting(
    core.db,
    originals.map(({ ref }) => ref),
  )
  for (const original of originals) {
    const question = understand(original.text, { now: original.time, timeZone: 'UTC', thesaurus: new Map() })
    if (question.intent === 'small-talk') continue
    const { hits, evidence } = find(core, question, { filter: {} })
    found.push(...hits.filter((hit) => repeats(hit, original, evidence)).map(({ entry }) => entry))
    await core.background.breathe()
  }
  const distinct = new Map(found.map((entry) => [entry.key, entry]))
  return [...distinct.values()].filter((entry) => !isChosen(entry)).slice(0, MOST_REPEATS)
}
