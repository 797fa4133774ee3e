export declare const ROLES: readonly ['user', 'assistant', 'tool'];
export declare const SOURCES: readonly ["user", "assistant", "tool", "note"];
export declare const AUTHORS: readonly ['user', 'model', 'import'];
export declare const SLOTS: readonly ['soul', 'user', 'rules', 'criteria'];
export type Role = (typeof ROLES)[number];
export type Source = (typeof SOURCES)[number];
export type Author = (typeof AUTHORS)[number];
export type Slot = (typeof SLOTS)[number];
export type Language = 'en' | 'zh';
export declare const DAY_MS = 86400000;
/** Epoch milliseconds, from inclusive and to exclusive. */
export interface Period {
    from: number;
    to: number;
}
/** A stretch of a text, in UTF-16 offsets. */
export interface Span {
    start: number;
    end: number;
}
/** The moment and zone from which dates and ages are read. */
export interface Clock {
    now: number;
    timeZone: string;
}
/** What only a note has. */
export interface NoteFields {
    author: Author;
    importance: number;
    tags: string[];
    durable: boolean;
    slot: Slot | null;
    expiresAt: number | null;
    /** Refs of the entries that it rests on. */
    cites: string[];
    /** Ref of the entry that it supersedes. */
    replaces: string | null;
}
/** The switches of an entry, which are all that can change about it. */
export interface Marks {
    pinned: boolean;
    retracted: boolean;
    /** Hidden from the model altogether, in search too. */
    neverInject: boolean;
    /** A person said that it still holds, whatever seems to correct it. */
    reinstated: boolean;
}
/** A message or a note. */
export interface Entry extends Marks {
    /** Row number in this store; unlike `id` and `ref`, it means nothing elsewhere. */
    key: number;
    id: string;
    ref: string;
    source: Source;
    text: string;
    /** When it was said. */
    time: number;
    storedAt: number;
    /** When its marks last changed; the later change wins a merge. */
    markedAt: number;
    session: string | null;
    /** Null for a note that holds in every workspace. */
    workspace: string | null;
    /** The tool's name, for a call or a result. */
    tool: string | null;
    truncated: boolean;
    note: NoteFields | null;
}
/** A link from a statement to the later entry that changes it. */
export interface Correction {
    older: number;
    newer: number;
    newerTime: number;
    /** The part of the older text that no longer holds. */
    span: Span;
    /** The outdated value, or '' when a note replaces the whole entry. */
    value: string;
}
/** An entry with the corrections that are in force on it. */
export interface Statement extends Entry {
    corrections: Correction[];
}
export type BlockKind = 'standing' | 'band' | 'recall' | 'refill' | 'reminder';
/** Why an entry was chosen. */
export interface Why {
    /** The question's words that it has, or has a synonym of. */
    words: string[];
    /** What else spoke for it. */
    signals: Signal[];
    score: number;
}
export type Signal = 'entity' | 'date' | 'meaning' | 'neighbour' | 'association' | 'correction' | 'scene' | 'last-work';
export interface BlockItem {
    id: string;
    ref: string;
    source: Source;
    time: number;
    /** The excerpt, as the block shows it. */
    text: string;
    why: Why;
}
export type Silence = 'small-talk' | 'no-match' | 'weak-match' | 'already-shown' | 'over-budget'
/** These two are decided by the host, which keeps the deadline. */
 | 'deadline' | 'failure';
export interface Block {
    kind: BlockKind;
    /** Exactly what the model gets; '' for silence. */
    text: string;
    tokens: number;
    items: BlockItem[];
    silence?: Silence;
}
export interface Budget {
    tokens: number;
    chars?: number;
}
