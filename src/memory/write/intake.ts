// The one way in. Every message and note, from any source, is masked and stored here.
import { LIMITS, MASKED_CHARS } from '../../limits.ts'
import type { Entry, Marks } from '../../model.ts'
import { packTraits } from '../../posting.ts'
import { insertEntry, keyOfId, type NewEntry } from '../../store/entries.ts'
import { hasTombstone } from '../../store/erase.ts'
import { isHollow } from '../../text/cues.ts'
import { statedTimes } from '../../text/dates/read.ts'
import { estimateTokens } from '../../text/estimate.ts'
import type { Core } from '../core.ts'

const UNMARKED: Marks = { pinned: false, retracted: false, neverInject: false, reinstated: false }

const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone

export type Draft = Pick<NewEntry, 'id' | 'source' | 'text' | 'time' | 'session' | 'workspace'> & Partial<NewEntry>

/** Call inside a transaction. Says why, when the entry was not stored. */
export function takeIn({ db, masker }: Core, draft: Draft): Entry | 'already stored' | 'forgotten' {
  // Masked even if it is not stored, for the masker to learn what later messages may repeat.
  const mask = (text: string): string => masker.mask(text, draft.session ?? '')
  const masked = mask(draft.text.slice(0, MASKED_CHARS))
  if (keyOfId(db, draft.id) !== undefined) return 'already stored'
  if (hasTombstone(db, draft.id)) return 'forgotten'

  const fresh: NewEntry = {
    ...UNMARKED,
    storedAt: Date.now(),
    markedAt: 0,
    tool: null,
    ...draft,
    text: masked.slice(0, LIMITS.messageChars).toWellFormed(),
    truncated: draft.truncated === true || Math.max(masked.length, draft.text.length) > LIMITS.messageChars,
    note: draft.note ? { ...draft.note, tags: draft.note.tags.map(mask) } : null,
  }
  const times = statedTimes(isTestimony(fresh) ? fresh.text : '', { now: fresh.time, timeZone: TIME_ZONE })
  return insertEntry(db, fresh, traitsOf(fresh), times)
}

/** The user's words and notes can date an event or correct a fact; what a model or a tool says cannot. */
export const isTestimony = ({ source }: NewEntry): boolean => source === 'user' || source === 'note'

function traitsOf({ source, text }: NewEntry): number {
  const hollow = source !== 'tool' && isHollow(text, source === 'assistant')
  return packTraits(source, hollow, estimateTokens(text.slice(0, LIMITS.indexedToolChars)))
}
