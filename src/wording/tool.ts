import { SLOTS } from '../model.ts'

const text = { type: 'string' } as const

/** Sent with every request, so each word counts. */
export const TOOL_DEFINITION = {
  description:
    'Memory of past sessions. recall: search by query. read: the original of a ref. remember: keep text as a note. ' +
    'retract: stop injecting a ref. sessions: recent ones, or a digest of session/from/to. stats: counts and health.',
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
      slot: { type: 'string', enum: SLOTS, description: 'Show in every session; only if the user asks' },
      pinned: { type: 'boolean' },
      expires: { ...text, description: 'ISO date' },
      cites: { type: 'array', items: text },
      replaces: { ...text, description: 'Ref that this note corrects' },
      undo: { type: 'boolean' },
    },
    required: ['action'],
  },
}
