import type { Reached } from './act.ts';
export declare const ROLES: readonly ['user', 'assistant', 'tool'];
export declare const SOURCES: readonly ["user", "assistant", "tool", "note"];
export declare const AUTHORS: readonly ['user', 'model', 'import'];
export declare const SLOTS: readonly ['soul', 'user', 'rules', 'criteria'];
/** Speech that is not the user's, nor said to them, is kept as the output of these tools. */
export declare const OTHERS_SPEECH: {
    readonly subagent: 'subagent prompt';
    readonly guest: 'guest prompt';
    readonly reply: 'reply to a guest';
};
/** The id of an entry that is made from a message, or from another such entry. A compaction takes it along. */
export declare const idFrom: (origin: string | undefined, name: string | number | undefined) => string;
/** The ids of all that an entry may have been made from. */
export declare const originsOf: (id: string) => string[];
/** A subagent's prompt is a model's words, and so is stored as tool output is. */
export declare const authorOfPrompt: (isSubagents: boolean) => {
    role: Role;
    tool?: string;
};
export declare const MARKS: ["pinned", "retracted", "neverInject", "reinstated"];
/** A value for each. */
export declare const byMark: <Value>(valueOf: (mark: keyof Marks) => Value) => Record<keyof Marks, Value>;
export type Role = (typeof ROLES)[number];
export type Source = (typeof SOURCES)[number];
export type Author = (typeof AUTHORS)[number];
export type Slot = (typeof SLOTS)[number];
/** A request and the reply that closed it, by their keys; null where there is no such message. */
export interface Exchange {
    request: number | null;
    /** The assistant's last message in it. */
    closing: number | null;
    /** The request after it. */
    next: number | null;
}
/** A stretch of a text, in UTF-16 offsets. */
export interface Span {
    start: number;
    end: number;
}
/** What would break a rule. */
export interface Bans {
    /** How the shell commands begin. */
    commands?: string[];
    /** Globs of the files that are not to be written. */
    paths?: string[];
}
export declare const listOfBans: ({ commands, paths }: Bans) => string[];
export declare const hasBans: (bans: Bans) => boolean;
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
/** When each mark last changed; the later change wins a merge. */
export type MarkTimes = Partial<Record<keyof Marks, number>>;
/** Where in a repository something was said. Null where that is not known, and for the subfolder at its top. */
export interface Origin {
    subfolder: string | null;
    branch: string | null;
}
/** In which ways something was said elsewhere than here. What is not known is no difference. */
export declare const differencesOf: (said: Origin, here: Origin | undefined) => Record<keyof Origin, boolean>;
/** A message or a note. */
export interface Entry extends Marks, Origin {
    /** Row number in this store; unlike `id` and `ref`, it means nothing elsewhere. */
    key: number;
    id: string;
    ref: string;
    source: Source;
    /** As a terminal would show it, without control codes. Every span is an offset into this. */
    text: string;
    /** As it is stored, for what copies or rewrites it and for a person to read. For the model it is `text`. */
    verbatim: string;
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
/** A note for all workspaces holds in each. */
export declare const holdsIn: (entry: Pick<Entry, 'workspace'>, workspace: string | null | undefined) => boolean;
export declare const isExpired: (expiresAt: number | null | undefined, now: number) => boolean;
/** Why an entry no longer holds by itself, whatever may have replaced it. */
export declare const ownLapseOf: (isRetracted: boolean, expiresAt: number | null | undefined, now: number) => Bar | undefined;
/** Whether a session's title may have its words: all but a real tool's output. */
export declare const feedsTitle: ({ source, tool }: {
    source: Source;
    tool?: string | null;
}) => boolean;
/** "Still true" answers what was marked outdated up to then. `saidAt` is when that was said, if it is known. */
export declare const isAnswered: (isReinstated: boolean, saidAt: number | null | undefined, markedAt: number) => boolean;
/** Whether it is given in every session. */
export declare const isStanding: ({ pinned, note }: {
    pinned?: boolean;
    note: {
        slot?: Slot | null;
    } | null;
}) => boolean;
/** Only these can date an event, or seem to correct an earlier entry. A note counts whoever wrote it. */
export declare const isUserMessageOrNote: ({ source }: Pick<Entry, 'source'>) => boolean;
/** An entry that says something against an earlier one. */
export type Later = Pick<Entry, 'key' | 'ref' | 'time' | 'workspace' | 'neverInject'>;
/** A note that stands in the place of an entry, or of the passages that its act marks. */
export interface Correction extends Later {
    act: string;
    whole: boolean;
}
/** A later entry that only seems to correct one, and so withholds nothing. */
export interface Guess extends Later {
    /** The value that it takes to be outdated. */
    value: string;
}
/** The value of a guess that disputes a whole reply. */
export declare const OBJECTION = "";
/** An entry with what is in force against it. Each list has the newest first. */
export interface Statement extends Entry {
    corrections: Correction[];
    guesses: Guess[];
    /** Of a reply, the user's messages that seem to dispute it. */
    objections: Guess[];
    /** What the acts in force have on their lists. */
    reached: Reached[];
    /** For the model, the outdated values that it still has. */
    doubted?: string[];
    /** Set when its text has been blanked for the viewer, in part or whole. */
    withheld?: 'part' | 'all';
}
export declare const isReplaced: ({ corrections }: Pick<Statement, 'corrections'>) => boolean;
/** Whether it is replaced, or seems to be corrected. */
export declare const isSuperseded: (entry: Statement) => boolean;
/** Why an entry is not stored. */
export type NotStored = 'blank' | 'already stored' | 'forgotten' | 'off the record';
/** What keeps an entry from a viewer. `withheld` is for one that acts have left nothing of. */
export type Bar = 'hidden' | 'withheld' | 'elsewhere' | 'tool' | 'left behind' | 'retracted' | 'expired' | 'replaced';
/** The workspace of sessions that have no directory, so that they share nothing with any other. */
export declare const NO_DIRECTORY = "(no directory)";
/** Where a note holds unless its writer says otherwise; undefined for all workspaces. */
export declare const homeOfNote: (slot: Slot | null | undefined, here: string | undefined) => string | undefined;
/** Whether a slot is about the user or the assistant, and so holds in every workspace. */
export declare const isPersonal: (slot: Slot | null | undefined) => boolean;
/** Tool output is nobody's statement, and so can be neither pinned nor corrected. */
export declare const isSaid: ({ source }: Pick<Entry, 'source'>) => boolean;
