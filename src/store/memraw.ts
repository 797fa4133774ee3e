// Reads the raw.db of dsh-memraw, and never writes to it.
import { invalid } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import { Db } from './db.ts'

export interface MemrawSession {
  id: string
  cwd: string | null
  title: string | null
  parent: string | null
  origin: string | null
  createdAt: number | null
}

export interface MemrawEvent {
  seq: number
  time: number
  type: string
  role: string | null
  text: string | null
  truncated: number
  /** The host's whole event as gzipped JSON; null when it was too large. */
  payload: Buffer | null
}

export interface MemrawNote {
  session: string
  text: string
  keywords: string | null
  importance: number | null
  generator: string
  time: number
  archived: number
}

const REQUIRED_TABLES = ['raw_event', 'session_meta', 'hot', 'digest']
const MESSAGE_TYPES = `('user/message', 'assistant/message', 'tool/result')`

export class MemrawFile {
  readonly #db: Db
  readonly #tables: string[]

  /** Throws if the file is damaged or another program's. */
  constructor(source: string | Buffer) {
    this.#db = new Db(source, { readonly: true, timeout: 2000 })
    try {
      this.#db.exec('begin')
      this.#tables = this.#db.column(`select name from sqlite_schema where type = 'table'`)
      const missing = REQUIRED_TABLES.filter((table) => !this.#tables.includes(table))
      if (missing.length > 0) throw invalid(message('notMemraw', { tables: missing.join(', ') }))
    } catch (error) {
      this.close()
      throw error
    }
  }

  countMessages(): number {
    return this.#db.value(`select count(*) from raw_event where type in ${MESSAGE_TYPES}`)!
  }

  /** Oldest first, so that a fork comes after the session that it copies. */
  sessions(): MemrawSession[] {
    return this.#db.all(
      `select session_id as id, cwd, title, parent_session as parent, origin, first_time as createdAt
       from (select distinct session_id from raw_event) left join session_meta using (session_id)
       order by parent_session is not null, first_time`,
    )
  }

  messageEvents(session: string): IterableIterator<MemrawEvent> {
    return this.#db.iterate(
      `select seq, time, type, role, text, text_truncated as truncated, payload
       from raw_event where session_id = ? and type in ${MESSAGE_TYPES} order by seq`,
      session,
    )
  }

  digests(): MemrawNote[] {
    return this.#db.all(
      `select session_id as session, iif(generator = 'manual', text, '') as text, keywords, importance, generator,
         created_at as time, archived
       from digest order by id`,
    )
  }

  standing(): { slot: string; text: string; time: number }[] {
    return this.#db.all('select slot, text, updated_at as time from hot order by ord')
  }

  policies(): { id: number; kind: string; trigger: string; text: string; enabled: number }[] {
    return this.#tables.includes('policy') ? this.#db.all('select id, kind, "trigger", text, enabled from policy') : []
  }

  synonymGroups(): string[][] {
    if (!this.#tables.includes('synonym')) return []
    return this.#db
      .column<string>('select json_group_array(term) from synonym group by group_id')
      .map((json) => JSON.parse(json))
  }

  close(): void {
    this.#db.close()
  }
}
