// The shape of a block and of its lines.
import type { Language } from '../errors/message.ts'
import type { Block, BlockItem, BlockKind } from '../model/block.ts'
import { differencesOf, type Entry, type Origin, type Statement } from '../model/entry.ts'
import { AFTER_REF } from '../model/ref.ts'
import { formatDay, formatTime } from './format.ts'
import { quoteInline } from '../text/defuse.ts'
import { countTokens } from '../text/estimate.ts'
import { hasPhrase } from '../text/phrase.ts'
import { PHRASES } from './phrases.ts'

export interface Locale {
  language: Language
  timeZone: string
  /** A line from another branch or subfolder says so. */
  here?: Origin
}

/** `id` tells apart blocks of one kind: the rule of a reminder, or the compaction of a refill. */
const opening = (kind: BlockKind, id?: string): string => `<memory kind="${kind}"${id ? ` id="${id}"` : ''}>`

export const frame = (kind: BlockKind, language: Language, lines: string[], id?: string): string =>
  [opening(kind, id), PHRASES[language].heading[kind], ...lines, '</memory>'].join('\n')

export function speakerOf({ source, note }: Pick<Entry, 'source' | 'note'>, language: Language): string {
  return source === 'note' ? PHRASES[language].note[note!.author] : PHRASES[language].speaker[source]
}

const NAME_CHARS = 60

function elsewhere({ branch, subfolder }: Origin, { language, here }: Locale): string {
  const { onBranch, inSubfolder } = PHRASES[language]
  const named = (name: string): string => quoteInline(name.slice(-NAME_CHARS).toWellFormed()).replaceAll(':', ' ')
  const differs = differencesOf({ branch, subfolder }, here)
  const parts = [
    differs.branch && onBranch(named(branch!)),
    differs.subfolder && subfolder && inSubfolder(named(subfolder)),
  ].filter(Boolean)
  return parts.length > 0 ? ` (${parts.join(', ')})` : ''
}

type Quoted = Entry & Pick<Statement, 'doubted'>

/** For the outdated values that an excerpt still has. */
function doubtsIn({ doubted = [] }: Quoted, excerpt: string, language: Language): string[] {
  const values = doubted.filter((value) => hasPhrase(excerpt, value))
  return values.map((value) => PHRASES[language].markedOutdated(quoteInline(value).replaceAll(/[:()]/g, ' ')))
}

/** With a `label` it is a model's summary. It says so, except in the brief, whose heading does. */
export function quoteLine(
  { entry, excerpt, label, times }: { entry: Quoted; excerpt: string; label?: string; times?: number },
  locale: Locale,
  kind?: BlockKind,
): string {
  const { language, timeZone } = locale
  const phrases = PHRASES[language]
  // The only tool entries that a block quotes are the assistant's own calls.
  const speaker = label ? phrases.summary(label) : entry.source === 'tool' ? phrases.call : speakerOf(entry, language)
  const said =
    kind === 'brief'
      ? `${formatDay(entry.time, timeZone)} ${label ?? speaker}`
      : `${formatTime(entry.time, timeZone)} ${speaker}`
  const doubts = doubtsIn(entry, excerpt, language).map((doubt) => ` (${doubt})`)
  return `[${entry.ref}] ${said}${elsewhere(entry, locale)}${doubts.join('')}${times ? ` ×${times}` : ''}: ${excerpt}`
}

/** A note that seems to have been corrected is dated, and points to the `later` statement. */
export function standingLine(entry: Quoted, text: string, { language, timeZone }: Locale, later?: string): string {
  const phrases = PHRASES[language]
  const labels = [
    phrases.slot[entry.note?.slot ?? 'pinned'],
    speakerOf(entry, language),
    ...doubtsIn(entry, text, language),
  ]
  if (later) labels.push(phrases.seeLater(formatTime(entry.time, timeZone), later))
  return `[${entry.ref}] (${labels.join('; ')}) ${text}`
}

/** After a date come the speaker and a colon. The labels of one of the tool's lines may have colons of their own. */
const SPEAKER = String.raw`(?<=\d )(?!work in “|“)(?:[^:(]{1,60}\(.{0,300}?\)(?: ×\d+)?|[^:]{1,200}): `
const LABEL = new RegExp(String.raw`^\[\w+\] ${AFTER_REF} (?:${SPEAKER})?`)

/** What a line of either shape quotes, or one of the tool's. */
export const withoutLabel = (line: string): string => line.replace(LABEL, '')

/** The same, less the signs of what was left out. */
export const quotationIn = (line: string): string => withoutLabel(line).replaceAll('…', ' ').trim()

/** A guard's words come back as a call's result, perhaps inside a program's JSON. */
export const withoutGuardBlocks = (output: string): string =>
  output.replaceAll(/<memory kind=\\*"guard[^]*?(?:<\/memory>|$)/g, '(stopped by a rule)')

export const blockOf = (kind: BlockKind, text: string, items: BlockItem[] = []): Block => ({
  kind,
  text,
  tokens: countTokens(text),
  items,
})
