import type { GivenConfig } from '../../src/model/config.ts'
import type { Memory } from '../../src/api/operations.ts'
import type { SessionInput } from '../../src/api/inputs.ts'
import type { EventReader } from '../dsh/events.ts'
import type { Audience } from '../dsh/guests.ts'
import type { Message, Session } from '../dsh/types.ts'
import type { Monitor } from '../health.ts'
import type { Failures } from './failures.ts'
import type { Outbox } from './outbox.ts'

/** What the parts of the plugin share. */
export interface Plugin {
  config: GivenConfig
  memory: Memory
  monitor: Monitor
  outbox: Outbox
  failures: Failures
  /** Capture's, for each session that it has met. */
  readers: WeakMap<Session, EventReader>
  liveSession: (session: Session) => SessionInput
  audienceOf: (session: Session, arriving?: Message[]) => Audience
}
