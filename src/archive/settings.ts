// The part of the config that the panel can change.
import { isDeepStrictEqual } from 'node:util'
import { type Config, configOf, type GivenConfig, type Settings, settingsSchema } from '../model/config.ts'
import { MemoryError } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import type { Db } from '../store/db.ts'
import { setSetting, settingsOf } from '../store/settings.ts'

export function configInForce(db: Db, given: GivenConfig): Config {
  // Checked again, since one of them says where text may be sent.
  const stored = Array.from(settingsOf(db, 'config'), ([key, value]) => settingsSchema.safeParse({ [key]: value }).data)
  return configOf(given, Object.assign({}, ...stored))
}

/** Only what differs is written, so that a default which nobody chose can still change, and wins no merge. */
export function changeSettings(db: Db, given: GivenConfig, changes: Settings): Promise<void> {
  return db.write(() => {
    const config = configInForce(db, given)
    for (const [key, value] of Object.entries(changes) as [keyof Settings, unknown][]) {
      if (value === undefined || isDeepStrictEqual(value, config[key] ?? null)) continue
      if (given[key] !== undefined) throw new MemoryError('refused', ofField(key, message('setInConfig')))
      setSetting(db, 'config', key, value)
    }
  })
}
