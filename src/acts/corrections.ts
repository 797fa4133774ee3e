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
  const [note] = notesCorrecting(db, entry, spans)
  return note && (correctionOf(db, note, []) ?? note)
}

/** Whether a note has been corrected in turn, by one that is not among `going`. */
export const hasSuccessor = (db: Db, note: Entry, going: number[]): boolean =>
  notesCorrecting(db, note, [wholeOf(note)]).some(
    (later) => !going.includes(later.key) || (later.key > note.key && hasSuccessor(db, later, going)),
  )
