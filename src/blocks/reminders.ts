import { listReminders } from '../archive/reminders.ts'
import type { Block } from '../model/block.ts'
import { quoteInline } from '../text/defuse.ts'
import { triggerTest } from '../text/triggers.ts'
import { blockOf, frame } from '../wording/frame.ts'
import type { BlockContext } from './context.ts'

/** One for each reminder that the message sets off, and that the model does not have yet. */
export function reminderBlocks({ db, locale: { language }, shown }: BlockContext, message: string): Block[] {
  const isSetOff = triggerTest(message)
  return listReminders(db, language)
    .filter(({ id, enabled, trigger }) => enabled && !shown.has('reminder', id) && isSetOff(trigger))
    .map(({ id, text }) => blockOf('reminder', frame('reminder', language, [quoteInline(text)], id)))
}
