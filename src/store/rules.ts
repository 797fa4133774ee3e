// The sentences that may state a rule.
import type { Entry, Span } from '../model.ts'
import type { Db } from './db.ts'
import { folderKeysSql } from './folders.ts'

export interface CandidateRow extends Span {
  text: string
  odds: number | null
  subject: Map<string, number>
}

export function saveCandidate(db: Db, { key }: Entry, { start, end, text, odds, subject }: CandidateRow): void {
  db.run('insert or replace into rule_candidate select key, ?, ?, workspace, time, ?, ?, ? from entry where key = ?', [
    start,
    end,
    odds,
    JSON.stringify([...subject]),
    text,
    key,
  ])
}

export function deleteCandidates(db: Db, key: number): void {
  db.run('delete from rule_candidate where entry = ?', key)
}

/** Newest first. `key` is their entry's. */
export const latestCandidates = (
  db: Db,
  workspace: string,
  limit: number,
): (CandidateRow & { key: number; time: number; session: string })[] =>
  db
    .all<Omit<CandidateRow, 'subject'> & { key: number; time: number; session: string; subject: string }>(
      `select entry.key, entry.time, session.id as session, start, end, odds, subject, candidate.text
       from rule_candidate as candidate cross join entry on entry.key = candidate.entry
         cross join session on session.key = entry.session
       where candidate.workspace in ${folderKeysSql('?')} and not subagent
       order by candidate.time desc limit +?`,
      workspace,
      limit,
    )
    .map((row) => ({ ...row, subject: new Map(JSON.parse(row.subject)) }))
