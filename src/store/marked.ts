// The entries, and passages of entries, that a person has put away.
import type { PassageMark } from '../model.ts'
import { type Db, list } from './db.ts'
import { setSetting, settingsOf } from './settings.ts'

/** By ref. They are settings, and so are merged and backed up as those are. */
export const passageMarks = (db: Db): Map<string, PassageMark[]> =>
  Map.groupBy(settingsOf<PassageMark>(db, 'passage').values(), ({ ref }) => ref)

export function setPassageMark(db: Db, passage: PassageMark, isSet: boolean): void {
  const { ref, mark, start, end } = passage
  // Masking may have moved it since it got its id.
  const [known] =
    settingsOf<PassageMark>(db, 'passage')
      .entries()
      .find(([, other]) => other.ref === ref && other.mark === mark && other.start === start && other.end === end) ?? []
  setSetting(db, 'passage', known ?? [ref, mark, start, end].join('-'), isSet ? passage : null)
}

const IS_MARKED = `(
  entry.never_inject or entry.retracted or exists (select 1 from replacement where replaced in (entry.ref, entry.id))
  or exists (
    select 1 from setting where kind = 'passage' and setting.id between entry.ref and entry.ref || '.' and setting.value is not null
  )
)`

/** Keys: the hidden first, then messages, and then the newest. A replacement among their marks may not be in force. */
export const markedKeys = (
  db: Db,
  { session, refs, limit }: { session?: string; refs?: string[]; limit: number },
): number[] =>
  db.column(
    `select key from entry where key in (
       select entry from mark_times
       union select key from replacement cross join entry on ref = replaced
       union select key from setting cross join entry on ref = value ->> 'ref' where kind = 'passage'
     ) and source != 'tool' and ${IS_MARKED}
       and (:session is null or +entry.session = (select key from session where id = :session))
       and (:refs is null or +ref in (select value from json_each(:refs)))
     order by never_inject desc, source = 'note', key desc limit +:limit`,
    { session: session ?? null, refs: refs ? JSON.stringify(refs) : null, limit },
  )

/** For those of these entries whose request is marked, that request's key. */
export const markedRequests = (db: Db, keys: number[]): { key: number; request: number }[] =>
  db.all(
    `select reply.key, entry.key as request
     from json_each(?) as asked cross join entry as reply on reply.key = asked.value cross join entry on entry.key = (
       select key from entry where session = reply.session and source = 'user' and (time, key) < (reply.time, reply.key)
       order by time desc, key desc limit 1
     ) where ${IS_MARKED}`,
    list(keys),
  )
