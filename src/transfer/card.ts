// The memory-card.json and config.json of dsh-memory-band 0.2, as rows to merge and advice on settings.
import { existsSync, fstatSync, openSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { DateTime } from 'luxon'
import { z } from 'zod'
import { invalid, messageOf, reasonOf } from '../errors/error.ts'
import { type Message, message } from '../errors/message.ts'
import { parse } from '../errors/validation.ts'
import { type Config, configSchema } from '../model/config.ts'
import * as inputs from '../model/inputs.ts'
import { LIMITS } from '../model/limits.ts'
import { chunksOf, withFile } from '../runtime/files.ts'
import { hashOf } from '../store/ids.ts'
import { mergeRows } from './merge.ts'
import { remark, tally } from './report.ts'
import type { ImportReport } from './results.ts'
import { type Row, type RowInput, rowSchema, tagsThatFit } from './rows.ts'
import { type Importer, requireAtMost } from './source.ts'

const text = z.union([z.string(), z.number().transform(String)]).catch('')
/** Cards are edited by hand, and whoever typed "true" meant it. */
const flag = z.union([z.boolean(), z.stringbool(), z.number().transform(Boolean)]).catch(false)
const moment = z
  .union([
    z.number(),
    z
      .string()
      .regex(/^\d{10,}$/)
      .transform(Number),
    z.string().transform((iso) => DateTime.fromISO(iso.trim().replace(' ', 'T')).toMillis()),
  ])
  .pipe(inputs.time)
  .transform((time) => (inputs.looksLikeSeconds(time) ? 1000 * time : time))
  .optional()
  .catch(undefined)

const recordSchema = z.object({
  id: text,
  title: text,
  text,
  botReply: text,
  tags: z.array(text).catch([]),
  importance: z
    .union([z.number(), z.string().min(1).transform(Number)])
    .pipe(z.number())
    .catch(30),
  clarity: text,
  createdAt: moment,
  pinned: flag,
  durable: flag,
  isSelf: flag,
  sensitive: flag,
  deprecated: flag,
  sceneContext: z.array(z.unknown()).catch([]),
})

const cardSchema = z.object({
  version: z.coerce.number().max(1, 'newerCard').optional(),
  updatedAt: moment,
  records: z.array(z.unknown(), 'notCard'),
})

async function readJson(descriptor: number): Promise<unknown> {
  requireAtMost(descriptor, LIMITS.cardBytes)
  const json = new TextDecoder('utf-8', { fatal: true }).decode(await buffer(chunksOf(descriptor)))
  try {
    return JSON.parse(json)
  } catch (error) {
    // The parser's message may quote the file, which is not masked.
    const [, line, column] = /line (\d+) column (\d+)/.exec(messageOf(error)) ?? []
    if (json.trim() === '') throw invalid(message('emptyFile'))
    throw invalid(line && column ? message('badJsonAt', { line, column }) : message('badJson'), error)
  }
}

/** A card has no sessions or workspaces, so its records become notes for all workspaces. */
async function cardRows(descriptor: number, report: ImportReport): Promise<Row[]> {
  const card = parse(cardSchema, await readJson(descriptor))
  const undated = card.updatedAt ?? fstatSync(descriptor).mtimeMs
  let undatedRecords = 0
  const rows = card.records.flatMap((raw): RowInput[] => {
    const { data: record } = recordSchema.safeParse(raw)
    const body = record?.text.trim() ? record.text : record?.title
    if (!record || !body?.trim()) {
      tally(report.skipped, 'records with no text')
      return []
    }
    if (record.createdAt === undefined) undatedRecords++
    tally(report.skipped, 'scene lines (other speakers around a record)', record.sceneContext.length)
    // Hand-written ids repeat from card to card, so the text is part of ours.
    const id = `card-${hashOf(`${record.id} ${record.createdAt} ${body}`)}`
    const neverInject = record.sensitive || record.deprecated || /^(?:trace|forgotten)$/i.test(record.clarity.trim())
    const note = {
      type: 'note',
      time: record.createdAt ?? undated,
      importance: Math.min(LIMITS.importance, Math.max(1, Math.round(record.importance))),
      neverInject,
      // So that a flag set since an earlier import is taken, but no choice made here is undone.
      markedAt: { neverInject: +neverInject },
    } as const
    const tags = tagsThatFit([...(body === record.title ? [] : [record.title]), ...record.tags])
    const { pinned, durable, isSelf, botReply } = record
    return [
      { ...note, id, text: body, tags, pinned, durable, author: isSelf ? 'model' : 'import' },
      ...(botReply.trim() ? [{ ...note, id: `${id}-reply`, text: botReply, author: 'model' as const }] : []),
    ]
  })
  if (undatedRecords > 0) remark(report, message('undatedRecords', { count: undatedRecords }))
  return rows.map((row) => rowSchema.parse(row))
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

const leavesOf = (value: unknown, path: string[] = []): [string, unknown][] =>
  isObject(value) && path.length < 4
    ? Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]))
    : [[path.join('.'), value]]

const COUNTERPARTS: Record<string, 'bandHours' | 'bootChars' | 'recallChars'> = {
  'protectionBand.windowHours': 'bandHours',
  'protectionBand.bandChars': 'bootChars',
  'injectMaxChars.qq': 'recallChars',
}

/** Which settings of the config.json beside a card differ from ours, and how to get them. */
async function adviceOnConfig(cardPath: string, config: Config): Promise<Message[]> {
  const path = join(dirname(cardPath), 'config.json')
  if (!existsSync(path)) return []
  let json: unknown
  try {
    json = await withFile(openSync(path, 'r'), readJson)
  } catch (error) {
    return [message('configUnread', { fault: reasonOf(error) })]
  }
  const advice: Message[] = []
  const unmatched: string[] = []
  for (const [key, value] of leavesOf(isObject(json) ? (json.memoryCard ?? json) : {})) {
    const ours = COUNTERPARTS[key]
    if (!ours) unmatched.push(key)
    if (!ours || !Number.isFinite(Number(value))) continue
    const { minValue, maxValue } = configSchema.shape[ours].unwrap()
    const wanted = Math.min(maxValue!, Math.max(minValue!, Math.round(Number(value))))
    if (config[ours] === wanted) continue
    advice.push(message('otherSetting', { theirs: key, value: Number(value), ours, wanted }))
  }
  return unmatched.length > 0 ? [...advice, message('noCounterpart', { keys: unmatched.join(', ') })] : advice
}

export const cardImporter: Importer = {
  kind: 'memory-card',
  accepts: (head, path) => /"records"\s*:/.test(head) || (/\.json$/i.test(path) && !/"type"\s*:/.test(head)),
  async run(access, { descriptor, path }, report) {
    const rows = await cardRows(descriptor, report)
    await mergeRows(access, { rows, total: rows.length }, report)
    for (const said of path ? await adviceOnConfig(path, access.config) : []) remark(report, said)
  },
}
