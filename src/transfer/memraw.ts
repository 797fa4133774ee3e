// Imports dsh-memraw's database. Its messages take the path of captured ones, so backfill adds no duplicates.
import { gunzipSync } from 'node:zlib'
import { z } from 'zod'
import { message as messageInput, rule as ruleInput, synonyms as synonymsInput } from '../archive/inputs.ts'
import { type Message, storeMessages } from '../archive/messages.ts'
import { reminderOf } from '../archive/reminders.ts'
import { synonymGroupOf } from '../archive/synonyms.ts'
import { invalid } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { parse } from '../errors/validation.ts'
import { authorOfPrompt, type Role, SLOTS } from '../model/entry.ts'
import { session as sessionInput, type SessionFields } from '../model/inputs.ts'
import { LIMITS } from '../model/limits.ts'
import { standInId } from '../policy/admission.ts'
import { inBatches } from '../runtime/batches.ts'
import type { Db } from '../store/db.ts'
import { hashOf } from '../store/ids.ts'
import type { MemrawEvent, MemrawFile, MemrawSession } from '../store/memraw.ts'
import type { Masker } from '../text/secrets/mask.ts'
import { BUILT_IN_REMINDERS } from '../wording/reminders.ts'
import { pathOf } from '../workspaces/places.ts'
import { openMemraw } from './memraw-file.ts'
import { mergeRows } from './merge.ts'
import { orSkipped, tally } from './report.ts'
import type { ImportReport } from './results.ts'
import { type Row, type RowInput, rowSchema, tagsThatFit } from './rows.ts'
import type { EventReaderFactory, ImportAccess, Importer, Source } from './source.ts'

/** Older than any choice made here, which therefore wins. */
const LONG_AGO = 1

const fieldsOf = ({ id, cwd, title, parent, origin, createdAt }: MemrawSession): SessionFields =>
  parse(sessionInput, {
    id,
    workspace: cwd || undefined,
    title: title ?? undefined,
    parent: parent || undefined,
    subagent: origin === 'subagent',
    createdAt: createdAt ?? undefined,
  })

/** Without its payload an event has no id, and its text has the tool calls folded in. */
function standInsOf(session: SessionFields, { time, role, text, truncated }: MemrawEvent): Message[] {
  if (role === null || text === null) return []
  const standIn = (as: Role, body: string, tool?: string): Message => ({
    ...parse(messageInput, { id: standInId(session.id, time, as), role: as, text: body, time, tool }),
    truncated: truncated === 1,
  })
  const author = authorOfPrompt(session.subagent ?? false)
  if (role === 'user') return [standIn(author.role, text, author.tool)]
  if (role !== 'assistant') return [standIn('tool', text)]
  const { speech = [], calls = [] } = Object.groupBy(
    text.split('\n').filter((line) => !line.startsWith('[reasoning]')),
    (line) => (line.startsWith('[tool-call ') ? 'calls' : 'speech'),
  )
  return [standIn('assistant', speech.join('\n')), standIn('tool', calls.join('\n'))].filter((part) => part.text !== '')
}

/** The messages of each event in turn; none for one that the host or a plugin injected. */
function* messagesOf(eventReader: EventReaderFactory, file: MemrawFile, session: SessionFields): Generator<Message[]> {
  const reader = eventReader(session.subagent ?? false)
  for (const event of file.messageEvents(session.id)) {
    try {
      const json = event.payload && gunzipSync(event.payload, { maxOutputLength: LIMITS.cardBytes }).toString()
      yield json
        ? reader.messagesOf({ ...event, ...JSON.parse(json) }).map((fields) => parse(messageInput, fields))
        : standInsOf(session, event)
    } catch (error) {
      throw invalid(message('badEvent', { seq: event.seq, session: session.id }), error)
    }
  }
}

function noteRows(db: Db, file: MemrawFile, sessions: SessionFields[], report: ImportReport): RowInput[] {
  const { manual = [], automatic = [] } = Object.groupBy(file.digests(), ({ generator }) =>
    generator === 'manual' ? 'manual' : 'automatic',
  )
  tally(report.skipped, 'automatic digests (made afresh here)', automatic.length)
  const idOf = (scope: string | null, text: string): string => `memraw-${hashOf(`${scope} ${text}`)}`
  const notes = manual.map(({ session, text, keywords, importance, time, archived }): RowInput => ({
    type: 'note',
    id: idOf(session, text),
    text,
    time,
    workspace: pathOf(db, sessions.find(({ id }) => id === session)?.workspace),
    tags: tagsThatFit(
      z
        .array(z.string())
        .catch([])
        .parse(JSON.parse(keywords || '[]')),
    ),
    importance: 50 + 10 * Math.min(4, Math.max(1, importance ?? 1)),
    retracted: archived === 1,
  }))
  const standing = file.standing().map(({ slot, text, time }): RowInput => {
    const known = SLOTS.find((name) => name === slot)
    return { type: 'note', id: idOf(slot, text), text, time, slot: known, pinned: !known }
  })
  return [...notes, ...standing]
}

function settingRows(masker: Masker, file: MemrawFile, report: ImportReport): RowInput[] {
  const setting = { type: 'setting', changedAt: LONG_AGO } as const
  const rules = file.policies().flatMap(({ id, kind, trigger, text, enabled }) =>
    orSkipped(report, 'rules', (): RowInput[] => {
      const switchOf = (rule: string): RowInput[] =>
        enabled ? [] : [{ ...setting, kind: 'rule-switch', id: rule, value: false }]
      if (id <= BUILT_IN_REMINDERS.length && BUILT_IN_REMINDERS.some((rule) => rule.id === kind)) {
        tally(report.skipped, 'built-in rules (ours stand in for them, switched alike)')
        return switchOf(kind)
      }
      const rule = reminderOf(masker, parse(ruleInput, { trigger, text }))
      return [{ ...setting, kind: 'rule', id: rule.id, value: rule.fields }, ...switchOf(rule.id)]
    }),
  )
  const synonyms = file.synonymGroups().flatMap((words) =>
    orSkipped(report, 'synonym groups', (): RowInput[] => {
      const group = synonymGroupOf(masker, parse(synonymsInput, { words }).words)
      return [{ ...setting, kind: 'synonyms', id: group.id, value: group.words }]
    }),
  )
  return [...rules, ...synonyms].filter((row) => row !== undefined)
}

async function run(access: ImportAccess, source: Source, report: ImportReport): Promise<void> {
  const { db, masker, background, indexer, eventReader } = access
  const file = await openMemraw(source, report)
  try {
    const sessions = file.sessions().map(fieldsOf)
    const rows: Row[] = [...noteRows(db, file, sessions, report), ...settingRows(masker, file, report)].map((row) =>
      parse(rowSchema, row),
    )
    const eachBatch = (visit: (session: SessionFields, events: Message[][]) => Promise<void> | void): Promise<void> =>
      background.track('import', file.countMessages(), async (advance) => {
        for (const session of sessions) {
          const charsOf = (messages: Message[]): number => messages.reduce((sum, { text }) => sum + text.length, 0)
          for await (const events of inBatches(messagesOf(eventReader, file, session), charsOf)) {
            await visit(session, events)
            await advance(events.length)
          }
        }
      })

    // The first pass only reads, so that a damaged file changes nothing.
    await eachBatch((_, events) =>
      tally(
        report.skipped,
        'injected by the host or a plugin',
        events.filter((messages) => messages.length === 0).length,
      ),
    )
    await eachBatch(async (session, events) => {
      for (const outcome of await storeMessages(access, session, events.flat())) {
        if (outcome === 'stored') tally(report.taken, 'messages')
        else tally(report.skipped, outcome)
      }
      await indexer.keepPace()
    })
    await mergeRows(access, { rows, total: rows.length }, report)
  } finally {
    file.close()
  }
}

export const memrawImporter: Importer = { kind: 'memraw', accepts: (head) => head.startsWith('SQLite format 3'), run }
