// The recent calls that a guard would have stopped, so that a person can judge it.
import { homedir } from 'node:os'
import { dirname } from 'node:path'
import type { z } from 'zod'
import type { Db } from '../store/db.ts'
import { latestCalls } from '../store/entries.ts'
import { ACTING_TOOLS, actionsIn, describe, folderOfCall } from '../text/calls.ts'
import { GuardSet } from '../text/guards.ts'
import { workingTreeOf } from '../workspaces/checkout.ts'
import { namedPlace, namesOfTop, pathOf } from '../workspaces/places.ts'
import type * as inputs from './inputs.ts'
import type { StoppedCalls } from './results.ts'

const MOST = { searched: 1000, listed: 5, chars: 200 }

export function callsStoppedBy(db: Db, { workspace, ...bans }: z.output<typeof inputs.guardTrial>): StoppedCalls {
  const guards = new GuardSet([bans], homedir())
  const path = pathOf(db, workspace)
  const actions = actionsIn(latestCalls(db, path, ACTING_TOOLS, MOST.searched))
  const known = new Map<string, string[]>()
  function rootsAt(directory: string): string[] {
    if (!known.has(directory)) {
      const place = namedPlace(db, directory)
      known.set(directory, place.workspace === path ? namesOfTop(directory, place) : [])
    }
    return known.get(directory)!
  }
  // A call is stored with its project's folder. Only a file's own path shows a worktree or a link that it went through.
  const rootsOf = ({ call, files }: (typeof actions)[number]): string[] =>
    bans.paths?.length
      ? [...files.flatMap((file) => workingTreeOf(dirname(file)) ?? []), call.folder!].flatMap(rootsAt)
      : []
  const stopped = actions.filter(
    (action) => guards.brokenBy(action, folderOfCall(action.call), rootsOf(action)).length > 0,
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
