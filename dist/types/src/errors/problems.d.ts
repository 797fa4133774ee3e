import { type Message } from './message.ts';
export declare const problemOf: (kind: ProblemKind, reason: Message) => Problem;
/** What is going wrong, by name, and what went wrong lately: a problem that passes quickly must still be seen. */
export declare class Problems {
    #private;
    get current(): Problem[];
    /** Newest first. */
    get resolved(): ResolvedProblem[];
    /** A problem lasts until its name is cleared; the name is its kind unless there can be several. */
    report(kind: ProblemKind, reason: Message, name?: string): void;
    /** For one that is over by the time it is known. */
    notePassed(kind: ProblemKind, reason: Message): void;
    clear(name: string): void;
}
export type ProblemKind = 'store' | 'config' | 'capture' | 'recall' | 'backfill' | 'scrub' | 'embeddings' | 'import' | 'facts';
export interface Problem {
    kind: ProblemKind;
    /** `reason`, in English. */
    cause: string;
    reason: Message;
}
export interface ResolvedProblem extends Problem {
    /** When it ended. */
    time: number;
}
