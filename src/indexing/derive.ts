// All that is derived from one entry. Add to it here, and raise the version.
import { type Entry, isUserMessageOrNote } from '../model/entry.ts'
import { isStatement, wordsOfFact } from '../model/fact.ts'
import { LIMITS } from '../model/limits.ts'
import { keyOf, packTraits } from '../model/posting.ts'
import { isPutAway, marksOn, viewerOf, visibleByKey } from '../policy/visibility.ts'
import { Withholding } from '../policy/withholding.ts'
import { actsOn, correctionsBy, listOf } from '../store/acts.ts'
import type { Db } from '../store/db.ts'
import { entriesByKey, findEntry, saveMarkTimes } from '../store/entries.ts'
import { awaitExtraction } from '../store/extraction.ts'
import { factsFrom, sourcesRestingOn } from '../store/facts.ts'
import { deleteClaimsAndLinks } from '../store/guesses.ts'
import { addToIndex, deleteEventTime, postingsOf, removeFromIndex, saveEventTime } from '../store/word-index.ts'
import { isUninformative } from '../text/cues.ts'
import { statedTimesOf } from '../text/dates/read.ts'
import { estimateTokens } from '../text/estimate.ts'
import { searchableText } from '../text/searchable.ts'
import { textOf } from '../text/sentences.ts'
import { tokenize } from '../text/tokenize.ts'
import { linkCorrections } from './corrections.ts'

/** A store that was derived under another version is derived afresh, in the background. */
export const DERIVATION_VERSION = 7

/** The passages that a note corrects. It may share no word with them, as "It is 8150 now" does not. */
function correctedBy(db: Db, { ref, note }: Entry): string[] {
  const passages = note
    ? correctionsBy(db, ref).flatMap(({ id }) => listOf(db, id).filter(({ original }) => original))
    : []
  return passages.map((span) => textOf(entriesByKey(db, [span.entry])[0]!.text, span))
}

/** Keys of the entries that have a fact or a correction drawn from these, which may be among them. */
export function dependentsOf(db: Db, entries: Pick<Entry, 'key' | 'ref'>[]): number[] {
  const keys = entries.map(({ key }) => key)
  const notes = entries
    .flatMap(({ ref }) => actsOn(db, ref))
    .flatMap(({ note }) => (note ? (findEntry(db, note)?.key ?? []) : []))
  return [...sourcesRestingOn(db, keys), ...notes]
}

/** Not those of a fact that has a hidden phrase or rests on something hidden, which would be found by them. */
function wordsOfFactsFrom(db: Db, key: number): string[] {
  // By marks alone: what is only waiting to be checked would not be indexed again.
  const areShown = (keys: number[]): boolean =>
    visibleByKey(db, viewerOf(false), keys).every((entry) => !marksOn(entry).has('neverInject'))
  return factsFrom(db, [key])
    .filter((fact) => isStatement(fact) && !new Withholding(db, Date.now()).hidesFact(fact, areShown))
    .map(({ fields }) => wordsOfFact(fields))
}

/** An entry is also found by what it corrects, and by the words of its facts. */
function index(db: Db, entry: Entry): void {
  const { key, source, text } = entry
  const isSpeech = source === 'user' || source === 'assistant'
  const uninformative = isSpeech && isUninformative(text, source === 'assistant')
  const traits = packTraits(source, uninformative, estimateTokens(text.slice(0, LIMITS.indexedToolChars)))
  const own = searchableText(entry, source === 'tool' ? LIMITS.indexedToolChars : Infinity)
  const ofFacts = isSpeech ? wordsOfFactsFrom(db, key) : []
  addToIndex(db, entry, traits, tokenize([own, ...ofFacts, ...correctedBy(db, entry)].join('\n')))
}

/** For entries whose facts or corrected passages have changed, once in a transaction. One that is not derived yet is left for that. */
export function reindex(db: Db, keys: number[]): void {
  for (const entry of entriesByKey(db, postingsOf(db, [...new Set(keys)]).map(keyOf))) {
    removeFromIndex(db, entry)
    index(db, entry)
  }
}

export function derive(db: Db, entry: Entry): void {
  const { key, source } = entry
  index(db, entry)
  // Format 1 keeps no list of what is marked.
  if (isPutAway(entry)) saveMarkTimes(db, key, entry.markedAt)
  if (!isUserMessageOrNote(entry)) return

  const { happened } = statedTimesOf(entry)
  if (happened) saveEventTime(db, key, happened)
  linkCorrections(db, entry, DERIVATION_VERSION)
  if (source === 'user') awaitExtraction(db, key)
}

/** Removes what any version derived from an entry. Forgetting needs none of this but the index: the rest cascades. */
export function underive(db: Db, entry: Entry): void {
  removeFromIndex(db, entry)
  if (!isUserMessageOrNote(entry)) return
  deleteEventTime(db, entry.key)
  deleteClaimsAndLinks(db, entry.key)
}
