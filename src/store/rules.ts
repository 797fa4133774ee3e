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
      // The limit is applied to one table, or SQLite would read and sort all of the workspace's rows.
      `select entry as key, candidate.time, session.id as session, start, end, odds, subject, candidate.text
       from (
         select * from rule_candidate where workspace in ${folderKeysSql('?')}
           and not (select subagent from entry cross join session on session.key = session where entry.key = entry)
         order by time desc limit +?
       ) as candidate cross join entry on entry.key = entry cross join session on session.key = session
       order by candidate.time desc`,
      workspace,
      limit,
    )
    .map((row) => ({ ...row, subject: new Map(JSON.parse(row.subject)) }))
