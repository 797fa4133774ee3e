import type { Db } from '../db.ts'

export function addSteering(db: Db): void {
  db.exec(`
  -- The user's messages that came while a turn ran, and so began none.
  create table steering (entry integer primary key references entry on delete cascade) strict;
  `)
}
