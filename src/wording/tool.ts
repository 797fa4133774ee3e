import { LIMITS } from '../model/limits.ts'

/** Sent with every request, so each word counts. */
export const TOOL_DESCRIPTION =
  'Past sessions. recall: search messages and facts; do so before asking the user what they may have said before, ' +
  'when they refer to earlier work, or when an error recurs. read: a ref in full. remember: a note, if asked. ' +
  'retract: stop injecting a ref. sessions: recent, or digest of session/from/to. stats: health.'

/** For the arguments whose names are not enough. */
export const TOOL_HINTS: Record<string, string> = {
  workspace: '"this", "all" or a label',
  from: 'ISO date',
  importance: `1-${LIMITS.importance}`,
  slot: 'Show in every session; only if meant to last',
  expires: 'ISO date',
  replaces: 'Ref that this note corrects',
}

export const TOOL_RESULTS = {
  retracted: (ref: string) => `[${ref}] will not be injected again. Only the user can erase it.`,
  restored: (ref: string) => `[${ref}] can be injected again.`,
  proposed: (ref: string) =>
    `[${ref}] is the user's to change, so this is only a proposal. It stays as it is until they accept the change, on the Project page or with /memory brief.`,
  heldHere:
    'It holds in this workspace. For all workspaces it is a proposal, until the user accepts it on the Project page or with /memory brief.',
}
