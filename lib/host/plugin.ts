import type { GivenConfig } from '../../src/config.ts'
import type { Memory } from '../../src/api/operations.ts'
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
}
