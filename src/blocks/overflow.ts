import { NO_DIRECTORY } from '../model/entry.ts'
import { standingEntries } from '../store/entries.ts'
import { namedPlace } from '../workspaces/places.ts'
import { type BlockAccess, newSessionContext } from './context.ts'
import { standingOf } from './standing.ts'

/** Refs of the standing notes that do not fit in a workspace, or in any. Each workspace has a budget of its own. */
export function overflowIn(access: BlockAccess, workspace?: string | null): string[] {
  const { db } = access
  const paths = workspace ? [workspace] : new Set(standingEntries(db).map((entry) => entry.workspace))
  const contexts = Array.from(paths, (path) => newSessionContext(access, namedPlace(db, path ?? NO_DIRECTORY)))
  return [...new Set(contexts.flatMap((context) => standingOf(context).overflow))]
}
