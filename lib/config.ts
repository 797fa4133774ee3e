import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'
import { invalid } from '../src/errors/error.ts'
import { type Message, message, ofField } from '../src/errors/message.ts'
import { describeIssues, parse } from '../src/errors/validation.ts'
import { configSchema, type GivenConfig } from '../src/model/config.ts'
import { NAME } from '../src/model/product.ts'
import { withHome } from '../src/text/paths.ts'

const absolute = (path: string): string => resolve(isAbsolute(path) ? path : withHome(path, homedir()))

export const dshHome = (): string => absolute(process.env.DSH_HOME || '~/.dsh')

/** `chosen` comes first, then the variable, then the config's folder, then the one under DSH's home. */
function dataDirOf({ chosen, configured }: { chosen?: string; configured?: string } = {}): string {
  return absolute(chosen || process.env.DSH_MEMORY_BAND_DIR || configured || join(dshHome(), NAME))
}

export const unknownKeysOf = (fields: object): string[] =>
  Object.keys(fields).filter((key) => !Object.hasOwn(configSchema.shape, key))

/** To ignore `datadir` would be to work on another store than the one that was meant. */
function refuseMisspelt(fields: object): void {
  const letters = (key: string): string => key.toLowerCase().replace(/[\W_]/g, '')
  for (const key of unknownKeysOf(fields)) {
    const meant = Object.keys(configSchema.shape).find((known) => letters(known) === letters(key))
    if (meant) throw invalid(ofField(key, message('misspelt', { meant })))
  }
}

/** For the library and the CLI, where a folder that is named outright is the one meant. Throws `invalid`. */
export function resolveConfig(input: unknown): GivenConfig {
  const config = parse(configSchema, input)
  refuseMisspelt(input as object)
  return { ...config, dataDir: dataDirOf({ chosen: config.dataDir }) }
}

export interface PluginConfig {
  config: GivenConfig
  /** With this the plugin does nothing, since a default might record what the user meant to keep out. */
  fault?: Message
  unknownKeys: string[]
}

/** Never throws, because that would stop DSH from booting. */
export function readPluginConfig(row: unknown): PluginConfig {
  const fields = row ?? {}
  const result = configSchema.safeParse(fields)
  const config = result.data ?? configSchema.parse({})
  const configured = configSchema.pick({ dataDir: true }).safeParse(fields).data?.dataDir
  const language = configSchema.pick({ language: true }).safeParse(fields).data?.language
  return {
    config: { ...config, language, dataDir: dataDirOf({ configured }), dshHome: dshHome() },
    fault: result.error && message('badConfig', { fault: describeIssues(result.error) }),
    unknownKeys: result.success ? unknownKeysOf(fields) : [],
  }
}
