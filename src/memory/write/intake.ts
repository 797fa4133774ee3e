// The one way in. Every message and note, from any source, is masked, stored and indexed here.
import { LIMITS, MASKED_CHARS } from '../../limits.ts'
import type { Entry, Marks } from '../../model.ts'
import { packTraits } from '../../posting.ts'
import { handlesOf, linksOf } from '../../retrieve/corrections.ts'
import { claimsNear, saveClaim, saveCorrection } from '../../store/corrections.ts'
import type { Db } from '../../store/db.ts'
import { findEntry, insertEntry, keyOfId, type NewEntry } from '../../store/entries.ts'
import { hasTombstone } from '../../store/erase.ts'
import { indexEntry } from '../../store/word-index.ts'
import { claimsOf } from '../../text/claims.ts'
import { isHollow } from '../../text/cues.ts'
import { statedTimes } from '../../text/dates/read.ts'
import { estimateTokens } from '../../text/estimate.ts'
import { searchableText } from '../../text/searchable.ts'
import { tokenize } from '../../text/tokenize.ts'
import type { Core } from '../core.ts'

export const UNMARKED: Marks = { pinned: false, retracted: false, neverInject: false, reinstated: false }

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
  const traits = traitsOf(fresh)
  const times = statedTimes(isTestimony(fresh) ? fresh.text : '', { now: fresh.time, timeZone: TIME_ZONE })
  const entry = insertEntry(db, fresh, traits, times)
  derive(db, entry, traits)
  return entry
}

/** The user's words and notes can date an event or correct a fact; what a model or a tool says cannot. */
const isTestimony = ({ source }: NewEntry): boolean => source === 'user' || source === 'note'

export function traitsOf({ source, text }: NewEntry): number {
  const hollow = source !== 'tool' && isHollow(text, source === 'assistant')
  return packTraits(source, hollow, estimateTokens(text.slice(0, LIMITS.indexedToolChars)))
}

/** Writes what can be rebuilt from an entry: its index row, its claims and its corrections. */
export function derive(db: Db, entry: Entry, traits: number): void {
  const text = searchableText(entry, entry.source === 'tool' ? LIMITS.indexedToolChars : Infinity)
  indexEntry(db, entry, traits, [...new Set(tokenize(text))])

  const replaced = entry.note?.replaces && findEntry(db, entry.note.replaces)
  if (replaced) {
    saveCorrection(db, {
      older: replaced.key,
      newer: entry.key,
      span: { start: 0, end: replaced.text.length },
      value: '',
    })
  }
  for (const claim of isTestimony(entry) ? claimsOf(entry.text) : []) {
    const handles = handlesOf(claim)
    const stated = { ...claim, key: entry.key, time: entry.time, session: entry.session }
    for (const link of linksOf(stated, claimsNear(db, entry, handles))) saveCorrection(db, link)
    saveClaim(db, entry, claim, handles)
  }
}
