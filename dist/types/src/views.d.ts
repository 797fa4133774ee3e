import type { Message } from './messages/message.ts';
import type { Resemblance } from './messages/projects.ts';
import type { Act, Bans, Bar, Block, BlockItem, BlockKind, Entry, FactFields, Language, Period, Silence, Source, Span, Why } from './model.ts';
/** An entry as callers see it. In lists, `text` is cut short where `chars` is larger. */
export interface EntryView extends Omit<Entry, 'key' | 'markedAt'> {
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
export interface Quote {
    ref: string;
    text: string;
    /** For a person, what keeps it from the model. */
    mark?: Act['mark'];
    /** The newest statement that seems to correct it. */
    later?: {
        ref: string;
        time: number;
        text: string;
    };
}
export interface SearchHit extends EntryView, Pick<Quote, 'later'> {
    /** The sentences that matched. */
    excerpt: string;
    highlighted: Highlighted;
    why: Why;
    /** A model's statements of it that match, and still hold. */
    facts: string[];
}
export interface Page<Item> {
    records: Item[];
    cursor: string | null;
}
export interface Reading {
    /** Its `text` is the page that was asked for. */
    record: EntryView;
    offset: number;
    nextOffset: number | null;
    /** With `find`: the page without control codes, and where the hit is in that. */
    highlighted?: Highlighted;
    hit?: number;
    before: EntryView[];
    after: EntryView[];
    /** The statements that it corrects or is corrected by, and itself, newest first; empty if there are none. */
    chain: EntryView[];
}
export interface Recall extends Block {
    /** The best candidates that were left out. */
    nearMisses: BlockItem[];
    /** How sure the best hit was, from 0 to 1. */
    confidence: number;
}
export interface StandingBlock extends Block {
    budget: number;
    /** Every standing and pinned entry, whether it fits or not. */
    records: EntryView[];
    /** Refs of the notes that did not fit. */
    overflow: string[];
}
export interface Remembered {
    record: EntryView;
    /** Refs of the standing and pinned notes that no longer fit their budget. */
    overflow: string[];
    /** Its workspace is off the record, which keeps out no note of the user's own. */
    excluded: boolean;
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
        /** Of a fact, what the user has since said of it. */
        verdict: Verdict | null;
        /** In a guard's receipt, that guard as it is now. */
        guard: GuardState | null;
        /** The id of the correction that is in force on it. */
        correction: string | null;
    } | null;
    /** These two are of the passage that it shows. */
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
/** Why an entry that matches a question was not quoted. */
export type Omission = Bar | 'same question' | 'small-talk' | 'already-shown' | 'weak-match' | 'over-budget' | 'repeat' | 'weaker';
/** What the first turn of a new session would get. */
export interface Trial {
    blocks: (ReceiptBlock & {
        text: string;
        budget: number | null;
    })[];
    silence: Silence | null;
    /** Refs of the standing notes that did not fit. */
    overflow: string[];
    nearMisses: (SearchHit & {
        omission: Omission;
    })[];
}
/** Whether a session is being stored, or else what keeps it from that. */
export type Recording = 'on' | 'session' | 'workspace' | 'config';
export type { Resemblance };
/** The project whose pause also covers this one. A forgotten one has no label. */
export interface PausedWith {
    label: string | null;
    why: Resemblance;
}
/** A workspace that a new folder may be the same project as. */
export interface JoinOffer extends Pick<WorkspaceView, 'path' | 'label' | 'entries'> {
    id: number;
    why: Resemblance;
}
export interface SessionState {
    recording: Recording;
    pausedWith: PausedWith | null;
    offers: JoinOffer[];
    /** How many facts have been learned from it. */
    learned: number;
}
/** Its span is of the entry's text without control codes. */
export interface Sentence extends Span {
    text: string;
    /** Some of the text around it. */
    before: string;
    after: string;
    ticked: boolean;
}
/** An entry that says again what is marked or forgotten. */
export interface Repeat extends EntryView {
    /** `returns` is an older version that would be in force again. `mentions` has only a name that came from it. */
    reason: 'repeats' | 'cites' | 'returns' | 'mentions';
    passage: string;
    /** Whether any of its sentences should go too, unless the user says otherwise. */
    ticked: boolean;
    sentences: Sentence[];
    /** The facts and hand-overs that rest on the entry. */
    facts: string[];
}
export interface MarkPreview {
    /** What is marked itself. */
    marked: Repeat[];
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
    count: number;
    /** Errors whose remedy would go with it. */
    remedies: number;
    /** Add it to the selection, and nothing that is stored after this preview is erased. */
    asOf: string;
    /** The hidden phrases that would be erased, and so hide nothing any more. */
    phrases: string[];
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
    /** False while another process delays the scrub of the files; it is finished in the background. */
    scrubbed: boolean;
    notice: string;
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
export interface WorkspaceView {
    path: string;
    label: string;
    entries: number;
    excluded: boolean;
    /** The config gives it its label, which comes before the panel's. */
    labelledInConfig: boolean;
    /** Of its latest message. */
    lastActive: number | null;
    /** None of its folders is on this machine. */
    gone: boolean;
    pausedWith: PausedWith | null;
    /** Its other folders. One is `doubtful` if an older version joined it unasked, and both still exist. */
    joined: {
        path: string;
        entries: number;
        doubtful: boolean;
    }[];
    /** New clones of its remote join it unasked. */
    takesClones: boolean;
    /** Paths of the workspaces that seem to be the same project. */
    alike: string[];
    /** Characters of text. */
    chars: Partial<Record<Source, number>>;
}
/** Two workspaces as they are before they are joined. */
export interface Move extends Record<'from' | 'to', Pick<WorkspaceView, 'path' | 'label' | 'entries' | 'excluded'> & {
    exists: boolean;
}> {
    /** Whether the joined one is off the record. */
    excluded: boolean;
}
/** A reminder, which the routes and the library call a rule. */
export interface Rule {
    id: string;
    trigger: string;
    text: string;
    enabled: boolean;
    builtIn: boolean;
}
export interface FactView extends FactFields {
    id: string;
    /** These two are its source's. */
    ref: string;
    time: number;
    /** Kept from the model, since a message that it rests on is. */
    withheld: boolean;
    /** The ref of the message that replaced or retired it. */
    replacedBy: string | null;
}
export interface FactList {
    facts: FactView[];
    entities: {
        name: string;
        facts: number;
    }[];
}
/** Tokens are the provider's own count where it gives one, and otherwise estimated. */
export interface FactStatus {
    enabled: boolean;
    facts: number;
    /** Exchanges that no model has read. */
    waiting: number;
    /** Facts and whole answers that were dropped. */
    rejected: number;
    tokensToday: number;
    tokensPerDay: number;
    tokensInAll: number;
    /** When a failing model is tried again. */
    retryAt: number | null;
    /** The waiting exchanges that are not read by default. */
    history: {
        /** Those that the user has asked to have read, and when that goes on if it has stopped for the day. */
        reading: number;
        resumesAt: number | null;
        /** They asked by a click, and not in the config. */
        canStop: boolean;
        /** The others, and about what they would cost. */
        unasked: number;
        tokens: number;
    };
}
export type Verdict = 'kept' | 'wrong';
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
    guard?: Bans & {
        asks: boolean;
        state: GuardState;
    };
    /** Of a note or a pinned message. */
    entry?: EntryView;
    /** Of a fact. */
    fact?: string;
    /** Of a hand-over. */
    open?: string;
    title?: string | null;
}
/** One that is not the user's own is `resting` once it has been overridden in three turns. */
export type GuardState = 'on' | 'off' | 'resting';
/** A rule that stops calls. */
export interface Guard extends Bans {
    /** Of its line on the project's page. */
    id: string;
    asks: boolean;
    /** What the model is told of it. */
    line: string;
    item: BlockItem;
}
export interface SessionGuards {
    guards: Guard[];
    language: Language;
    /** The names of its project's top folder, with slashes. */
    roots: string[];
}
export interface StoppedCalls {
    /** How many recent calls were tried, and how many of them matched. */
    searched: number;
    count: number;
    latest: {
        ref: string;
        time: number;
        text: string;
    }[];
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
export interface SynonymGroup {
    id: string;
    words: string[];
}
export type ProblemKind = 'store' | 'config' | 'capture' | 'recall' | 'backfill' | 'scrub' | 'embeddings' | 'import' | 'facts';
export interface Problem {
    kind: ProblemKind;
    /** `reason`, in English. */
    cause: string;
    reason: Message;
}
export interface ResolvedProblem extends Problem {
    /** When it ended. */
    time: number;
}
export interface Job {
    name: 'backfill' | 'import' | 'export' | 'rebuild' | 'forget' | 'embed' | 'search' | 'secrets' | 'scrub';
    done: number;
    total: number;
}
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
export interface ExportReport {
    path: string;
    entries: number;
    sha256: string;
}
export type Taken = 'messages' | 'notes' | 'facts' | 'changed marks' | 'off-the-record choices' | 'forgotten ranges' | 'rules' | 'rule switches' | 'synonym groups' | 'workspace labels' | 'dismissed rules' | 'proposals' | 'guards' | 'marks with their lists' | 'erased passages' | 'settings';
export type Skipped = 'blank' | 'already stored' | 'forgotten' | 'off the record' | 'id in use' | "another's notes about themselves or their assistant" | 'records with no text' | 'rules' | 'synonym groups' | 'scene lines (other speakers around a record)' | 'automatic digests (made afresh here)' | 'injected by the host or a plugin' | 'built-in rules (ours stand in for them, switched alike)';
export interface ImportReport {
    kind: 'backup' | 'jsonl' | 'memory-card' | 'memraw';
    /** Counts by kind of thing. */
    taken: Partial<Record<Taken, number>>;
    /** Counts by reason. */
    skipped: Partial<Record<Skipped, number>>;
    /** Entries erased here because the file records that they were forgotten. */
    erased: number;
    /** `remarks`, in English. A report that format 1 stored has only these. */
    advice: string[];
    remarks?: Message[];
    /** Paths of the file's workspaces, each with one here that it resembles. */
    joins?: {
        from: string;
        to: string;
    }[];
}
