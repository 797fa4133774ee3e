// What the panel and the text reports say beside an entry, or a line of a project's page. Each has its own words for these.
import type { Language } from '../errors/message.ts'
import type { Author, Entry, Slot } from '../model/entry.ts'
import { formatLastDay } from './format.ts'
import { PAGE_PHRASES } from './page.ts'

type Kept = Pick<Entry, 'note' | 'workspace'>

const lastDayOf = (note: Entry['note'] | undefined, language: Language): string | undefined =>
  note?.expiresAt ? PAGE_PHRASES[language].until(formatLastDay(note.expiresAt)) : undefined

/** Whose a line is, unless it is a note of the user's, and where and how long it holds. */
export function tagsOfLine(
  { entry, said, gone }: { entry?: Kept; said: unknown[]; gone?: string },
  language: Language,
  words: { authors: Record<Author, string>; pinned: string; everywhere: string },
): string[] {
  const phrases = PAGE_PHRASES[language]
  return [
    entry && entry.note?.author !== 'user' && (entry.note ? words.authors[entry.note.author] : words.pinned),
    entry?.workspace === null && words.everywhere,
    lastDayOf(entry?.note, language),
    gone && phrases.gone(gone),
    said.length > 1 && phrases.times(said.length),
  ].flatMap((tag) => tag || [])
}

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
    lastDayOf(note, language),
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
