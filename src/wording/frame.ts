// The shape of a block, and how to recognise one in the model's context.
import type { BlockKind, Entry, Language, Origin } from '../model.ts'
import { formatTime } from '../text/dates/format.ts'
import { quoteInline } from '../text/defuse.ts'
import { PHRASES } from './phrases.ts'

export interface Locale {
  language: Language
  timeZone: string
  /** A line from another branch or subfolder says so. */
  here?: Origin
}

/** `id` tells apart blocks of one kind: the rule of a reminder, or the compaction of a refill. */
const opening = (kind: BlockKind, id?: string): string => `<memory kind="${kind}"${id ? ` id="${id}"` : ''}>`

export const unheaded = (kind: BlockKind, lines: string[], id?: string): string =>
  [opening(kind, id), ...lines, '</memory>'].join('\n')

export const frame = (kind: BlockKind, language: Language, lines: string[], id?: string): string =>
  unheaded(kind, [PHRASES[language].heading[kind], ...lines], id)

/** Quoted text cannot fake this, since it is defused. */
export const hasBlock = (shown: string, kind: BlockKind, id?: string): boolean => shown.includes(opening(kind, id))

export function speakerOf({ source, note }: Pick<Entry, 'source' | 'note'>, language: Language): string {
  return source === 'note' ? PHRASES[language].note[note!.author] : PHRASES[language].speaker[source]
}

export const lineStart = (entry: Pick<Entry, 'ref' | 'time'>, timeZone: string): string =>
  `[${entry.ref}] ${formatTime(entry.time, timeZone)}`

const NAME_CHARS = 60

function elsewhere({ branch, subfolder }: Origin, { language, here }: Locale): string {
  const { onBranch, inSubfolder } = PHRASES[language]
  const named = (name: string): string => quoteInline(name.slice(-NAME_CHARS).toWellFormed()).replaceAll(':', ' ')
  const parts = [
    branch && here?.branch && branch !== here.branch && onBranch(named(branch)),
    subfolder && here && subfolder !== here.subfolder && inSubfolder(named(subfolder)),
  ].filter(Boolean)
  return parts.length > 0 ? ` (${parts.join(', ')})` : ''
}

export function quoteLine(
  { entry, excerpt, summary, times }: { entry: Entry; excerpt: string; summary?: string; times?: number },
  locale: Locale,
): string {
  const { language, timeZone } = locale
  // The only tool entries that a block quotes are the assistant's own calls.
  const speaker = entry.source === 'tool' ? PHRASES[language].call : speakerOf(entry, language)
  return `${lineStart(entry, timeZone)} ${speaker}${elsewhere(entry, locale)}${times ? ` ×${times}` : ''}: ${excerpt}${summary ? PHRASES[language].summary(summary) : ''}`
}

/** A note that seems to have been corrected is dated, and points to the `later` statement. */
export function standingLine(entry: Entry, text: string, { language, timeZone }: Locale, later?: string): string {
  const phrases = PHRASES[language]
  const labels = [phrases.slot[entry.note?.slot ?? 'pinned'], speakerOf(entry, language)]
  if (later) labels.push(phrases.seeLater(formatTime(entry.time, timeZone), later))
  return `[${entry.ref}] (${labels.join('; ')}) ${text}`
}

/** What a line of either shape quotes. */
export const withoutLabel = (line: string): string =>
  line.replace(/^\[\w+\] (?:\([^)]*\) |\d{4}-\d\d-\d\d \d\d:\d\d (?:(?!work in “|“)[^:]{1,200}: )?)/, '')

/** The same, less a model's summary and the signs of what was left out. */
export function quotationIn(line: string): string {
  const summaries = Object.values(PHRASES).map(({ summary }) => summary('\n').split('\n')[0]!)
  const quoted = summaries.reduce((text, opens) => text.split(opens)[0]!, withoutLabel(line))
  return quoted.replaceAll('…', ' ').trim()
}
