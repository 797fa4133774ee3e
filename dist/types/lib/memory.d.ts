import type { ConfigInput } from '../src/model/config.ts';
import type { Memory } from '../src/api/operations.ts';
export type { ConfigInput } from '../src/model/config.ts';
export { type ErrorCode, MemoryError } from '../src/errors/error.ts';
export type { Ask } from '../src/api/extract-facts.ts';
export type { Language, Message } from '../src/errors/message.ts';
export type * from '../src/model/act.ts';
export type * from '../src/model/block.ts';
export type * from '../src/model/entry.ts';
export type * from '../src/model/fact.ts';
export type * from '../src/model/time.ts';
export type { Problem, ProblemKind, ResolvedProblem } from '../src/errors/problems.ts';
export type { Job } from '../src/runtime/background.ts';
export type { Resemblance } from '../src/wording/workspaces.ts';
export type { Memory } from '../src/api/operations.ts';
export type { CompactionInput, MessageInput, SessionInput, TurnInput, TurnReport } from '../src/api/inputs.ts';
export type * from '../src/api/results.ts';
/** Opens the store in a worker thread. Throws a `MemoryError` if the config is invalid or the store cannot be used. */
export declare function openMemory(config?: ConfigInput): Promise<Memory>;
