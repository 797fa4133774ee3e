import { z } from 'zod'
import { clock, filter, forModel, limit, name, speechOnly } from '../model/inputs.ts'
import { DEFAULT_PAGE_SIZE, LIMITS } from '../model/limits.ts'

export const searchOptions = filter.extend(clock.shape).extend({
  forModel,
  limit: limit.default(DEFAULT_PAGE_SIZE),
  offset: z.int().min(0).max(LIMITS.pageSize).default(0),
  /** The workspace whose hits come first. */
  prefer: name.optional(),
  /** The session that asks, so that nothing off the record is sent to an embedding model. */
  askedIn: name.optional(),
  /** The last word may be unfinished. */
  typing: z.boolean().default(false),
  speechOnly,
})
