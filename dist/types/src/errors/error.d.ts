import { type Message } from './message.ts';
export type ErrorCode = 
/** The caller's input is wrong; nothing was changed. */
'invalid' | 'not_found' | 'too_large'
/** The caller may not do this. */
 | 'refused'
/** Another process holds the write lock. */
 | 'busy'
/** The store cannot be used for now: full, read-only, corrupt, too new, or its worker is down. */
 | 'unavailable' | 'internal';
export declare class MemoryError extends Error {
    readonly name = "MemoryError";
    readonly code: ErrorCode;
    /** What `message` says in English, for saying in another language. */
    readonly reason: Message;
    /** A string is for what only a model or a programmer reads. */
    constructor(code: ErrorCode, reason: Message | string, options?: ErrorOptions);
}
export declare const invalid: (reason: Message, cause?: unknown) => MemoryError;
export declare const reasonOf: (error: unknown) => Message;
export declare const messageOf: (error: unknown) => string;
export declare const codeOf: (error: unknown) => ErrorCode;
/** Whether the store cannot be used for now, so that the same call may work later. */
export declare const isOutOfReach: (error: unknown) => boolean;
export declare const noSuchId: (id: string, field?: string) => MemoryError;
/** Whether a provider's HTTP status puts the fault in what it was sent. */
export declare const blamesInput: (status: number) => boolean;
