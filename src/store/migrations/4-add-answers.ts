import type { Db } from '../db.ts'

export function addAnswers(db: Db): void {
  db.exec(`
  -- The id of the message that ended the receipt's turn; null while the turn lasts.
  alter table receipt add column answer text;
  create index receipt_by_session on receipt (session, answer);

  -- For earlier turns, the last reply before the user's next message stands in.
  update receipt set answer = coalesce((
    select id from entry where session = receipt.session and source = 'assistant' and time >= receipt.time
      and time < coalesce((
        select min(time) from entry where session = receipt.session and source = 'user' and time > receipt.time and ref != question_ref
      ), 1e18)
    order by time desc, key desc limit 1
  ), '');
  `)
}
