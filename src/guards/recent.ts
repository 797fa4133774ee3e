// The recent calls that a guard would have stopped, so that a person can judge it.
import { homedir } from 'node:os'
import type { z } from 'zod'
import type { Db } from '../store/db.ts'
import { latestCalls } from '../store/entries.ts'
import { ACTING_TOOLS, actionsIn, describe, folderOfCall } from '../text/calls.ts'
import { GuardSet } from '../text/guards.ts'
import { withSlashes } from '../text/paths.ts'
import { pathOf } from '../workspaces/places.ts'
import type * as inputs from './inputs.ts'
import type { StoppedCalls } from './results.ts'

const MOST = { searched: 1000, listed: 5, chars: 200 }

export function callsStoppedBy(db: Db, { workspace, ...bans }: z.output<typeof inputs.guardTrial>): StoppedCalls {
  const guards = new GuardSet([bans], homedir())
  const actions = actionsIn(latestCalls(db, pathOf(db, workspace), ACTING_TOOLS, MOST.searched))
  const stopped = actions.filter(
    (action) => guards.brokenBy(action, folderOfCall(action.call), [withSlashes(action.call.folder!)]).length > 0,
  )
  return {
    searched: actions.length,
    count: stopped.length,
    latest: stopped.slice(0, MOST.listed).map((action) => ({
      ref: action.call.ref,
      time: action.call.time,
      text: describe(action).slice(0, MOST.chars).toWellFormed(),
    })),
  }
}
