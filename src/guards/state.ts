// Whether a rule's guard is switched on. It is kept by the line's id, and holds no text.
import type { z } from 'zod'
import { type Bans, type Entry, hasBans } from '../model/entry.ts'
import { type Fact, isRule } from '../model/fact.ts'
import { isSimpleGlob, LIMITS } from '../model/limits.ts'
import { isUsersOwn } from '../policy/withholding.ts'
import type { Db } from '../store/db.ts'
import { lineIdOf } from '../store/ids.ts'
import { setSetting, settingsOf } from '../store/settings.ts'
import type { storedSwitch } from './inputs.ts'
import type { GuardState } from './results.ts'

type Switch = z.output<typeof storedSwitch>

/** A model may have written a glob that no guard can use, or banned the home folder and so every project in it. */
export const bansOfFact = (fact: Fact): Bans =>
  isRule(fact)
    ? {
        commands: fact.fields.commands,
        paths: fact.fields.paths?.filter((glob) => isSimpleGlob(glob) && !/^~[\\/*]*$/.test(glob)),
      }
    : {}

/** Make one for each operation. */
export class GuardSwitches {
  readonly #switches: Map<string, Switch>

  constructor(db: Db) {
    this.#switches = settingsOf(db, 'guard')
  }

  /** Until it has been switched itself, a merged fact follows its parts. */
  ofFact({ id, fields }: Fact): GuardState {
    const ids = this.#switches.has(lineIdOf(id)) ? [id] : (fields.merged ?? [])
    return ids.map((own) => this.#of(lineIdOf(own), true)).find((state) => state !== 'on') ?? 'on'
  }

  ofNote(note: Entry): GuardState {
    return this.#of(note.ref, !isUsersOwn(note))
  }

  #of(id: string, mayRest: boolean): GuardState {
    const { off, overrides = [] } = this.#switches.get(id) ?? {}
    return off ? 'off' : mayRest && overrides.length >= LIMITS.overrides ? 'resting' : 'on'
  }
}

/** Either way, the count of overrides starts again. Call inside a transaction. */
export const switchGuard = (db: Db, id: string, on: boolean): void => setSetting(db, 'guard', id, { off: !on })

/** A note that takes over the bans of a guard which is not on starts switched off. */
export function inheritSwitch(db: Db, { ref }: Entry, given: Bans, former: GuardState): void {
  if (!hasBans(given) && former !== 'on') switchGuard(db, ref, false)
}

/** Idempotent. Call inside a transaction. */
export function noteOverride(db: Db, id: string, turn: string): void {
  const { off, overrides = [] } = settingsOf<Switch>(db, 'guard').get(id) ?? {}
  setSetting(db, 'guard', id, { off, overrides: [...new Set([...overrides, turn])].slice(-LIMITS.overrides) })
}
