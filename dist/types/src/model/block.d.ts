import type { Source } from './entry.ts';
export type BlockKind = 'standing' | 'brief' | 'band' | 'recall' | 'remedy' | 'refill' | 'reminder' | 'guard';
/** Why an entry was chosen. */
export interface Why {
    /** The question's words that it has, or has a synonym of. */
    words: string[];
    /** What else spoke for it. */
    signals: Signal[];
    score: number;
    /** For a line that is a model's summary, the id of that fact. */
    fact?: string;
}
export declare const UNRANKED: Why;
export declare const because: (signal: Signal) => Why;
export declare const becauseOfFact: (fact: string) => Why;
export type Signal = 'entity' | 'date' | 'meaning' | 'neighbour' | 'association' | 'correction' | 'scene' | 'last-work' | 'remedy'
/** Only in the receipts of format 4: the line points to its entry, and quotes none of it. */
 | 'pointer' | 'fact';
export interface BlockItem {
    id: string;
    ref: string;
    source: Source;
    time: number;
    /** The excerpt, as the block shows it. */
    text: string;
    why: Why;
}
/** These are decided by the host, which keeps the deadline. */
declare const HOST_SILENCES: readonly ['deadline', 'failure'];
export type Silence = 'small-talk' | 'no-match' | 'weak-match' | 'already-shown' | 'over-budget' | (typeof HOST_SILENCES)[number];
export declare const isHostsSilence: (silence: Silence | null) => boolean;
export interface Block {
    kind: BlockKind;
    /** Exactly what the model gets; '' for silence. */
    text: string;
    tokens: number;
    /** The tokens that it had room for, if it was packed. */
    budget?: number;
    items: BlockItem[];
    silence?: Silence;
}
/** As the model gets them. */
export declare const textOfBlocks: (blocks: Block[]) => string;
/** Why a turn's recall said nothing; null if it spoke, or was not due. */
export declare const silenceOf: (blocks: Block[]) => Silence | null;
export interface Budget {
    tokens: number;
    chars?: number;
}
export {};
