import type { ConfigInput } from '../src/config.ts';
import type { Memory } from '../src/api/operations.ts';
export type { ConfigInput } from '../src/config.ts';
export { type ErrorCode, MemoryError } from '../src/errors.ts';
export type { Ask, Extracted } from '../src/extract-facts.ts';
export type { Message } from '../src/messages/message.ts';
export type * from '../src/model.ts';
export type { Memory } from '../src/api/operations.ts';
export type { CompactionInput, MessageInput, SessionInput, TurnInput, TurnReport } from '../src/inputs.ts';
export type * from '../src/views.ts';
/** Opens the store in a worker thread. Throws a `MemoryError` if the config is invalid or the store cannot be used. */
export declare function openMemory(config?: ConfigInput): Promise<Memory>;
