import { MemoryError } from '../errors.ts'
import { reindex } from '../indexing/derive.ts'
import { type Entry, MARKS, type Marks } from '../model.ts'
import { viewerOf } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { setMarks } from '../store/entries.ts'
import { sourcesRestingOn } from '../store/facts.ts'
import { requireEntry } from './views.ts'

type Marked = Marks & Pick<Entry, 'markedAt'>

function saveMarks(db: Db, entry: Entry): void {
  setMarks(db, entry)
  reindex(db, sourcesRestingOn(db, [entry.key]))
}

/** A change made here always counts as later than what it replaces, whatever the clocks say. */
export function markEntry(db: Db, name: string, changes: Partial<Marks>): Promise<Entry> {
  return db.write(() => {
    const entry: Entry = requireEntry(db, viewerOf(false), name)
    if (changes.pinned && entry.source === 'tool') {
      throw new MemoryError('invalid', 'pinned: tool output is never injected; write a note instead')
    }
    for (const mark of MARKS.filter((given) => changes[given] !== undefined)) {
      entry[mark] = changes[mark]!
      entry.markedAt[mark] = Math.max(Date.now(), (entry.markedAt[mark] ?? 0) + 1)
    }
    saveMarks(db, entry)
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
