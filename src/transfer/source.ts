import type { MessageInput } from '../archive/inputs.ts'
import { MemoryError } from '../errors/error.ts'
import { message } from '../errors/message.ts'
import type { Indexer } from '../indexing/indexer.ts'
import type { Config } from '../model/config.ts'
import type { WriteAccess } from '../policy/admission.ts'
import { sizeOf } from '../runtime/files.ts'
import type { Maintenance } from '../store/maintenance.ts'
import type { ImportReport } from './results.ts'

/** Makes a reader for one session's host events, which the core itself knows nothing about. */
export type EventReaderFactory = (subagent: boolean) => { messagesOf(event: unknown): MessageInput[] }

export interface ImportAccess extends WriteAccess, Maintenance {
  config: Config
  indexer: Pick<Indexer, 'keepPace' | 'catchUp' | 'makeLists'>
  eventReader: EventReaderFactory
  /** False for another person's file. */
  isOwn?: boolean
}

/** An open file. An upload has no path, and so no files beside it. */
export interface Source {
  descriptor: number
  path?: string
}

/** In any encoding, so that one which is not UTF-8 can be named as the fault. Takes a `head`. */
export const firstCharacterOf = (head: string): string =>
  head.replace(new RegExp(String.raw`^[\xef\xbb\xbf\xfe\xff\0\s]*`), '').charAt(0)

export function requireAtMost(
  descriptor: number,
  limit: number,
  code: 'largeFile' | 'largeUpload' = 'largeFile',
): void {
  if (sizeOf(descriptor) > limit) throw new MemoryError('too_large', message(code, { limit }))
}

/** One kind of file that can be imported. It must check the whole file before it changes anything. */
export interface Importer {
  kind: ImportReport['kind']
  /** `head` is the file's first bytes, as Latin-1. */
  accepts(head: string, path: string): boolean
  run(access: ImportAccess, source: Source, report: ImportReport): Promise<void>
}
