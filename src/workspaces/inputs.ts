import { z } from 'zod'
import { name } from '../model/inputs.ts'
import { LIMITS } from '../model/limits.ts'

export const offerAnswer = z.object({
  join: z.boolean(),
  /** Of the offer; by default the first. */
  id: z.int().optional(),
  /** Later clones of the same remote join unasked. */
  always: z.boolean().default(false),
})

export const move = z.object({ from: name, to: name })

export const label = z.object({ workspace: name, label: z.string().trim().max(LIMITS.labelChars) })
