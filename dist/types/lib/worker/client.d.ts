import type { Config } from '../../src/config.ts';
import type { Memory } from '../../src/operations.ts';
/** Returns at once; a store that cannot be opened fails each call until it can. */
export declare const connectMemory: (config: Config) => Memory;
/** A memory that refuses everything, for the given reason. */
export declare const pausedMemory: (reason: string) => Memory;
