// The lines of a backup or a JSON Lines export. `docs/backup.md` describes them for users.
import { z } from 'zod'
import { phrase as phraseInput } from '../acts/inputs.ts'
import {
  compaction as compactionInput,
  note as noteInput,
  rule as ruleInput,
  synonyms as synonymsInput,
} from '../archive/inputs.ts'
import { dismissal, storedFields } from '../brief/inputs.ts'
import { storedSwitch } from '../guards/inputs.ts'
import { type Exclusion, EXCLUSION_KINDS, WITHHOLDING_MARKS } from '../model/act.ts'
import { sharedSettings } from '../model/config.ts'
import { AUTHORS, byMark, MARKS, ROLES, SLOTS, type Source, SOURCES } from '../model/entry.ts'
import { bans as bansInput, name, span as spanInput, time } from '../model/inputs.ts'
import { LIMITS } from '../model/limits.ts'
import { proposal as proposalInput } from '../project/inputs.ts'
import { HASH_CHARS, hashOf } from '../store/ids.ts'
import { label as labelInput } from '../workspaces/inputs.ts'

export const FORMAT = 'dsh-memory-band'
export const FORMAT_VERSION = 8

const flag = z.boolean().default(false)
const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodDefault<z.ZodNullable<Schema>> =>
  schema.nullable().default(null as never)

const hash = z.string().length(HASH_CHARS)

const entry = {
  id: name,
  text: z.string(),
  time,
  workspace: optional(name),
  subfolder: optional(name),
  branch: optional(name),
  storedAt: time.optional(),
  truncated: flag,
  ...byMark(() => flag),
  /** Format 1 has one time for all the marks. */
  markedAt: z.union([time, z.partialRecord(z.enum(MARKS), time)]).default(0),
  gaps: z.array(spanInput).default([]),
  reached: z
    .array(
      spanInput.extend({
        act: name,
        original: flag,
        ticked: flag,
        value: optional(spanInput),
        changedAt: time.default(0),
      }),
    )
    .default([]),
}

const setting = <Kind extends string, Value extends z.ZodType>(kind: Kind, value: Value) =>
  z.object({ type: z.literal('setting'), kind: z.literal(kind), id: name, value: value.nullable(), changedAt: time })
const place = dismissal.pick({ ref: true, start: true, end: true })

const TAG_CHARS = 200

/** Another program's tags, as far as a note has room for them. */
export const tagsThatFit = (tags: string[]): string[] =>
  tags
    .filter(Boolean)
    .slice(0, LIMITS.listedWords)
    .map((tag) => tag.slice(0, TAG_CHARS))

export const isShared = (key: string): boolean => Object.hasOwn(sharedSettings.shape, key)
const pauses = z.array(z.object({ from: time, to: time.nullable() }))

export const exclusionFields = z.object({
  kind: z.enum(EXCLUSION_KINDS),
  session: optional(name),
  workspaceHash: optional(hash),
  source: optional(z.enum(SOURCES)),
  from: time,
  to: time.nullable(),
  copiedFrom: optional(hash),
})

export const noteFields = z.object({
  author: z.enum(AUTHORS).default('import'),
  importance: noteInput.shape.importance,
  tags: z.array(z.string().max(TAG_CHARS)).max(20).default([]),
  durable: flag,
  slot: optional(z.enum(SLOTS)),
  expiresAt: optional(time),
  cites: noteInput.shape.cites,
  ...bansInput.shape,
  replaces: optional(name),
})

export const rowSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('header'), format: z.literal(FORMAT), version: z.int(), sealed: flag }),
  z
    .object({
      type: z.literal('folder'),
      hash,
      path: optional(name),
      joined: optional(hash),
      automatic: flag,
      firstCommit: optional(z.string().regex(/^[\da-f]{40,64}$/)),
      remote: optional(z.string().max(HASH_CHARS)),
    })
    .refine(({ hash: given, path }) => path === null || hashOf(path) === given, {
      path: ['hash'],
      message: 'wrongForm',
    }),
  z.object({ type: z.literal('workspace'), path: name, name }),
  z.object({
    type: z.literal('session'),
    id: name,
    workspace: optional(name),
    parent: optional(name),
    subagent: flag,
    createdAt: time,
    title: optional(z.string().max(1000)),
    titleErased: flag,
  }),
  exclusionFields
    .extend({ type: z.literal('exclusion') })
    .refine(({ kind, to }) => kind === 'pause' || to !== null, { path: ['to'], message: 'endlessRange' })
    .refine(
      ({ kind, session, workspaceHash }) => kind !== 'pause' || !session !== !workspaceHash,
      'sessionOrWorkspace',
    ),
  z.object({ type: z.literal('forgotten'), hash }),
  z.object({
    type: z.literal('act'),
    id: name,
    mark: z.enum(WITHHOLDING_MARKS),
    ref: optional(name),
    whole: flag,
    note: optional(name),
    phrase: optional(phraseInput.shape.phrase),
    time,
    takesAllUntil: time.default(0),
    undone: flag,
    forgotten: flag,
    alone: flag,
    changedAt: time,
  }),
  z.object({
    type: z.literal('message'),
    ...entry,
    session: name,
    role: z.enum(ROLES),
    tool: optional(name),
    joinsTurn: flag,
  }),
  z.object({
    type: z.literal('note'),
    ...entry,
    session: optional(name),
    ...noteFields.shape,
  }),
  z.object({ type: z.literal('compaction'), ...compactionInput.shape, session: name }),
  z.object({
    type: z.literal('fact'),
    id: name,
    source: name,
    /** Null for one that was removed. */
    fields: storedFields.nullable(),
    basis: z.array(name).default([]),
    targets: z.array(name).default([]),
    tidied: flag,
    outdates: z
      .array(z.object({ older: name, value: name }))
      .max(100)
      .default([]),
  }),
  z.object({ type: z.literal('extracted'), id: name }),
  z.discriminatedUnion('kind', [
    setting('rule', ruleInput),
    setting('rule-switch', z.boolean()),
    setting('synonyms', synonymsInput.shape.words),
    setting('label', labelInput.shape.label),
    setting('dismissal', dismissal),
    setting('proposal', proposalInput),
    setting('guard', storedSwitch),
    setting('declined', z.literal(true)),
    // Formats 1 to 4 have marked passages as settings.
    setting('passage', place.extend({ mark: z.enum(WITHHOLDING_MARKS), by: name.optional() })),
    setting('config', z.unknown())
      .refine(({ id, value }) => value === null || sharedSettings.partial().safeParse({ [id]: value }).success, {
        path: ['value'],
        message: 'wrongForm',
      })
      .refine(({ id }) => isShared(id), { path: ['id'], message: 'notShared' }),
    // Format 1 has pauses as settings.
    setting('off-session', pauses),
    setting('off-workspace', pauses),
  ]),
  z.object({ type: z.literal('manifest'), counts: z.record(z.string(), z.int()), sha256: z.string() }),
])

export type Row = z.output<typeof rowSchema>
export type RowInput = z.input<typeof rowSchema>
export type EntryRow = Extract<Row, { type: 'message' | 'note' }>

export const isEntryRow = (row: Row): row is EntryRow => row.type === 'message' || row.type === 'note'

export const sourceOf = (row: EntryRow): Source => (row.type === 'note' ? 'note' : row.role)

export const isPauseRow = (row: Row): row is Extract<Row, { kind: 'off-session' | 'off-workspace' }> =>
  row.type === 'setting' && (row.kind === 'off-session' || row.kind === 'off-workspace')

export function exclusionsIn(row: Row): Exclusion[] {
  if (row.type === 'exclusion') return [row]
  if (!isPauseRow(row)) return []
  const [session, workspaceHash] = row.kind === 'off-session' ? [row.id, null] : [null, hashOf(row.id)]
  return (row.value ?? []).map((pause) => ({ kind: 'pause', session, workspaceHash, ...pause }))
}
