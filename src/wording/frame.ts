// The shape of a block, and how to recognise one in the model's context.
import type { BlockKind, Clock, Entry, Language } from '../model.ts'
import { formatTime } from '../text/dates/format.ts'
import { PHRASES } from './phrases.ts'

export interface Voice extends Clock {
  language: Language
}

/** `id` tells apart blocks of one kind: the rule of a reminder, or the compaction of a refill. */
const opening = (kind: BlockKind, id?: string): string => `<memory kind="${kind}"${id ? ` id="${id}"` : ''}>`

export const frame = (kind: BlockKind, language: Language, lines: string[], id?: string): string =>
  [opening(kind, id), PHRASES[language].heading[kind], ...lines, '</memory>'].join('\n')

/** Quoted text cannot fake this, since it is defused. */
export const hasBlock = (shown: string, kind: BlockKind, id?: string): boolean => shown.includes(opening(kind, id))

export function speakerOf({ source, note }: Pick<Entry, 'source' | 'note'>, language: Language): string {
  return source === 'note' ? PHRASES[language].note[note!.author] : PHRASES[language].speaker[source]
}

export const lineStart = (entry: Pick<Entry, 'ref' | 'time'>, timeZone: string): string =>
  `[${entry.ref}] ${formatTime(entry.time, timeZone)}`

export const quoteLine = (entry: Entry, excerpt: string, { language, timeZone }: Voice): string =>
  `${lineStart(entry, timeZone)} ${speakerOf(entry, language)}: ${excerpt}`

export const standingLine = (entry: Entry, text: string, language: Language): string =>
  `[${entry.ref}] (${PHRASES[language].slot[entry.note?.slot ?? 'pinned']}; ${speakerOf(entry, language)}) ${text}`
