// A hidden phrase is stored as text, so a forgetting must reach it too.
import type { Act } from '../model.ts'
import { phraseActs } from '../store/acts.ts'
import { entriesByKey } from '../store/entries.ts'
import { blanked, placesOfPhrase } from '../text/spans.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import type { Maintenance } from './scrub.ts'
import { keysContaining, searchFor, type Selection } from './selection.ts'

/** Keys of the entries that have a phrase, the newest first. */
export async function keysWithPhrase(maintenance: Maintenance, phrase: string): Promise<number[]> {
  const [longest] = phrase.split(/\s+/).sort((a, b) => b.length - a.length)
  const hasIt = (key: number): boolean =>
    entriesByKey(maintenance.db, [key]).some(({ text }) => placesOfPhrase(withoutControlCodes(text), phrase).length > 0)
  return (await keysContaining(maintenance, longest!, {})).filter(hasIt)
}

/** The hidden phrases that a forgetting takes the last of. One that is still needed to hide a sentence stays. */
export async function phrasesGoingWith(maintenance: Maintenance, selection: Selection): Promise<Act[]> {
  const passages = new Map(selection.passages().map((passage) => [passage.entry.key, passage]))
  const going: Act[] = []
  for (const act of phraseActs(maintenance.db)) {
    const phrase = act.phrase!
    const losesIt = (key: number): boolean => {
      const { entry, spans } = passages.get(key) ?? {}
      return entry
        ? placesOfPhrase(blanked(withoutControlCodes(entry.text), spans!), phrase).length === 0
        : selection.has(key)
    }
    const holders = await keysWithPhrase(maintenance, phrase)
    const isNamed = !!selection.containing && searchFor(selection.containing.text)(phrase) >= 0
    if ((isNamed || holders.length > 0) && holders.every(losesIt)) going.push(act)
  }
  return going
}
