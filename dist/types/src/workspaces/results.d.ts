import type { Source } from '../model/entry.ts';
import type { Resemblance } from '../wording/workspaces.ts';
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
