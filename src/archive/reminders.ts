// The reminders that are built in, and the user's own. The routes and the library call them rules.
import type { z } from 'zod'
import { invalid, noSuchId } from '../errors/error.ts'
import { type Language, message, ofField } from '../errors/message.ts'
import type { WriteAccess } from '../policy/admission.ts'
import type { Db } from '../store/db.ts'
import { refOf } from '../store/ids.ts'
import { removeSetting, setSetting, settingsOf } from '../store/settings.ts'
import type { Masker } from '../text/secrets/mask.ts'
import { compileTrigger } from '../text/triggers.ts'
import { BUILT_IN_REMINDERS } from '../wording/reminders.ts'
import type * as inputs from './inputs.ts'
import type { Rule } from './results.ts'

type Fields = z.output<typeof inputs.rule>

export function listReminders(db: Db, language: Language = 'en'): Rule[] {
  const switches = settingsOf<boolean>(db, 'rule-switch')
  return [
    ...BUILT_IN_REMINDERS.map(({ id, triggers, text }) => ({
      id,
      trigger: triggers.join('|'),
      text: text[language],
      builtIn: true,
    })),
    ...Array.from(settingsOf<Fields>(db, 'rule'), ([id, fields]) => ({ id, ...fields, builtIn: false })),
  ].map((reminder) => ({ ...reminder, enabled: switches.get(reminder.id) ?? true }))
}

/** Throws if it is no pattern, or would match every message. */
export function checkTrigger(trigger: string): void {
  if (compileTrigger(trigger).test('')) throw invalid(ofField('trigger', message('matchesAll')))
}

/** Checked and masked. Its id follows from its content, so the same reminder made on two machines is one. */
export function reminderOf(masker: Masker, { trigger, text }: Fields): { id: string; fields: Fields } {
  checkTrigger(trigger)
  if (masker.mask(trigger) !== trigger) throw invalid(ofField('trigger', message('holdsSecret')))
  const fields = { trigger, text: masker.mask(text) }
  return { id: refOf(JSON.stringify(fields)), fields }
}

export async function addReminder({ db, masker }: WriteAccess, input: Fields): Promise<Rule> {
  const { id, fields } = reminderOf(masker, input)
  await db.write(() => setSetting(db, 'rule', id, fields))
  return listReminders(db).find((reminder) => reminder.id === id)!
}

export async function switchReminder(db: Db, id: string, enabled: boolean): Promise<void> {
  if (!listReminders(db).some((reminder) => reminder.id === id)) throw noSuchId(id)
  await db.write(() => setSetting(db, 'rule-switch', id, enabled))
}

export const removeReminder = (db: Db, id: string): Promise<void> => db.write(() => removeSetting(db, 'rule', id))
