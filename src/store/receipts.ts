// What each turn was given. Lines are rows of their own, so that forgetting an entry takes its lines with it.
import type { BlockKind, Silence, Why } from '../model/block.ts'
import { LIMITS } from '../model/limits.ts'
import { type Db, list } from './db.ts'
import { folderKeysSql, mainPathSql } from './folders.ts'
import { refOf } from './ids.ts'

export const QUARTER_HOUR_MS = 900_000

export interface LineRow {
  block: BlockKind
  /** The key of the entry that it quotes. */
  entry: number | null
  why: Why | null
  text: string
}

export interface NewReceipt {
  messageId: string
  session: string
  time: number
  milliseconds: number
  tokens: number
  silence: Silence | null
  lines: LineRow[]
}

export function insertReceipt(db: Db, { lines, messageId, ...receipt }: NewReceipt): void {
  const key = db.value<number>(
    `insert or ignore into receipt (question_ref, session, time, milliseconds, tokens, silence)
     select :ref, key, :time, :milliseconds, :tokens, :silence from session where id = :session returning key`,
    { ...receipt, ref: refOf(messageId) },
  )
  if (key === undefined) return
  for (const [position, { block, entry, why, text }] of lines.entries()) {
    db.run(
      'insert into receipt_line values (?, ?, ?, ?, ?, ?)',
      key,
      position,
      block,
      entry,
      why && JSON.stringify(why),
      text,
    )
  }
  db.run('delete from receipt where key <= ?', key - LIMITS.receipts)
  db.run(
    `insert into usage values (:quarter, 1, :tokens > 0, :tokens) on conflict do update
     set turns = turns + 1, injections = injections + excluded.injections, tokens = tokens + excluded.tokens`,
    { quarter: Math.floor(receipt.time / QUARTER_HOUR_MS), tokens: receipt.tokens },
  )
}

/** Gives it to those of the session's receipts that have none yet. */
export function setAnswer(db: Db, session: string, answer: string): void {
  db.run(
    'update receipt set answer = ? where session = (select key from session where id = ?) and answer is null',
    answer,
    session,
  )
}

/** How many lines the turns of these sessions were quoted, by the id of each turn's answer. */
export const linesByAnswer = (db: Db, sessions: string[]): Record<string, number> =>
  JSON.parse(
    db.value(
      `select json_group_object(answer, lines) from (
         select answer, count(entry) filter (where why ->> 'signals' not like '%"pointer"%') as lines
         from receipt left join receipt_line on receipt = receipt.key
         where session in (select key from session where id in (select value from json_each(?))) and answer != '' group by answer
       )`,
      list(sessions),
    )!,
  )

export const firstAnswer = (db: Db, session: string): string | undefined =>
  db.value(
    `select answer from receipt where session = (select key from session where id = ?) and answer != '' order by key limit 1`,
    session,
  )

export interface ReceiptRow extends Omit<NewReceipt, 'lines' | 'messageId'> {
  key: number
  workspace: string | null
  ref: string
  question: string | null
}

export interface ReceiptFilter {
  workspace?: string
  session?: string
  answer?: string
  before?: number
  limit: number
}

export const latestReceipts = (db: Db, { workspace, session, answer, before, limit }: ReceiptFilter): ReceiptRow[] =>
  db.all(
    `select receipt.key, session.id as session, ${mainPathSql('session.workspace')} as workspace, time, milliseconds, tokens, silence,
       question_ref as ref, (select text from entry where ref = question_ref) as question
     from receipt join session on session.key = receipt.session
     where (:workspace is null or session.workspace in ${folderKeysSql(':workspace')}) and (:session is null or session.id = :session)
       and (:answer is null or answer = :answer) and (:before is null or receipt.key < :before)
     order by receipt.key desc limit +:limit`,
    { workspace: workspace ?? null, session: session ?? null, answer: answer ?? null, before: before ?? null, limit },
  )

export const linesOfReceipt = (db: Db, key: number): LineRow[] =>
  db
    .all<Omit<LineRow, 'why'> & { why: string | null }>(
      'select block, entry, why, text from receipt_line where receipt = ? order by position',
      key,
    )
    .map((row) => ({ ...row, why: row.why === null ? null : JSON.parse(row.why) }))

export function deleteReceiptsOf(db: Db, refs: string[]): void {
  db.run('delete from receipt where question_ref in (select value from json_each(?))', list(refs))
}
