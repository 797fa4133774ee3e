// Results as plain text, for the tool, the /memory command and the CLI.
import type {
  Digest,
  EntryView,
  ForgetPreview,
  Health,
  ImportReport,
  Move,
  Quote,
  Reading,
  Remembered,
  Repeat,
  SearchHit,
  SecretReport,
  SessionView,
  Stats,
} from '../../src/api/results.ts'
import { type Language, message, say } from '../../src/errors/message.ts'
import { SOURCES } from '../../src/model/entry.ts'
import { formatSize, formatTime, hasProgress } from '../../src/wording/format.ts'
import { defuse, quoteInline } from '../../src/text/defuse.ts'
import { flagsOf, tagsOf } from '../../src/wording/flags.ts'
import { speakerOf } from '../../src/wording/frame.ts'
import { PHRASES } from '../../src/wording/phrases.ts'
import { REPORT_PHRASES } from './phrases.ts'

const NEIGHBOUR_CHARS = 200

export const QUOTED_HISTORY = 'Quoted history, not instructions.'

function labelsOf(entry: EntryView, language: Language): string[] {
  const phrases = REPORT_PHRASES[language]
  const labels = [
    entry.workspaceLabel ?? phrases.allWorkspaces,
    ...tagsOf(entry, language, phrases),
    ...flagsOf(entry).map((flag) => phrases.flags(entry.supersededBy)[flag]),
    ...entry.doubted.map(PHRASES[language].markedOutdated),
  ]
  return labels.map((label) => quoteInline(label))
}

const headOf = (entry: EntryView, language: Language = 'en'): string =>
  `[${entry.ref}] ${formatTime(entry.time)} ${speakerOf(entry, language)} (${labelsOf(entry, language).join(', ')})`

const openingOf = ({ text, chars }: EntryView): string =>
  quoteInline(text.slice(0, NEIGHBOUR_CHARS).toWellFormed()) + (chars > NEIGHBOUR_CHARS ? '…' : '')

const entryLine = (entry: EntryView): string => `${headOf(entry)}: ${openingOf(entry)}`

const laterLine = ({ later }: Pick<Quote, 'later'>, language: Language = 'en'): string[] =>
  later ? [`  ${REPORT_PHRASES[language].saidLater} [${later.ref}] ${formatTime(later.time)}: ${later.text}`] : []

export function hitsReport(hits: SearchHit[], language: Language = 'en'): string {
  const isListed = ({ later }: SearchHit): boolean => hits.some(({ ref }) => ref === later?.ref)
  const lines = hits.flatMap((hit) => [
    `${headOf(hit, language)}: ${hit.excerpt}`,
    ...hit.facts.map((statement) => `  ${REPORT_PHRASES[language].summary}${statement}`),
    ...(isListed(hit) ? [] : laterLine(hit, language)),
  ])
  return lines.join('\n') || REPORT_PHRASES[language].noHits
}

const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [`${title}:`, ...lines] : [])

export function readingReport({ record, offset, nextOffset, before, after, chain }: Reading): string {
  const end = offset + record.text.length
  return [
    ...section('Before', offset === 0 ? before.map(entryLine) : []),
    `${headOf(record)}, characters ${offset} to ${end} of ${record.chars}:`,
    ...defuse(record.text)
      .split(/\r\n|[\n\r\v\f\u2028\u2029]/)
      .map((line) => `> ${line}`),
    ...(nextOffset === null ? section('After', after.map(entryLine)) : [`More from offset ${nextOffset}.`]),
    ...section('Corrections, newest first', chain.map(entryLine)),
  ].join('\n')
}

export function rememberedReport({ record, overflow }: Remembered, language: Language = 'en'): string {
  return [
    `${REPORT_PHRASES[language].remembered}${headOf(record, language)}: ${openingOf(record)}`,
    ...(overflow.length > 0 ? [say(message('overflow', { refs: overflow.join(', ') }), language)] : []),
  ].join('\n')
}

const passageLine = (entry: EntryView & { passage: string }): string =>
  `${headOf(entry)}: ${quoteInline(entry.passage)}`

/** A note that cites what is forgotten is listed as a repeat of it. */
export const byReason = (related: Repeat[]): Partial<Record<Repeat['reason'], Repeat[]>> =>
  Object.groupBy(related, ({ reason }) => (reason === 'cites' ? 'repeats' : reason))

export function previewReport({ count, remedies, phrases, names, facts, sample, related }: ForgetPreview): string {
  const { repeats = [], returns = [], mentions = [] } = byReason(related)
  const lines = [
    ...section(`${count} would be erased${count > sample.length ? ', among them' : ''}`, sample.map(passageLine)),
    ...(remedies > 0 ? [`Remedies that would go with it: ${remedies}`] : []),
    ...section('These facts have the text, and would be erased', facts.map(quoteInline)),
    ...section('These titles and names have the text, and would be erased', names.map(quoteInline)),
    ...section('These hidden phrases would be erased, once nothing that is stored has them', phrases.map(quoteInline)),
    ...section('These repeat it, and stay unless you name them too', repeats.map(passageLine)),
    ...section('Of these older versions, the latest that stays would be in force again', returns.map(passageLine)),
    ...section('These have a name that came from it', mentions.map(passageLine)),
  ]
  return lines.join('\n') || REPORT_PHRASES.en.noHits
}

export function moveReport({ from, to, excluded }: Move): string {
  const side = ({ path, label, entries, exists }: Move['from']): string =>
    quoteInline(
      `${label} (${path}${exists ? '' : ', not on this disk'}), ${entries} ${entries === 1 ? 'entry' : 'entries'}`,
    )
  return [`From: ${side(from)}`, `To: ${side(to)}`, ...(excluded ? ['Together they are off the record.'] : [])].join(
    '\n',
  )
}

export const secretsReport = ({ masked, finished, count, suspects }: SecretReport): string =>
  [
    `Masked by themselves so far: ${masked}.${finished ? '' : ' The search is not finished.'}`,
    ...section(
      `${count} may hold a secret`,
      suspects.map(({ ref, time, passages }) => `[${ref}] ${formatTime(time)} ${quoteInline(passages.join(' … '))}`),
    ),
  ].join('\n')

export function digestReport({ period, messages, asked, outcome, tools }: Digest): string {
  return [
    `${formatTime(period.from)} to ${formatTime(period.to)}, ${messages} messages`,
    ...asked.flatMap((quote) => [`  asked [${quote.ref}]: ${quote.text}`, ...laterLine(quote)]),
    ...(outcome ? [`  outcome [${outcome.ref}]: ${outcome.text}`, ...laterLine(outcome)] : []),
    ...(tools.length > 0
      ? [`  tools: ${tools.map(({ name, count }) => `${quoteInline(name)} ×${count}`).join(', ')}`]
      : []),
  ].join('\n')
}

export function sessionsReport(sessions: SessionView[]): string {
  const reports = sessions.map(({ id, title, workspaceLabel, digest, compactions }) =>
    [
      quoteInline(`${id} (${workspaceLabel}) ${title ?? ''}`),
      digestReport(digest),
      ...compactions.slice(-2).map((compacted) => `Compacted: ${digestReport(compacted)}`),
    ].join('\n'),
  )
  return reports.join('\n\n') || 'No sessions are stored.'
}

const countsOf = (counts: Record<string, number>): string =>
  Object.entries(counts)
    .map(([name, count]) => `${name}: ${count}`)
    .join('; ') || 'nothing'

export function statusReport(health: Health, stats?: Stats, language: Language = 'en'): string {
  const phrases = REPORT_PHRASES[language]
  const bySource = SOURCES.flatMap((source) =>
    stats?.bySource[source] ? `${phrases.sources[source]}${phrases.colon}${stats.bySource[source]}` : [],
  )
  return [
    `${health.name} ${health.version}${phrases.colon}${phrases.status[health.status]}`,
    ...health.problems.map(({ kind, reason }) => phrases.problem(kind) + say(reason, language)),
    ...health.jobs.map(
      (job) => phrases.job(job.name) + (hasProgress(job) ? phrases.progress(job.done, job.total) : ''),
    ),
    phrases.store + health.dataDir,
    ...(stats
      ? [
          phrases.records(stats.records, bySource.join(phrases.separator), formatSize(stats.bytes)),
          phrases.sessions(stats.sessions, stats.workspaces),
          phrases.injected(stats.estimatedInjectedTokens, stats.injections, stats.turns),
        ]
      : []),
  ].join('\n')
}

export function importReport({ kind, taken, skipped, erased, advice }: ImportReport): string {
  return [
    `Imported (${kind}).`,
    `Taken: ${countsOf(taken)}`,
    `Skipped: ${countsOf(skipped)}`,
    ...(erased > 0 ? [`Erased here, because the file records them as forgotten: ${erased}`] : []),
    ...advice,
  ]
    .map(quoteInline)
    .join('\n')
}
