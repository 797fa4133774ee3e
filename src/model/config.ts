import { z } from 'zod'
import { type Language, LANGUAGES } from '../errors/message.ts'
import { filled } from './inputs.ts'
import { LIMITS } from './limits.ts'

const tokens = z.int().min(100).max(LIMITS.blockTokens)
const chars = z.int().min(200).max(LIMITS.blockChars)

const endpoint = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'notHttp', abort: true })
    .refine((url) => !/^[^/]*\/\/[^/]*@|\?/.test(url), 'hasCredentials'),
  model: filled(200),
})

export const modelName = z.strictObject({
  provider: filled(200),
  model: filled(200),
})

/** A name or address of this machine, with or without a port. */
export const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d{1,5})?$/i

export const isLoopback = (url: string): boolean => LOOPBACK_HOST.test(new URL(url).host)

/** The panel can name only this machine, and no key. */
export const localEndpoint = endpoint.extend({ url: endpoint.shape.url.refine(isLoopback, 'notLoopback') })

/** The settings that travel in backups. The others would have another machine spend money or send text. */
export const sharedSettings = z.strictObject({
  language: z.enum(['auto', ...LANGUAGES]),
  suggestRules: z.boolean(),
  guardRules: z.boolean(),
  briefTokens: tokens,
  bandHours: z.number().min(1).max(240),
  bandTokens: tokens,
  recallTokens: tokens,
})

/** What the panel can change. It is kept in the store, and a key that the config sets comes first. */
export const settingsSchema = sharedSettings
  .extend({
    facts: z.literal(['new', true, false]),
    factModel: modelName.nullable(),
    factTokensPerDay: z.int().min(10_000),
    embeddings: localEndpoint.nullable(),
  })
  .partial()

export const DEFAULT_SETTINGS = {
  language: 'auto' as 'auto' | Language,
  suggestRules: true,
  guardRules: true,
  briefTokens: 2400,
  bandHours: 24,
  bandTokens: 450,
  recallTokens: 400,
  facts: 'new' as 'new' | boolean,
  factTokensPerDay: 200_000,
}

export const configSchema = z.object({
  dataDir: z.string().min(1).optional(),
  autoCapture: z.boolean().default(true),
  backfill: z.boolean().default(true),
  ...settingsSchema.shape,
  factModel: modelName.optional(),
  bootChars: chars.optional(),
  recallChars: chars.optional(),
  workspaceLabels: z.record(z.string(), z.string().min(1).max(LIMITS.labelChars)).default({}),
  embeddings: endpoint
    .extend({
      apiKeyEnv: z
        .string()
        .regex(/^[A-Za-z_]\w*$/, 'notVariable')
        .optional(),
    })
    .optional(),
})

export type Settings = z.output<typeof settingsSchema>
export type ConfigInput = z.input<typeof configSchema>
/** As the plugin's row or a caller gives it. */
export type GivenConfig = z.output<typeof configSchema> & { dataDir: string; dshHome?: string }
/** In force: the given one, over the settings, over their defaults. */
export type Config = GivenConfig & typeof DEFAULT_SETTINGS

export function configOf(given: GivenConfig, stored: Settings = {}): Config {
  const layers = [DEFAULT_SETTINGS, stored, given].flatMap((layer): [string, unknown][] => Object.entries(layer))
  return Object.fromEntries(layers.filter(([, value]) => value !== undefined && value !== null)) as Config
}

export const STANDING_TOKENS = 400
/** For what is learned after a session has had its brief. */
export const BRIEF_UPDATE_TOKENS = 400
export const REFILL_TOKENS = 1000
/** The most that a model may write for one batch of exchanges. */
export const FACT_ANSWER_TOKENS = 3000
export const RECALL_DEADLINE_MS = 500
/** Shorter, since one turn may have many failed commands. */
export const REMEDY_DEADLINE_MS = 250
