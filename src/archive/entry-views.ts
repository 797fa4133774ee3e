// Entries as callers name and see them.
import { MemoryError } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { isExpired, isReplaced, type Statement } from '../model/entry.ts'
import { findVisible, mayKnowOf, type Viewer, withheldAmong } from '../policy/visibility.ts'
import type { Db } from '../store/db.ts'
import { statedTimesOf } from '../text/dates/read.ts'
import { textOf } from '../text/sentences.ts'
import { labelsOf, type ReadAccess } from '../workspaces/labels.ts'
import type { EntryView } from './results.ts'

/** How much of each text a list carries. */
const LISTED_CHARS = 4000

/** By id or ref. What the viewer may not see does not exist. */
export function requireEntry(db: Db, viewer: Viewer, name: string, field = 'ref'): Statement {
  const entry = findVisible(db, viewer, name)
  if (!entry) throw new MemoryError('not_found', ofField(field, message('noEntry', { name })))
  return entry
}

export function viewsOf(access: ReadAccess, viewer: Viewer, statements: Statement[]): EntryView[] {
  const labels = labelsOf(access)
  return statements.map((statement) => {
    const {
      key: _key,
      markedAt: _markedAt,
      withheld: _withheld,
      objections: _objections,
      verbatim,
      corrections,
      guesses,
      reached,
      doubted = [],
      ...entry
    } = statement
    const replaced = isReplaced(statement)
    const later = replaced ? corrections.filter((note) => note.whole && mayKnowOf(note, viewer)) : guesses
    const stated = statedTimesOf(entry)
    return {
      ...entry,
      text: verbatim.slice(0, LISTED_CHARS).toWellFormed(),
      chars: verbatim.length,
      at: new Date(entry.time).toISOString(),
      workspaceLabel: labels.get(entry.workspace ?? '') ?? null,
      happened: stated.happened,
      holdsFrom: stated.holdsFrom ?? entry.time,
      holdsUntil: later.at(-1)?.time ?? entry.note?.expiresAt ?? stated.holdsUntil,
      supersededBy: later[0]?.ref ?? null,
      replaced,
      passages: withheldAmong(reached)
        .filter(({ mark }) => mayKnowOf({ neverInject: mark === 'neverInject' }, viewer))
        .map(({ mark, ...span }) => ({ mark, text: textOf(entry.text, span) })),
      doubted,
      expired: isExpired(entry.note?.expiresAt, viewer.now),
    }
  })
}

/** The entry of this id, as it is now. */
export const viewOf = (access: ReadAccess, viewer: Viewer, id: string): EntryView =>
  viewsOf(access, viewer, [requireEntry(access.db, viewer, id)])[0]!
