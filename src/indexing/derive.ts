// All that is derived from one entry. Add to it here, and raise the version.
import { LIMITS } from '../limits.ts'
import { type Entry, isStatedByUser } from '../model.ts'
import { packTraits } from '../posting.ts'
import { deleteClaimsAndLinks } from '../store/corrections.ts'
import type { Db } from '../store/db.ts'
import { addToIndex, deleteEventTime, removeFromIndex, saveEventTime } from '../store/word-index.ts'
import { isUninformative } from '../text/cues.ts'
import { statedTimesOf } from '../text/dates/read.ts'
import { estimateTokens } from '../text/estimate.ts'
import { searchableText } from '../text/searchable.ts'
import { withoutControlCodes } from '../text/terminal.ts'
import { tokenize } from '../text/tokenize.ts'
import { linkCorrections } from './corrections.ts'

/** A store that was derived under another version is derived afresh, in the background. */
export const DERIVATION_VERSION = 2

const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone

export function derive(db: Db, stored: Entry): void {
  const entry = { ...stored, text: withoutControlCodes(stored.text) }
  const { key, source, text } = entry
  const uninformative = (source === 'user' || source === 'assistant') && isUninformative(text, source === 'assistant')
  const traits = packTraits(source, uninformative, estimateTokens(text.slice(0, LIMITS.indexedToolChars)))
  addToIndex(db, entry, traits, tokenize(searchableText(entry, source === 'tool' ? LIMITS.indexedToolChars : Infinity)))
  if (!isStatedByUser(entry)) return

  const { happened } = statedTimesOf(entry, TIME_ZONE)
  if (happened) saveEventTime(db, key, happened)
  linkCorrections(db, entry, DERIVATION_VERSION)
}

/** Removes what any version derived from an entry. Forgetting needs none of this but the index: the rest cascades. */
export function underive(db: Db, entry: Entry): void {
  removeFromIndex(db, entry)
  if (!isStatedByUser(entry)) return
  deleteEventTime(db, entry.key)
  deleteClaimsAndLinks(db, entry.key)
}
