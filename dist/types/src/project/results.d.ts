import type { EntryView } from '../archive/results.ts';
import type { Verdict } from '../brief/results.ts';
import type { LineGuard } from '../guards/results.ts';
import type { Source } from '../model/entry.ts';
import type { FactFields } from '../model/fact.ts';
import type { Resemblance } from '../wording/workspaces.ts';
/** One thing that the agent believes about a project. */
export interface ProjectLine {
    /** Whose page it is on. */
    workspace: string;
    /** Ten characters. For a note, its ref. */
    id: string;
    kind: 'note' | FactFields['kind'];
    text: string;
    time: number;
    /** A new session is given it in its `opening`, when a message calls for it, by an instruction file, or `never`. */
    given: 'opening' | 'recall' | 'instructions' | 'never';
    /** It has come since the last visit. */
    isNew: boolean;
    verdict: Verdict | null;
    /** The words that it came from, and each time that they were said again, newest first. */
    said: {
        ref: string;
        time: number;
        text: string;
        source: Source;
    }[];
    replaced: {
        time: number;
        text: string;
    }[];
    /** A file that it names, which has since been moved or deleted. */
    gone?: string;
    /** Whether the user can make a note of it, or write its note anew. */
    mayKeep: boolean;
    /** Of a note or a pinned message. A fact has its `verdict` to undo. */
    mayUndo?: boolean;
    /** Whether the user can give it a guard. */
    mayGuard: boolean;
    guard?: LineGuard;
    /** Of a note or a pinned message. */
    entry?: EntryView;
    /** Of a fact. */
    fact?: string;
    /** Of a hand-over. */
    open?: string;
    title?: string | null;
}
/** What waits for the user. */
export interface Decision {
    id: string;
    kind: 'conflict' | 'replace' | 'retract' | 'restore' | 'widen' | 'taken back' | 'contradiction' | 'join' | 'second look';
    /** Those that it is about. In a conflict, the later first. */
    lines: ProjectLine[];
    /** The text that would replace the line; the words that take it back; the line of a file; or the other workspace's label. */
    text?: string;
    /** Of that file or folder. */
    path?: string;
    why?: Resemblance;
}
export interface ProjectPage {
    workspace: string;
    label: string;
    decisions: Decision[];
    /** Notes, and then facts, each in order of merit. */
    lines: ProjectLine[];
    handovers: ProjectLine[];
    wrong: ProjectLine[];
    /** Of all that a new session opens with. */
    tokens: number;
}
/** What sharing adds to a file. */
export interface Sharing {
    path: string;
    isNew: boolean;
    /** The lines around the place, and those that go there. */
    before: string[];
    added: string[];
    after: string[];
    asOf: string;
}
