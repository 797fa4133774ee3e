import { type Message, message } from '../src/errors/message.ts'

/** What to tell the user if this Node is too old. SQLite's binding needs Node-API 10, and crashes the process without. */
export function oldNodeAdvice(): Message | undefined {
  if (Number(process.versions.napi) >= 10) return undefined
  return message('oldNode', { version: process.version })
}
