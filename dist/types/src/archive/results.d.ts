import type { Act } from '../model/act.ts';
import type { Entry } from '../model/entry.ts';
import type { Period } from '../model/time.ts';
import type { JoinOffer, PausedWith } from '../workspaces/results.ts';
/** An entry as callers see it. In lists, `text` is cut short where `chars` is larger. */
export interface EntryView extends Omit<Entry, 'key' | 'markedAt' | 'verbatim'> {
    /** `time` in ISO form. */
    at: string;
    chars: number;
    workspaceLabel: string | null;
    /** When it happened, if the text says so. */
    happened: Period | null;
    holdsFrom: number;
    holdsUntil: number | null;
    /** Ref of the newest entry that corrects it. */
    supersededBy: string | null;
    /** Whether a note has taken its place. Otherwise `supersededBy` is a guess, and both are shown. */
    replaced: boolean;
    expired: boolean;
    /** The parts of it that are withheld: marked on their own, or as repeats. */
    passages: {
        mark: Act['mark'];
        text: string;
    }[];
    /** For the model, the values in it that were marked outdated elsewhere. */
    doubted: string[];
}
/** A text in parts, of which every second one matches a query. */
export type Highlighted = string[];
export interface Page<Item> {
    records: Item[];
    cursor: string | null;
}
export interface Reading {
    /** Its `text` is the page that was asked for. */
    record: EntryView;
    offset: number;
    /** The same, in the text without its control codes, where a `passage` is looked for. */
    plainOffset: number;
    nextOffset: number | null;
    /** With `find`: the page without control codes, and where the hit is in that. */
    highlighted?: Highlighted;
    hit?: number;
    before: EntryView[];
    after: EntryView[];
    /** The statements that it corrects or is corrected by, and itself, newest first; empty if there are none. */
    chain: EntryView[];
}
export interface Remembered {
    record: EntryView;
    /** Refs of the standing and pinned notes that no longer fit their budget. */
    overflow: string[];
    /** Its workspace is off the record, which keeps out no note of the user's own. */
    excluded: boolean;
}
/** Whether a session is being stored, or else what keeps it from that. */
export type Recording = 'on' | 'session' | 'workspace' | 'config';
export interface SessionState {
    recording: Recording;
    pausedWith: PausedWith | null;
    offers: JoinOffer[];
    /** How many facts have been learned from it. */
    learned: number;
}
/** A reminder, which the routes and the library call a rule. */
export interface Rule {
    id: string;
    trigger: string;
    text: string;
    enabled: boolean;
    builtIn: boolean;
}
export interface SynonymGroup {
    id: string;
    words: string[];
}
