import type { z } from 'zod'
import { invalid } from '../errors.ts'
import { dependentsOf, reindex } from '../indexing/derive.ts'
import type * as inputs from '../inputs.ts'
import { message, ofField } from '../messages/message.ts'
import { type Entry, MARKS, type Marks, type PassageMark, type Span } from '../model.ts'
import { viewerOf } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { setMarks } from '../store/entries.ts'
import { passageMarks, setPassageMark } from '../store/marked.ts'
import { fingerprint } from '../text/fold.ts'
import { blanked, passagesShown } from '../text/repeats.ts'
import { overlaps } from '../text/sentences.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { requireEntry } from './views.ts'

type Marked = Marks & Pick<Entry, 'markedAt'>

function saveMarks(db: Db, entry: Entry, formerDependents: number[] = []): void {
  setMarks(db, entry)
  reindex(db, [...formerDependents, ...dependentsOf(db, [entry])])
}

const PASSAGE_MARKS = ['retracted', 'neverInject'] as const

/** Empty if the line shows the whole entry. Throws if it shows none of it. */
export function passagesIn({ ref, source, text: stored }: Entry, line: string): Span[] {
  const text = withoutControlCodes(stored)
  // A call is one thing, however a line words it.
  if (source === 'tool' || fingerprint(line).includes(fingerprint(text))) return []
  const spans = passagesShown(text, line)
  if (spans.length === 0) throw invalid(ofField('passage', message('noPartOf', { ref })))
  return /[\p{L}\p{N}]/u.test(blanked(text, spans)) ? spans : []
}

/** A change made here always counts as later than what it replaces, whatever the clocks say. `by` corrects the passage. */
export function markEntry(
  db: Db,
  name: string,
  { passage, ...changes }: z.output<typeof inputs.marks>,
  by?: string,
): Promise<Entry> {
  return db.write(() => {
    const entry: Entry = requireEntry(db, viewerOf(false), name)
    if (changes.pinned && entry.source === 'tool') {
      throw invalid(ofField('pinned', message('toolOutput')))
    }
    const { ref } = entry
    const dependents = dependentsOf(db, [entry])
    const spans = passage === undefined ? [] : passagesIn(entry, passage)
    const isUndone = (old: PassageMark): boolean =>
      changes[old.mark] === false && (spans.length === 0 || spans.some((span) => overlaps(span, old)))
    for (const old of passageMarks(db).get(ref)?.filter(isUndone) ?? []) setPassageMark(db, old, false)
    for (const mark of PASSAGE_MARKS.filter((given) => changes[given] && spans.length > 0)) {
      for (const span of spans) setPassageMark(db, { ref, mark, ...span, by }, true)
      changes[mark] = undefined
    }

    for (const mark of MARKS.filter((given) => changes[given] !== undefined)) {
      entry[mark] = changes[mark]!
      entry.markedAt[mark] = Math.max(Date.now(), (entry.markedAt[mark] ?? 0) + 1)
    }
    saveMarks(db, entry, dependents)
    return entry
  })
}

/** Of each mark the later change wins, and a tie goes to the one that is set. Returns whether anything changed. */
export function mergeMarks(db: Db, entry: Entry, other: Marked): boolean {
  const rank = (side: Marked, mark: keyof Marks): number => 2 * (side.markedAt[mark] ?? 0) + +side[mark]
  const later = MARKS.filter((mark) => other.markedAt[mark] && rank(other, mark) > rank(entry, mark))
  for (const mark of later) {
    entry[mark] = other[mark]
    entry.markedAt[mark] = other.markedAt[mark]
  }
  if (later.length > 0) saveMarks(db, entry)
  return later.length > 0
}
