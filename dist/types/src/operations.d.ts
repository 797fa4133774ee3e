import type { z } from 'zod';
import type { Config } from './config.ts';
import type * as inputs from './inputs.ts';
import type { Block, Language } from './model.ts';
import type * as views from './views.ts';
type In<Name extends keyof typeof inputs> = z.input<(typeof inputs)[Name]>;
export type SessionInput = In<'session'>;
export type MessageInput = In<'message'>;
export type CompactionInput = In<'compaction'>;
export type TurnInput = In<'turn'>;
/**
 * Everything that the memory does. The core implements this, and the worker's protocol and client follow from it.
 * Wherever an entry is named, its id or its ref will do. Failures are `MemoryError`s.
 */
export interface Operations {
    /** Stores messages. Idempotent, and durable on return. */
    record(session: SessionInput, messages: MessageInput[]): {
        stored: number;
    };
    /** Notes which stored messages a compaction took out of the model's context. */
    recordCompaction(session: SessionInput, compaction: CompactionInput): void;
    /** Shows the masker a resumed session's earlier text, so that it knows a secret when it is repeated. */
    learnSecrets(session: string, texts: string[]): void;
    /** The revision of each session's log that backfill has read, by session id. */
    backfilled(): Record<string, string>;
    markBackfilled(session: SessionInput, revision: string): void;
    remember(note: In<'note'>): views.Remembered;
    /** Pins, retracts or hides an entry, or says that it still holds. Each can be undone. */
    mark(entry: string, marks: In<'marks'>): views.EntryView;
    /** Best first. Finds tool output and outdated statements too. */
    search(query: string, options?: In<'searchOptions'>): views.SearchHit[];
    recent(options?: In<'recentOptions'>): views.Page<views.EntryView>;
    read(entry: string, options?: In<'readOptions'>): views.Reading;
    sessions(options?: In<'sessionsOptions'>): views.SessionView[];
    /** Null for an empty range. */
    digest(range: In<'filter'>): views.Digest | null;
    recall(question: string, options?: In<'blockOptions'>): views.Recall;
    band(options?: In<'blockOptions'>): Block;
    standing(options?: In<'blockOptions'>): views.StandingBlock;
    /** The blocks for one step of a turn, silent ones included. Changes nothing. */
    prepareTurn(turn: TurnInput): Block[];
    saveReceipt(report: views.TurnReport): void;
    receipts(options?: In<'receiptsOptions'>): views.Receipt[];
    previewForget(selection: In<'selection'>): views.ForgetPreview;
    /** Erased from the files on return, unless `scrubbed` is false. */
    forget(selection: In<'selection'>): views.Forgotten;
    /** Takes a session or a workspace off the record, or puts it back. */
    setRecording(change: In<'recording'>): void;
    isRecording(session: SessionInput): boolean;
    workspaces(): views.WorkspaceView[];
    /** An empty label removes the user's own. */
    labelWorkspace(change: In<'label'>): void;
    /** Takes the host's titles as the labels of last resort. */
    titleWorkspaces(titles: In<'label'>[]): void;
    rules(language?: Language): views.Rule[];
    addRule(rule: In<'rule'>): views.Rule;
    switchRule(id: string, enabled: boolean): void;
    removeRule(id: string): void;
    synonyms(): views.SynonymGroup[];
    addSynonyms(group: In<'synonyms'>): views.SynonymGroup;
    removeSynonyms(id: string): void;
    exportTo(path: string, options?: In<'exportOptions'>): views.ExportReport;
    /** Verifies the whole file, then merges it. */
    importFrom(path: string): views.ImportReport;
    /** Derives the indexes, corrections and vectors afresh. */
    rebuild(): {
        entries: number;
    };
    condition(): views.Condition;
    stats(options?: In<'clock'>): views.Stats;
    config(): Config;
    /** The configured language, or else the one that the user last wrote in. */
    language(): Language;
    /** Resolves when background work has finished. */
    idle(): void;
    close(): void;
}
export type Memory = {
    [Name in keyof Operations]: (...args: Parameters<Operations[Name]>) => Promise<ReturnType<Operations[Name]>>;
};
export {};
