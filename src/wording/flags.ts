// What the panel and the text reports say beside an entry. Each has its own words for these.
import type { Language } from '../errors/message.ts'
import type { Entry, Slot } from '../model/entry.ts'
import { formatLastDay } from './format.ts'
import { PAGE_PHRASES } from './page.ts'

/** Where it was said, and how it is kept. */
export function tagsOf(
  { branch, subfolder, tool, note, pinned }: Pick<Entry, 'branch' | 'subfolder' | 'tool' | 'note' | 'pinned'>,
  language: Language,
  words: { pinned: string; slots?: Record<Slot, string> },
): string[] {
  return [
    branch,
    subfolder && `${subfolder}/`,
    tool,
    note?.slot && (words.slots?.[note.slot] ?? note.slot),
    pinned && words.pinned,
    note?.expiresAt && PAGE_PHRASES[language].until(formatLastDay(note.expiresAt)),
  ].flatMap((tag) => tag || [])
}

const FLAGS = ['replaced', 'supersededBy', 'expired', 'retracted', 'passages', 'neverInject', 'truncated'] as const

export type Flag = (typeof FLAGS)[number]

type Flagged = Record<Exclude<Flag, 'passages'>, unknown> & { passages: unknown[] }

/** What to warn of. `supersededBy` is only for a guess. */
export function flagsOf(entry: Flagged): Flag[] {
  const set = { ...entry, supersededBy: !entry.replaced && entry.supersededBy, passages: entry.passages.length > 0 }
  return FLAGS.filter((flag) => set[flag])
}
