import type { Language } from '../errors/message.ts';
import type { BlockItem } from '../model/block.ts';
import type { Bans } from '../model/entry.ts';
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
/** The guard of a note or a learned rule, as it stands. */
export interface LineGuard extends Bans {
    asks: boolean;
    state: GuardState;
}
