// Hidden phrases. One is stored as text, so a forgetting must reach it too.
import { randomUUID } from 'node:crypto'
import type { z } from 'zod'
import { invalid } from '../errors/error.ts'
import { message, ofField } from '../errors/message.ts'
import { reindexAround } from '../indexing/lists.ts'
import type { Act } from '../model/act.ts'
import { type Entry, extrasOf } from '../model/entry.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { erasePhrase, newAct, phraseActs, saveAct } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey } from '../store/entries.ts'
import type { Maintenance } from '../store/maintenance.ts'
import { requestScrub } from '../store/scrub.ts'
import { MASK } from '../text/markers.ts'
import { hasPhrase } from '../text/phrase.ts'
import { hasWords } from '../text/spans.ts'
import type * as inputs from './inputs.ts'
import { keysContaining } from './selection.ts'
import { findSideText } from './side-text.ts'
import { saveTicks } from './undo.ts'

/** As stored text would have it. Throws for a secret alone, whose marker would stand for every other secret too. */
export function storedPhrase({ masker }: Pick<WriteAccess, 'masker'>, typed: string): string {
  const phrase = masker.mask(typed)
  if (phrase !== typed && !hasWords(phrase.replaceAll(MASK, ''))) throw invalid(ofField('phrase', message('isSecret')))
  return phrase
}

/** Withholds every sentence that has it. Gives the act's id. */
export function hidePhrase(
  { db, masker }: WriteAccess,
  { phrase, ticks }: z.output<typeof inputs.phrase>,
): Promise<string> {
  return db.write(() => {
    const id = randomUUID()
    const act: Act = {
      ...newAct(Date.now()),
      id,
      mark: 'neverInject',
      ref: null,
      phrase: storedPhrase({ masker }, phrase),
    }
    saveAct(db, act)
    saveTicks(
      db,
      id,
      ticks.filter(({ ticked }) => !ticked),
    )
    reindexAround(db, act)
    return id
  })
}

type Worded = Pick<Entry, 'text' | 'note'>

const holdsPhrase = ({ text, note }: Worded, phrase: string): boolean =>
  [text, ...extrasOf(note)].some((part) => hasPhrase(part, phrase))

/** Whether a forgetting takes a phrase out of an entry. Without `left`, all of the entry goes. */
export const losesPhrase = (entry: Worded, phrase: string, left?: Worded): boolean =>
  holdsPhrase(entry, phrase) && !(left && holdsPhrase(left, phrase))

/** Keys of the entries that have a phrase, the newest first. */
export async function keysWithPhrase(maintenance: Maintenance, phrase: string): Promise<number[]> {
  const [longest] = phrase.split(/\s+/).sort((a, b) => b.length - a.length)
  const hasIt = (key: number): boolean =>
    entriesByKey(maintenance.db, [key]).some((entry) => holdsPhrase(entry, phrase))
  return (await keysContaining(maintenance, longest!, {})).filter(hasIt)
}

/** Call with whatever is being forgotten, here or by another store's word. */
export function noteForgottenPhrases(db: Db, isForgotten: (phrase: string) => boolean): void {
  for (const act of phraseActs(db))
    if (!act.forgotten && isForgotten(act.phrase!)) saveAct(db, { ...act, forgotten: true })
}

/** Erases each phrase that is noted as forgotten, once no stored text has it. */
export async function eraseForgottenPhrases(maintenance: Maintenance): Promise<void> {
  const { db } = maintenance
  for (const { id, phrase } of phraseActs(db).filter(({ forgotten }) => forgotten)) {
    if (findSideText(db, (text) => hasPhrase(text, phrase!)).length > 0) continue
    if ((await keysWithPhrase(maintenance, phrase!)).length > 0) continue
    await db.write(() => {
      erasePhrase(db, id)
      requestScrub(db)
    })
  }
}
