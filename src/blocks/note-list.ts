// The notes that are in force, and how the standing ones fit in each workspace.
import type { z } from 'zod'
import { cursorOf, positionOf } from '../archive/browse.ts'
import { NO_DIRECTORY, pathOf } from '../workspaces/places.ts'
import { viewsOf } from '../archive/views.ts'
import { labelsOf } from '../workspaces/labels.ts'
import type * as inputs from '../inputs.ts'
import type { Entry, Statement } from '../model.ts'
import { holds, viewerOf, visibleTo } from '../policy/visibility.ts'
import { latestEntries, standingEntries } from '../store/entries.ts'
import type { NoteList } from '../views.ts'
import { type BlockAccess, newContext } from './context.ts'
import { standingOf } from './standing.ts'

const STEP = 200

/** A session gets the standing notes of one workspace, so no budget is shared between two. */
function budgetsOf(access: BlockAccess, workspace?: string | null): NoteList['budgets'] {
  const labels = labelsOf(access)
  const paths = workspace
    ? [pathOf(access.db, workspace)]
    : new Set(standingEntries(access.db).map((entry) => entry.workspace))
  return [...paths].flatMap((path) => {
    const { block, budget, overflow } = standingOf(
      newContext(access, { workspace: path ?? NO_DIRECTORY, now: Date.now(), timeZone: 'UTC' }),
    )
    return block.text ? [{ label: path && (labels.get(path) ?? path), tokens: block.tokens, budget, overflow }] : []
  })
}

/** Refs of the standing notes that do not fit in a workspace, or in any. */
export const overflowIn = (access: BlockAccess, workspace?: string | null): string[] => [
  ...new Set(budgetsOf(access, workspace).flatMap(({ overflow }) => overflow)),
]

export function listNotes(
  access: BlockAccess,
  { workspace, limit, cursor }: z.output<typeof inputs.notesOptions>,
): NoteList {
  const { db } = access
  const viewer = viewerOf(false, pathOf(db, workspace))
  const isHere = (entry: Entry): boolean => !viewer.workspace || [null, viewer.workspace].includes(entry.workspace)
  const inForce = (entries: Entry[]): Statement[] =>
    visibleTo(db, viewer, entries.filter(isHere)).filter((entry) => holds(entry, viewer.now))

  function* others(): Generator<Statement> {
    for (
      let before = positionOf(cursor), page;
      (page = latestEntries(db, { source: 'note' }, STEP, before)).length > 0;
      before = page.at(-1)
    )
      yield* inForce(page.filter(({ pinned, note }) => !pinned && !note!.slot))
  }
  const page = others()
    .take(limit + 1)
    .toArray()
  return {
    standing: viewsOf(access, viewer, inForce(standingEntries(db))),
    budgets: budgetsOf(access, workspace),
    records: viewsOf(access, viewer, page.slice(0, limit)),
    cursor: cursorOf(page, limit),
  }
}
