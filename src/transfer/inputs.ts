import { z } from 'zod'

export const EXPORT_FORMATS = ['backup', 'jsonl'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export const exportOptions = z.object({ format: z.enum(EXPORT_FORMATS).default('backup') })

export const importOptions = z.object({
  /** Another person's file brings no notes about the user or the assistant, and no settings. */
  isOwn: z.boolean().default(true),
})
