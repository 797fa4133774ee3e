import type { Message } from '../errors/message.ts';
import type { NotStored } from '../model/entry.ts';
import type { ExportFormat } from './inputs.ts';
export interface ExportReport {
    path: string;
    entries: number;
    sha256: string;
}
export type Taken = 'messages' | 'notes' | 'facts' | 'changed marks' | 'off-the-record choices' | 'forgotten ranges' | 'rules' | 'rule switches' | 'synonym groups' | 'workspace labels' | 'dismissed rules' | 'proposals' | 'guards' | 'marks with their lists' | 'erased passages' | 'settings';
export type Skipped = NotStored | 'id in use' | "another's notes about themselves or their assistant" | 'records with no text' | 'rules' | 'synonym groups' | 'phrases' | 'scene lines (other speakers around a record)' | 'automatic digests (made afresh here)' | 'injected by the host or a plugin' | 'built-in rules (ours stand in for them, switched alike)';
export interface ImportReport {
    kind: ExportFormat | 'memory-card' | 'memraw';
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
