export declare const ROLES: readonly ['user', 'assistant', 'tool'];
export declare const SOURCES: readonly ["user", "assistant", "tool", "note"];
export declare const AUTHORS: readonly ['user', 'model', 'import'];
export declare const SLOTS: readonly ['soul', 'user', 'rules', 'criteria'];
export declare const FACT_KINDS: readonly ['rule', 'decision', 'fix', 'fact'];
/** The rest of what a model reports. It is stored, withheld, erased and merged as facts are. */
export declare const REPORT_KINDS: readonly ['handover', 'repeat', 'retirement', 'conflict', 'contradiction'];
export declare const MARKS: readonly ['pinned', 'retracted', 'neverInject', 'reinstated'];
/** Those that keep text from the model, and so are acts with lists. */
export declare const WITHHOLDING_MARKS: readonly ['retracted', 'neverInject'];
export type Role = (typeof ROLES)[number];
export type Source = (typeof SOURCES)[number];
export type Author = (typeof AUTHORS)[number];
export type FactKind = (typeof FACT_KINDS)[number] | (typeof REPORT_KINDS)[number];
export type Slot = (typeof SLOTS)[number];
export type { Language } from './messages/message.ts';
export declare const HOUR_MS = 3600000;
export declare const DAY_MS = 86400000;
/** A request and the reply that closed it, by their keys; null where there is no such message. */
export interface Exchange {
    request: number | null;
    /** The assistant's last message in it. */
    closing: number | null;
    /** The request after it. */
    next: number | null;
}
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
/** What would break a rule. */
export interface Bans {
    /** How the shell commands begin. */
    commands?: string[];
    /** Globs of the files that are not to be written. */
    paths?: string[];
}
/** What only a note has. */
export interface NoteFields extends Bans {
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
    /** A call that would break it goes to the host's approval prompt. */
    asks?: boolean;
}
/** The texts that a note has beside its own. */
export declare const extrasOf: (note: NoteFields | null) => string[];
/** Changes or drops each of those. */
export declare function withExtras(note: NoteFields, change: (text: string) => string | null): NoteFields;
/** The switches of an entry, which are all that can change about it. */
export interface Marks {
    pinned: boolean;
    retracted: boolean;
    /** Hidden from the model altogether, in search too. */
    neverInject: boolean;
    /** A person said that it still holds, whatever seems to correct it. */
    reinstated: boolean;
}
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
    /** It takes back a note, and says nothing against what repeats that. So it has no list. */
    alone: boolean;
    /** A text with its phrase has been forgotten, so each store erases the phrase once nothing there has it. */
    forgotten: boolean;
    changedAt: number;
}
/** How the id begins of an act that hides what an imported pause covers. */
export declare const PAUSE_ACT = "pause-";
/** A passage or sentence on an act's list. Spans are of the entry's text without control codes. */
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
export type Reached = Reach & Pick<Act, 'mark'>;
/** When each mark last changed; the later change wins a merge. */
export type MarkTimes = Partial<Record<keyof Marks, number>>;
/** Where in a repository something was said. Null where that is not known, and for the subfolder at its top. */
export interface Origin {
    subfolder: string | null;
    branch: string | null;
}
/** A message or a note. */
export interface Entry extends Marks, Origin {
    /** Row number in this store; unlike `id` and `ref`, it means nothing elsewhere. */
    key: number;
    id: string;
    ref: string;
    source: Source;
    text: string;
    /** When it was said. */
    time: number;
    storedAt: number;
    markedAt: MarkTimes;
    session: string | null;
    /** Null for a note that holds in every workspace. */
    workspace: string | null;
    /** The one of its workspace's folders that it was said in. */
    folder: string | null;
    /** The tool's name, for a call or a result. */
    tool: string | null;
    truncated: boolean;
    note: NoteFields | null;
}
/** The user's words and notes can date an event or correct a fact; what a model or a tool says cannot. */
export declare const isStatedByUser: ({ source }: Pick<Entry, 'source'>) => boolean;
/** A later entry that changes an earlier one. */
export interface Correction extends Pick<Entry, 'key' | 'ref' | 'time' | 'storedAt' | 'workspace' | 'retracted' | 'neverInject'> {
    expiresAt: number | null;
    /** True for a note that names what it replaces. Any other correction is a guess, and withholds nothing. */
    deliberate: boolean;
    /** The value that a guess takes to be outdated. */
    value: string;
}
/** An entry with the corrections that are in force on it, newest first. */
export interface Statement extends Entry {
    corrections: Correction[];
    /** What the acts in force have on their lists. */
    reached: Reached[];
    /** For the model, the outdated values that it still has. */
    doubted?: string[];
    /** Set when its text has been blanked for the viewer, in part or whole. */
    withheld?: 'part' | 'all';
}
/** A model of the host's. */
export interface ModelName {
    provider: string;
    model: string;
}
export declare const nameOfModel: ({ provider, model }: ModelName) => string;
/** What a model said of a message. Dates are `YYYY-MM-DD`. */
export interface FactFields extends Bans {
    kind: FactKind;
    /** Of a hand-over, what was done. The other reports have none. */
    statement: string;
    entities: string[];
    /** A passage of its source. A hand-over and a conflict have none. */
    quote: string;
    /** Passages of further messages, by their ids. */
    also?: {
        id: string;
        quote: string;
    }[];
    /** Of a fact that tidying made of several: their ids, and those that they were made of. */
    merged?: string[];
    /** It bears on most tasks in its project. */
    always?: boolean;
    /** Of a rule that the user seems to mean for every project. */
    everywhere?: boolean;
    /** Of a hand-over: what was left unfinished. */
    open?: string;
    happened?: string | null;
    from?: string | null;
    until?: string | null;
    /** The old name or value that it replaces. */
    supersedes?: string | null;
}
export interface Fact {
    /** Rises in the order in which this store learned them. */
    key: number;
    id: string;
    fields: FactFields;
    /** The key of the message that it cites. The next four are that message's. */
    source: number;
    ref: string;
    time: number;
    session: string;
    workspace: string;
    /** Keys of the messages that it cites, and of all that lent it words. */
    basis: number[];
    /** Ids of the facts that it replaces or retires; of a repeat or a conflict, those that it is about; of a contradiction, a note or a line of an instruction file. */
    targets: string[];
    tidied: boolean;
}
/** Whether it states something about the project, unlike the other reports. */
export declare const isStatement: ({ fields }: Pick<Fact, 'fields'>) => boolean;
export declare const isRule: ({ fields }: Pick<Fact, 'fields'>) => boolean;
/** The model's own words in a fact, by which its source can be found. */
export declare const wordsOfFact: ({ statement, open, entities, commands, paths, supersedes }: FactFields) => string;
/** One call to a model: exchanges to read, or facts to tidy. */
export interface FactBatch {
    id: string;
    system: string;
    prompt: string;
    /** The one that may be sent it. Undefined where the caller brings its own. */
    model?: ModelName;
}
/** A stretch of time from which nothing may be stored, because it was off the record or has been forgotten. */
export interface Exclusion {
    kind: 'pause' | 'forgotten';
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
/** What keeps an entry from a viewer. `withheld` is for one that acts have left nothing of. */
export type Bar = 'hidden' | 'withheld' | 'elsewhere' | 'tool' | 'left behind' | 'retracted' | 'expired' | 'replaced';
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
export type Signal = 'entity' | 'date' | 'meaning' | 'neighbour' | 'association' | 'correction' | 'scene' | 'last-work' | 'remedy'
/** The line points to its entry, and quotes none of it. */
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
