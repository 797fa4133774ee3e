import { SLOTS } from '../model/entry.ts'

const text = { type: 'string' } as const

/** Sent with every request, so each word counts. */
export const TOOL_DEFINITION = {
  description:
    'Past sessions. recall: search messages and facts; do so before asking the user what they may have said before, ' +
    'when they refer to earlier work, or when an error recurs. read: a ref in full. remember: a note, if asked. ' +
    'retract: stop injecting a ref. sessions: recent, or digest of session/from/to. stats: health.',
  parameters: {
    type: 'object',
    properties: {
      action: { type: 'string', enum: ['recall', 'read', 'remember', 'retract', 'sessions', 'stats'] },
      query: text,
      ref: text,
      text,
      workspace: { ...text, description: '"this", "all" or a label' },
      session: text,
      from: { ...text, description: 'ISO date' },
      to: text,
      offset: { type: 'integer' },
      importance: { type: 'integer', description: '1-100' },
      slot: { type: 'string', enum: SLOTS, description: 'Show in every session; only if meant to last' },
      pinned: { type: 'boolean' },
      expires: { ...text, description: 'ISO date' },
      cites: { type: 'array', items: text },
      replaces: { ...text, description: 'Ref that this note corrects' },
      undo: { type: 'boolean' },
    },
    required: ['action'],
  },
}

export const TOOL_RESULTS = {
  retracted: (ref: string) => `[${ref}] will not be injected again. Only the user can erase it.`,
  restored: (ref: string) => `[${ref}] can be injected again.`,
  proposed: (ref: string) =>
    `[${ref}] is the user's to change, so this is only a proposal. It stays as it is until they accept the change, on the Project page or with /memory brief.`,
  heldHere:
    'It holds in this workspace. For all workspaces it is a proposal, until the user accepts it on the Project page or with /memory brief.',
}
