import type { Message } from '../errors/message.ts';
import type { FactFields, ModelName } from '../model/fact.ts';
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
        /** The models that they are sent to. */
        readers: ModelName[];
        /** They asked by a click, and not in the config. */
        canStop: boolean;
        /** The others, about what they would cost, and the model that would read them. */
        unasked: number;
        tokens: number;
        offered: ModelName | null;
        days: number;
    };
}
export type Verdict = 'kept' | 'wrong';
export interface Extracted {
    /** Calls to the model. */
    batches: number;
    facts: number;
    /** Items that were malformed, or that their sources do not bear out. */
    rejected: number;
}
export interface Finished extends Omit<Extracted, 'batches'> {
    failure?: Message;
}
