import type { Memory } from '../../src/api/operations.ts'

const HITS = 10

/** How the tool and /memory search. What either prints may reach the model. */
export const searchFrom = (
  session: string | undefined,
  workspace: string | undefined,
): Parameters<Memory['search']>[1] => ({
  prefer: workspace,
  askedIn: session,
  limit: HITS,
  forModel: true,
})
