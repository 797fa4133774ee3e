import { z } from 'zod'

export const exportOptions = z.object({ format: z.enum(['backup', 'jsonl']).default('backup') })

export const importOptions = z.object({
  /** Another person's file brings no notes about the user or the assistant, and no settings. */
  isOwn: z.boolean().default(true),
})
