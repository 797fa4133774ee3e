import type { EntryView, Highlighted, Recording } from '../archive/results.ts';
import type { Verdict } from '../brief/results.ts';
import type { GuardState } from '../guards/results.ts';
import type { Block, BlockItem, BlockKind, Silence, Why } from '../model/block.ts';
import type { Bar } from '../model/entry.ts';
import type { FactKind } from '../model/fact.ts';
import type { Period } from '../model/time.ts';
import type { Quote, SearchHit } from '../retrieval/results.ts';
export interface Recall extends Block {
    /** The best candidates that were left out. */
    nearMisses: BlockItem[];
}
export interface ReceiptLine {
    /** As the model got it. */
    text: string;
    tokens: number;
    /** These three are null on a block's heading and closing lines. */
    ref: string | null;
    why: Why | null;
    source: {
        entry: Omit<EntryView, 'text'>;
        sessionTitle: string | null;
        /** The line without its ref, date and speaker. */
        highlighted: Highlighted;
        /** What a correction starts from: only the entry's own words in that, or the note that has corrected them. */
        quotation: string;
        /** What a mark of this line is given. For a fact, the words that it quotes; empty if it has none. */
        passage: string;
        /** Null for a quotation. */
        kind: FactKind | null;
        /** Of a fact, what the user has since said of it. */
        verdict: Verdict | null;
        /** It is a fact that the user can make a note of. */
        mayKeep: boolean;
        /** It is a fact that a mark now keeps from the model. */
        isFactWithheld: boolean;
        /** In a guard's receipt, how its own switch stands now. */
        guard: GuardState | null;
        /** The id of the correction that is in force on it. */
        correction: string | null;
    } | null;
    /** These two are of the passage that it quotes, or for a fact, of any part of its message. */
    retracted: boolean;
    neverInject: boolean;
}
export interface ReceiptBlock {
    kind: BlockKind;
    tokens: number;
    lines: ReceiptLine[];
}
export interface Receipt {
    key: number;
    time: number;
    session: string;
    workspaceLabel: string | null;
    question: {
        ref: string;
        text: string;
    } | null;
    milliseconds: number;
    tokens: number;
    silence: Silence | null;
    blocks: ReceiptBlock[];
}
/** What keeps a line out of any block. `rejected` is for the words of a fact that was marked wrong or reworded. */
export type Refusal = Bar | 'rejected' | 'repeat';
/** Why an entry that matches a question was not quoted. */
export type Omission = Refusal | 'same question' | 'small-talk' | 'already-shown' | 'weak-match' | 'over-budget' | 'weaker';
/** What the first turn of a new session would get. */
export interface Trial {
    workspace: string;
    blocks: (ReceiptBlock & {
        text: string;
        budget: number | null;
    })[];
    silence: Silence | null;
    /** Refs of the standing notes that did not fit. */
    overflow: string[];
    /** What a person's search for the message finds, hidden or not, and the turn does not quote. */
    omitted: (SearchHit & {
        omission: Omission;
    })[];
}
export interface Digest {
    period: Period;
    messages: number;
    asked: Quote[];
    outcome: Quote | null;
    tools: {
        name: string;
        count: number;
    }[];
}
export interface SessionView {
    id: string;
    title: string | null;
    workspace: string | null;
    workspaceLabel: string | null;
    recording: Recording;
    /** A model's, once it has read the session. */
    handover: {
        done: string;
        open: string;
    } | null;
    digest: Digest;
    compactions: Digest[];
}
