import type { Bans, Slot } from './entry.ts';
export declare const FACT_KINDS: readonly ['rule', 'decision', 'fix', 'fact'];
/** The rest of what a model reports. It is stored, withheld, erased and merged as facts are. */
export declare const REPORT_KINDS: readonly ['handover', 'repeat', 'retirement', 'conflict', 'contradiction'];
export type FactKind = (typeof FACT_KINDS)[number] | (typeof REPORT_KINDS)[number];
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
/** Whether it states something about the project, unlike the other reports. Only such a one can be made a note. */
export declare const isStatement: ({ fields }: Pick<Fact, 'fields'>) => boolean;
/** Whether it has a sentence of the model's, as a statement and a hand-over do. */
export declare const isWorded: (fact: Pick<Fact, 'fields'>) => boolean;
/** The fields of a report that has none. */
export declare const reportOf: (kind: FactKind, quote?: string) => FactFields;
export declare const isRule: ({ fields }: Pick<Fact, 'fields'>) => boolean;
/** Of a note that takes its place. */
export declare const slotFor: (fact: Fact) => Slot | undefined;
/** A successor names all that came before it, so that removing a link of the chain brings none of those back. */
export declare const withPredecessors: (facts: Fact[]) => string[];
/** The times that the user said it again, or said what it has absorbed. `naming` gives its workspace's facts that name an id. */
export declare const repeatsOf: (fact: Fact, naming: (id: string) => Fact[]) => Fact[];
/** Those that have the model's own words. */
export declare const WORDED_FIELDS: readonly ['statement', 'open', 'entities', 'commands', 'paths', 'supersedes'];
/** By these its source can be found. */
export declare const wordsOfFact: (fields: FactFields) => string;
/** One call to a model: exchanges to read, or facts to tidy. */
export interface FactBatch {
    id: string;
    system: string;
    prompt: string;
    /** The one that may be sent it. Undefined where the caller brings its own. */
    model?: ModelName;
}
/** Of several at one time, the last. */
export declare const latestOf: (facts: Fact[]) => Fact;
