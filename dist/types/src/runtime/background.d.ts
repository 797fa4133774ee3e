import { type Problem, type ProblemKind, Problems, type ResolvedProblem } from '../errors/problems.ts';
/** Counts what is done, and lets waiting requests run. */
export type Advance = (count: number) => Promise<void>;
/** Long work, taken in steps so that a question never waits behind it. */
export declare class Background {
    #private;
    readonly problems: Problems;
    /** Work that shows and ends with this, but can also be stopped on its own. */
    branch(): Background;
    get signal(): AbortSignal;
    get condition(): {
        jobs: Job[];
        problems: Problem[];
        resolved: ResolvedProblem[];
    };
    /** Lets waiting requests run. Throws once the memory is closing. */
    yield(): Promise<void>;
    /** Like `yield`, but takes this long unless someone is waiting in `idle`. */
    delay(milliseconds: number): Promise<void>;
    /** Shows `work` as a job while it runs. */
    track<Result>(name: Job['name'], total: number, work: (advance: Advance) => Promise<Result>): Promise<Result>;
    /** Runs `work` once all that was queued under this name has ended, well or not. */
    inTurn(name: string, work: () => Promise<void>): Promise<void>;
    /** Runs a task, once more if it is running already. A failure is a problem until a retry succeeds. */
    start(name: string, kind: ProblemKind, work: () => Promise<unknown>): void;
    /** Resolves when no task is running. It does not wait for one that has failed and will be tried again. */
    settled(): Promise<void>;
    /** Like `settled`, but cuts short every delay meanwhile. */
    idle(): Promise<void>;
    stop(): Promise<void>;
}
export interface Job {
    name: 'backfill' | 'import' | 'export' | 'rebuild' | 'forget' | 'embed' | 'search' | 'secrets' | 'scrub';
    done: number;
    total: number;
}
