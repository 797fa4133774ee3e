import type { Entry } from '../model/entry.ts'
import { isUsersOwn } from '../policy/withholding.ts'
import type { Db } from '../store/db.ts'
import { latestEntries, standingEntries } from '../store/entries.ts'

const MOST_NOTES = 200

/** What is written down beside the facts: the standing entries, and the user's latest notes for a workspace. */
export function notesForBrief(db: Db, workspace: string | undefined): Entry[] {
  const own = workspace ? latestEntries(db, { workspace, source: 'note' }, MOST_NOTES) : []
  return [...standingEntries(db), ...own.filter(isUsersOwn)]
}
