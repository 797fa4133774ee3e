// Which notes have taken an entry's place.
import type { Entry, Span } from '../model/entry.ts'
import { viewerOf, withCorrections } from '../policy/visibility.ts'
import { actsInForce, listOf } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { findEntry } from '../store/entries.ts'
import { overlaps } from '../text/sentences.ts'
import { wholeOf } from '../text/spans.ts'

/** The notes in force that correct all of an entry, and then those that correct one of these spans. The newest first. */
function notesCorrecting(db: Db, entry: Entry, spans: Span[]): Entry[] {
  const ofWhole = withCorrections(db, viewerOf(false), [entry])[0]!.corrections.filter(({ deliberate }) => deliberate)
  const ofSpans = actsInForce(db, -1, entry).filter(
    ({ id, ref, whole }) =>
      !whole &&
      ref === entry.ref &&
      listOf(db, id).some((reach) => reach.original && spans.some((span) => overlaps(span, reach))),
  )
  return [...ofWhole.map(({ ref }) => ref), ...ofSpans.flatMap(({ note }) => note ?? [])].flatMap(
    (ref) => findEntry(db, ref) ?? [],
  )
}

/** The last version of the first of those. */
export function correctionOf(db: Db, entry: Entry, spans: Span[]): Entry | undefined {
  // A wrong clock can make two versions replace each other.
  const seen = new Set([entry.key])
  let [last] = notesCorrecting(db, entry, spans)
  while (last) {
    seen.add(last.key)
    const later = notesCorrecting(db, last, []).find(({ key }) => !seen.has(key))
    if (!later) break
    last = later
  }
  return last
}

/** Whether a note has been corrected in turn, by one that is not among `going`. */
export function hasSuccessor(db: Db, note: Entry, going: number[]): boolean {
  const versions = new Map([[note.key, note]])
  for (const version of versions.values()) {
    for (const later of notesCorrecting(db, version, [wholeOf(version)])) {
      if (!going.includes(later.key)) return true
      if (later.key > version.key) versions.set(later.key, later)
    }
  }
  return false
}
