import type { Source, Span } from './entry.ts';
/** Those that keep text from the model, and so are acts with lists. */
export declare const WITHHOLDING_MARKS: readonly ['retracted', 'neverInject'];
export declare const isWithholding: (mark: string) => mark is Act['mark'];
/** One Hide, Outdated or Correct. */
export interface Act {
    id: string;
    mark: (typeof WITHHOLDING_MARKS)[number];
    /** Of its original; null for a phrase. */
    ref: string | null;
    /** It marks all of its original, and not passages. */
    whole: boolean;
    /** Of a correction, the ref of its note. */
    note: string | null;
    /** Until it is undone, the words whose every sentence it hides. */
    phrase: string | null;
    time: number;
    /** Of a mark from an earlier format, when it became an act. A Hide takes every proposal that was said by then. */
    takesAllUntil: number;
    undone: boolean;
    /** It says nothing against what repeats its text, as when it takes back a note. So it has no list. */
    alone: boolean;
    /** A text with its phrase has been forgotten, so each store erases the phrase once nothing there has it. */
    forgotten: boolean;
    changedAt: number;
}
/** Whether it stands for a mark on a whole entry, and not for a correction or a passage. */
export declare const isWholeMark: ({ whole, note }: Act) => boolean;
/** How the id begins of an act that hides what an imported pause covers. */
export declare const PAUSE_ACT = "pause-";
/** A passage or sentence on an act's list. */
export interface Reach extends Span {
    entry: number;
    act: string;
    /** It is what was marked, and no repeat. */
    original: boolean;
    /** It is withheld. Otherwise it is shown, with a label if it has the outdated `value`. */
    ticked: boolean;
    value: Span | null;
    /** When a person ticked or unticked it; 0 if none has. */
    changedAt: number;
}
/** A span that an act withholds, and that no person has ticked or unticked. */
export declare const reachOver: (act: string, entry: number, { start, end }: Span) => Reach;
export type Reached = Reach & Pick<Act, 'mark'>;
export declare const EXCLUSION_KINDS: readonly ['pause', 'forgotten'];
/** A stretch of time from which nothing may be stored, because it was off the record or has been forgotten. */
export interface Exclusion {
    kind: (typeof EXCLUSION_KINDS)[number];
    /** Null for any session. */
    session: string | null;
    /** The hash of a workspace's path, so that it outlasts the path; null for any workspace. */
    workspaceHash: string | null;
    /** Of a forgotten range that is of one source alone. */
    source?: Source | null;
    from: number;
    /** Null while a pause lasts. */
    to: number | null;
    /** Of a pause that holds here because it holds for another folder, that one's hash. It ends with that one's. */
    copiedFrom?: string | null;
}
