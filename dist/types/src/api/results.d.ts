import type { Problem, ResolvedProblem } from '../errors/problems.ts';
import type { Source } from '../model/entry.ts';
import type { Job } from '../runtime/background.ts';
import type { ImportReport } from '../transfer/results.ts';
export type * from '../acts/results.ts';
export type * from '../archive/results.ts';
export type * from '../blocks/results.ts';
export type * from '../brief/results.ts';
export type * from '../guards/results.ts';
export type * from '../project/results.ts';
export type * from '../retrieval/results.ts';
export type * from '../transfer/results.ts';
export type * from '../workspaces/results.ts';
export interface Condition {
    records: number;
    problems: Problem[];
    /** The last few problems that have passed, newest first. */
    resolved: ResolvedProblem[];
    jobs: Job[];
    /** Changes whenever anything stored does. */
    revision: string;
}
export interface Health extends Condition {
    name: string;
    version: string;
    dataDir: string;
    status: 'ok' | 'degraded';
    /** All the problems' causes in one line; only when degraded. */
    cause?: string;
}
export interface Stats {
    dataDir: string;
    records: number;
    chars: number;
    bySource: Partial<Record<Source, number>>;
    sessions: number;
    workspaces: number;
    bytes: number;
    newestAt: string | null;
    turns: number;
    injections: number;
    estimatedInjectedTokens: number;
    /** The last 30 days, oldest first. */
    days: {
        day: string;
        messages: number;
        tokens: number;
    }[];
    /** What was taken from a memory card that was found in `dataDir`. */
    cardImport: ImportReport | null;
}
