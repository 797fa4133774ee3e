// What the stages may ask of the store and of an embedding model. They do no I/O of their own.
import type { Exchange, Span, Statement } from '../model/entry.ts'
import type { Matches, Posting } from '../model/posting.ts'
import type { Period } from '../model/time.ts'

/** The part of the word index that one query searches. */
export interface Scope {
  entries: number
  /** At most `limit` entries from each word index that have all of `tokens`. */
  matches(tokens: string[], limit: number): Matches
  /** Keys of the entries said in a period, or that say they happened in it. */
  during(period: Period, limit: number): number[]
}

export interface SearchIndex extends Scope {
  /** An entry among the messages around it, in order. */
  threadOf(posting: Posting): Posting[]
  /** Those that the viewer may see. */
  read(keys: number[]): Statement[]
}

/** An entry's passage that is closest to the query in meaning, and how close. */
export interface Meaning {
  span: Span
  closeness: number
}

/** A query's vector, compared with the stored ones. */
export interface VectorIndex {
  /** Closest first. */
  nearest: Posting[]
  meaningsOf(keys: number[]): Map<number, Meaning>
}

/** Compares a query with one workspace's passages, or with all. */
export type QueryVector = (workspace: string | undefined) => VectorIndex

/** The workspace's other sessions, as recall may quote them. */
export interface History {
  /** The most recently active first. */
  sessions: string[]
  exchangeOf(key: number): Exchange | undefined
  /** The next exchange, unless the session ended or paused first. */
  following(exchange: Exchange): Exchange | undefined
  /** The last first. */
  lastExchanges(session: string, count: number): Exchange[]
  read(keys: number[]): Statement[]
}
