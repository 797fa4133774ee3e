import { type Entry, holdsIn, isStanding } from '../model/entry.ts'
import { uniqueBy } from '../model/lists.ts'
import { isUsersOwn } from '../policy/withholding.ts'
import type { Db } from '../store/db.ts'
import { latestEntries, standingEntries } from '../store/entries.ts'
import { withNotesForAll } from '../store/filter.ts'

const MOST = { notes: 1000, sharedNotes: 200 }
const MOST_FOR_BRIEF = { notes: 200, sharedNotes: 0 }

/** Standing entries, this workspace's notes, and the latest of those for all. Each comes once, and the newest first. */
export function notesOf(db: Db, workspace: string, most = MOST): Entry[] {
  const all = [
    ...standingEntries(db).reverse(),
    ...withNotesForAll({ workspace, source: 'note' }).flatMap((filter) =>
      latestEntries(db, filter, filter.forAll ? most.sharedNotes : most.notes),
    ),
  ]
  return uniqueBy(all, ({ key }) => key).filter((entry) => holdsIn(entry, workspace))
}

/** What is written down beside the facts: the standing entries, and the user's latest notes for a workspace. */
export function notesForBrief(db: Db, workspace: string | undefined): Entry[] {
  if (workspace === undefined) return standingEntries(db)
  return notesOf(db, workspace, MOST_FOR_BRIEF).filter((entry) => isStanding(entry) || isUsersOwn(entry))
}
