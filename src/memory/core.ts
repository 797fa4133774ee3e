import type { Config } from '../config.ts'
import type { MessageInput } from '../operations.ts'
import type { Db } from '../store/db.ts'
import type { Masker } from '../text/secrets/mask.ts'
import type { Background } from './background.ts'
import type { MeaningLane } from './meaning/lane.ts'

/** Makes a reader for one session's host events, which the core itself knows nothing about. */
export type EventReaderFactory = (subagent: boolean) => { messagesOf(event: unknown): MessageInput[] }

/** What every operation is given. */
export interface Core {
  db: Db
  config: Config
  masker: Masker
  background: Background
  eventReader: EventReaderFactory
  meaning?: MeaningLane
}
