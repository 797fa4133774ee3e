import { z } from 'zod'

const tokens = z.int().min(100).max(8000)
const chars = z.int().min(200).max(32_000)

export const configSchema = z.object({
  dataDir: z.string().min(1).optional(),
  autoCapture: z.boolean().default(true),
  backfill: z.boolean().default(true),
  suggestRules: z.boolean().default(true),
  facts: z.boolean().default(false),
  factTokensPerDay: z.int().min(10_000).default(200_000),
  language: z.enum(['auto', 'en', 'zh']).default('auto'),
  bandHours: z.number().min(1).max(240).default(24),
  bandTokens: tokens.default(450),
  recallTokens: tokens.default(400),
  bootChars: chars.optional(),
  recallChars: chars.optional(),
  workspaceLabels: z.record(z.string(), z.string().min(1).max(80)).default({}),
  embeddings: z
    .strictObject({
      url: z
        .url({ protocol: /^https?$/, error: 'notHttp' })
        .refine((url) => !/^[^/]*\/\/[^/]*@|\?/.test(url), 'hasCredentials'),
      model: z.string().min(1),
      apiKeyEnv: z
        .string()
        .regex(/^[A-Za-z_]\w*$/, 'notVariable')
        .optional(),
    })
    .optional(),
})

export type ConfigInput = z.input<typeof configSchema>
export type Config = z.output<typeof configSchema> & { dataDir: string }

export const STANDING_TOKENS = 400
export const RULES_TOKENS = 200
export const REFILL_TOKENS = 1000
/** The most that a model may write for one batch of exchanges. */
export const FACT_ANSWER_TOKENS = 3000
export const RECALL_DEADLINE_MS = 500
/** Shorter, since one turn may have many failed commands. */
export const REMEDY_DEADLINE_MS = 250
