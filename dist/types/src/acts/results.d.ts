import type { EntryView } from '../archive/results.ts';
import type { Act } from '../model/act.ts';
import type { Span } from '../model/entry.ts';
export interface Sentence extends Span {
    text: string;
    /** Some of the text around it. */
    before: string;
    after: string;
    ticked: boolean;
}
/** An entry that says again what is marked or forgotten. */
export interface Repeat extends EntryView {
    /** `returns` is an older version, in force again once the later ones go. `mentions` has only a name that came from it. */
    reason: 'repeats' | 'cites' | 'returns' | 'mentions';
    passage: string;
    /** Whether any of its sentences should go too, unless the user says otherwise. */
    ticked: boolean;
    sentences: Sentence[];
    /** The facts and hand-overs that would go with its sentences. */
    facts: string[];
}
export interface MarkPreview {
    /** What is marked itself. */
    marked: Repeat[];
    /** For a phrase, the facts that have it in their own words. */
    facts: string[];
    related: Repeat[];
}
export interface ActView extends MarkPreview, Pick<Act, 'id' | 'mark' | 'phrase' | 'time'> {
    correction: EntryView | null;
    /** It hides what was stored here during a pause that an import has brought. */
    isOfPause: boolean;
    /** How many entries its list has. `related` has them all if it was asked for by `id`, and otherwise only that of `ref`. */
    listed: number;
}
export interface ForgetPreview {
    /** Nothing would be erased: no entry, hidden phrase, fact or name. */
    isEmpty: boolean;
    count: number;
    /** Errors whose remedy would go with it. */
    remedies: number;
    /** Add it to the selection, and nothing that is stored after this preview is erased. */
    asOf: string;
    /** The hidden phrases that would be erased once nothing has them, and so hide nothing any more. */
    phrases: string[];
    /** The titles, branches and subfolders that have the text, and are erased too. */
    names: string[];
    /** The facts that have the text in their own words, and are erased though their messages stay. */
    facts: string[];
    /** Its notes come first, all of them. `sentences` is empty where all of an entry goes. */
    sample: (EntryView & Pick<Repeat, 'passage' | 'sentences' | 'facts'>)[];
    related: Repeat[];
}
/** Of the search through text that was stored under older rules of masking. */
export interface SecretReport {
    /** How many secrets showed what they were, and were masked unasked. */
    masked: number;
    finished: boolean;
    /** Of the entries that may hold one; `suspects` has the newest. */
    count: number;
    suspects: (Pick<EntryView, 'id' | 'ref' | 'time' | 'source' | 'workspaceLabel'> & {
        passages: string[];
    })[];
}
export interface Masked {
    masked: number;
    scrubbed: boolean;
}
export interface Forgotten {
    /** Entries, whole or in part. */
    erased: number;
    /** False while the files have yet to be scrubbed, which then goes on in the background. */
    scrubbed: boolean;
    notice: string;
}
