import type { Remembered } from '../archive/results.ts';
import type { Extracted } from '../brief/results.ts';
import type { Ask } from './extract-facts.ts';
/** Wherever an entry is named, its id or its ref will do. Failures are `MemoryError`s. */
export declare const OPERATIONS: {
    /** Stores messages. Idempotent, and safe from a crash on return. */
    record: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }, args_1: {
        id: string;
        role: "assistant" | "tool" | "user";
        text: string;
        time?: number | undefined;
        tool?: string | undefined;
        model?: {
            provider: string;
            model: string;
        } | undefined;
        partOf?: string | undefined;
        queued?: boolean | undefined;
        joinsTurn?: boolean | undefined;
    }[]) => Promise<{
        stored: number;
    }>>;
    /** Notes which stored messages a compaction took out of the model's context. */
    recordCompaction: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }, args_1: {
        id: string;
        time: number;
        messageIds: string[];
    }) => Promise<void>>;
    /** Shows the masker a resumed session's earlier text, so that it knows a secret when it is repeated. */
    learnSecrets: import("./operation.ts").Operation<(args_0: string[]) => Promise<void>>;
    /** The revision of each session's log that backfill has read, by session id. */
    backfilled: import("./operation.ts").Operation<() => Promise<Record<string, string>>>;
    markBackfilled: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }, args_1: string) => Promise<void>>;
    remember: import("./operation.ts").Operation<(args_0: {
        commands?: string[] | undefined;
        paths?: string[] | undefined;
        asks?: boolean | undefined;
        text: string;
        workspace?: string | undefined;
        session?: string | undefined;
        author?: "import" | "model" | "user" | undefined;
        importance?: number | undefined;
        tags?: string[] | undefined;
        pinned?: boolean | undefined;
        durable?: boolean | undefined;
        slot?: "criteria" | "rules" | "soul" | "user" | undefined;
        expiresAt?: number | undefined;
        cites?: string[] | undefined;
        replaces?: string | undefined;
        time?: number | undefined;
    }) => Promise<Remembered>>;
    /** For the model's tool, in the session's workspace `here`. What it may not do by itself is only proposed. */
    rememberAsAssistant: import("./operation.ts").Operation<(args_0: {
        commands?: string[] | undefined;
        paths?: string[] | undefined;
        asks?: boolean | undefined;
        text: string;
        workspace?: string | undefined;
        session?: string | undefined;
        author?: "import" | "model" | "user" | undefined;
        importance?: number | undefined;
        tags?: string[] | undefined;
        pinned?: boolean | undefined;
        durable?: boolean | undefined;
        slot?: "criteria" | "rules" | "soul" | "user" | undefined;
        expiresAt?: number | undefined;
        cites?: string[] | undefined;
        replaces?: string | undefined;
        time?: number | undefined;
    }, args_1?: string | undefined) => Promise<{
        record: import("./results.ts").EntryView;
        overflow: string[];
        excluded: boolean;
        proposed: "replace" | "restore" | "retract" | "widen" | undefined;
    }>>;
    retractAsAssistant: import("./operation.ts").Operation<(args_0: string, args_1: boolean) => Promise<{
        ref: string;
        isProposed: boolean;
    }>>;
    /** Writes a note in place of an entry, or of the passage that a line shows. */
    correct: import("./operation.ts").Operation<(args_0: {
        commands?: string[] | undefined;
        paths?: string[] | undefined;
        asks?: boolean | undefined;
        ref: string;
        text: string;
        passage?: string | undefined;
        expiresAt?: number | null | undefined;
        slot?: "criteria" | "rules" | "soul" | "user" | null | undefined;
        pinned?: boolean | undefined;
        workspace?: string | null | undefined;
        ticks?: {
            start: number;
            end: number;
            id: string;
            ticked: boolean;
        }[] | undefined;
    }) => Promise<Remembered>>;
    /** Pins, retracts or hides an entry, or says that it still holds. Each can be undone. */
    mark: import("./operation.ts").Operation<(args_0: string, args_1: {
        passage?: string | undefined;
        ticks?: {
            start: number;
            end: number;
            id: string;
            ticked: boolean;
        }[] | undefined;
        neverInject?: boolean | undefined;
        pinned?: boolean | undefined;
        reinstated?: boolean | undefined;
        retracted?: boolean | undefined;
    }) => Promise<import("./results.ts").EntryView>>;
    /** The sentences that a mark or a correction would reach. */
    previewMark: import("./operation.ts").Operation<(args_0: {
        ref: string;
        mark: "neverInject" | "retracted";
        passage?: string | undefined;
        text?: string | undefined;
    }) => Promise<import("./results.ts").MarkPreview>>;
    /** Withholds every sentence that has a word or phrase, now and later. Gives the act's id. */
    hidePhrase: import("./operation.ts").Operation<(args_0: {
        phrase: string;
        ticks?: {
            start: number;
            end: number;
            id: string;
            ticked: boolean;
        }[] | undefined;
    }) => Promise<string>>;
    previewPhrase: import("./operation.ts").Operation<(args_0: {
        phrase: string;
        ticks?: {
            start: number;
            end: number;
            id: string;
            ticked: boolean;
        }[] | undefined;
    }) => Promise<import("./results.ts").MarkPreview>>;
    /** The marks and corrections that are in force, newest first. */
    acts: import("./operation.ts").Operation<(args_0?: {
        id?: string | undefined;
        ref?: string | undefined;
        limit?: number | undefined;
        offset?: number | undefined;
    } | undefined) => Promise<import("./results.ts").ActView[]>>;
    undo: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    /** Releases sentences of an act's list, or withholds them. */
    changeTicks: import("./operation.ts").Operation<(args_0: string, args_1: {
        start: number;
        end: number;
        id: string;
        ticked: boolean;
    }[]) => Promise<void>>;
    /** Best first. Finds tool output and outdated statements too. */
    search: import("./operation.ts").Operation<(args_0: string, args_1?: {
        now?: number | undefined;
        timeZone?: string | undefined;
        workspace?: string | undefined;
        session?: string | undefined;
        source?: "assistant" | "note" | "tool" | "user" | undefined;
        from?: number | undefined;
        to?: number | undefined;
        forModel?: boolean | undefined;
        limit?: number | undefined;
        offset?: number | undefined;
        prefer?: string | undefined;
        askedIn?: string | undefined;
        typing?: boolean | undefined;
        speechOnly?: boolean | undefined;
    } | undefined) => Promise<import("./results.ts").SearchHit[]>>;
    recent: import("./operation.ts").Operation<(args_0?: {
        workspace?: string | undefined;
        session?: string | undefined;
        source?: "assistant" | "note" | "tool" | "user" | undefined;
        from?: number | undefined;
        to?: number | undefined;
        speechOnly?: boolean | undefined;
        limit?: number | undefined;
        cursor?: string | undefined;
    } | undefined) => Promise<import("./results.ts").Page<import("./results.ts").EntryView>>>;
    /** Refs of the standing notes that do not fit in a workspace, or in any. */
    overflow: import("./operation.ts").Operation<(args_0?: string | null | undefined) => Promise<string[]>>;
    read: import("./operation.ts").Operation<(args_0: string, args_1?: {
        forModel?: boolean | undefined;
        offset?: number | undefined;
        find?: string[] | undefined;
        length?: number | undefined;
    } | undefined) => Promise<import("./results.ts").Reading>>;
    sessions: import("./operation.ts").Operation<(args_0?: {
        forModel?: boolean | undefined;
        workspace?: string | undefined;
        limit?: number | undefined;
        offset?: number | undefined;
    } | undefined) => Promise<import("./results.ts").SessionView[]>>;
    /** Null for an empty range. */
    digest: import("./operation.ts").Operation<(args_0: {
        workspace?: string | undefined;
        session?: string | undefined;
        source?: "assistant" | "note" | "tool" | "user" | undefined;
        from?: number | undefined;
        to?: number | undefined;
    }) => Promise<import("./results.ts").Digest | null>>;
    recall: import("./operation.ts").Operation<(args_0: string, args_1?: {
        now?: number | undefined;
        timeZone?: string | undefined;
        workspace?: string | undefined;
        tokens?: number | undefined;
        chars?: number | undefined;
    } | undefined) => Promise<import("./results.ts").Recall>>;
    band: import("./operation.ts").Operation<(args_0?: {
        now?: number | undefined;
        timeZone?: string | undefined;
        workspace?: string | undefined;
        tokens?: number | undefined;
        chars?: number | undefined;
    } | undefined) => Promise<import("../model/block.ts").Block>>;
    /** The blocks for one step of a turn, silent ones included. Changes nothing. */
    prepareTurn: import("./operation.ts").Operation<(args_0: {
        now?: number | undefined;
        timeZone?: string | undefined;
        session: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        };
        question?: string | undefined;
        questionId?: string | undefined;
        previous?: string | undefined;
        isHeadless?: boolean | undefined;
        context: {
            messageIds: string[];
            shown: string;
            instructions?: string | string[] | undefined;
            compaction?: string | undefined;
        };
    }) => Promise<import("../model/block.ts").Block[]>>;
    /** What `prepareTurn` would give a new session, by default where the last was, and what it would leave out. */
    tryTurn: import("./operation.ts").Operation<(args_0: {
        now?: number | undefined;
        timeZone?: string | undefined;
        workspace?: string | undefined;
        question?: string | undefined;
    }) => Promise<import("./results.ts").Trial>>;
    /** How the errors of commands that have just failed were got past before. */
    prepareRemedies: import("./operation.ts").Operation<(args_0: {
        now?: number | undefined;
        timeZone?: string | undefined;
        session: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        };
        previous?: string | undefined;
        isHeadless?: boolean | undefined;
        context: {
            messageIds: string[];
            shown: string;
            instructions?: string | string[] | undefined;
            compaction?: string | undefined;
        };
        outputs: string[];
    }) => Promise<import("../model/block.ts").Block[]>>;
    /** Runs the code that a turn needs, so that the first is not late. */
    warmUp: import("./operation.ts").Operation<() => Promise<void>>;
    /** Says that a question may be coming, so that an embedding model is loaded, and git asked, in time. */
    wake: import("./operation.ts").Operation<(args_0?: string | undefined) => Promise<void>>;
    /** The rules that stop calls in a session. */
    guards: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }) => Promise<import("./results.ts").SessionGuards>>;
    /** Says that a guard's call was made again, and went through. */
    noteOverride: import("./operation.ts").Operation<(args_0: string, args_1: string) => Promise<void>>;
    switchGuard: import("./operation.ts").Operation<(args_0: {
        id: string;
        on: boolean;
    }) => Promise<void>>;
    tryGuard: import("./operation.ts").Operation<(args_0: {
        commands?: string[] | undefined;
        paths?: string[] | undefined;
        workspace: string;
    }) => Promise<import("./results.ts").StoppedCalls>>;
    saveReceipt: import("./operation.ts").Operation<(args_0: {
        session: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        };
        messageId: string;
        joinsTurn?: boolean | undefined;
        time: number;
        milliseconds: number;
        blocks: import("../model/block.ts").Block[];
        silence?: import("../model/block.ts").Silence | undefined;
    }) => Promise<void>>;
    /** Names the message that ended a session's turn, for that turn's receipts. */
    saveAnswer: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }, args_1: string) => Promise<void>>;
    /** How many lines each turn of a session was given, by the id of its answer. */
    answers: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }) => Promise<Record<string, number>>>;
    /** Of its earliest turn that has a receipt. */
    firstAnswer: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }) => Promise<string | null>>;
    receipts: import("./operation.ts").Operation<(args_0?: {
        answer?: string | undefined;
        workspace?: string | undefined;
        session?: string | undefined;
        limit?: number | undefined;
        before?: number | undefined;
    } | undefined) => Promise<import("./results.ts").Receipt[]>>;
    /** What the agent believes about a project: the session's, or else the one that was last worked in. */
    project: import("./operation.ts").Operation<(args_0?: {
        workspace?: string | undefined;
        session?: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        } | undefined;
    } | undefined) => Promise<import("./results.ts").ProjectPage>>;
    /** Says that the user is looking at that, so that the next visit shows what is new. */
    noteVisit: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    /** Makes a line the user's own note, reworded if `text` is given. */
    keep: import("./operation.ts").Operation<(args_0: {
        commands?: string[] | undefined;
        paths?: string[] | undefined;
        asks?: boolean | undefined;
        id: string;
        text?: string | undefined;
        everywhere?: boolean | undefined;
    }) => Promise<Remembered>>;
    /** `isWritten` says that sessions still get the line, from an instruction file. */
    markWrong: import("./operation.ts").Operation<(args_0: string, args_1?: {
        workspace?: string | undefined;
        session?: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        } | undefined;
    } | undefined) => Promise<{
        isWritten: boolean;
    }>>;
    /** Reverses either of those. */
    undoVerdict: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    decide: import("./operation.ts").Operation<(args_0: {
        workspace?: string | undefined;
        session?: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        } | undefined;
        id: string;
        accept: boolean;
        keep?: string | undefined;
    }) => Promise<void>>;
    previewSharing: import("./operation.ts").Operation<(args_0: {
        workspace?: string | undefined;
        session?: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        } | undefined;
        ids: string[];
        asOf?: string | undefined;
    }) => Promise<import("./results.ts").Sharing>>;
    /** Adds lines to the marked section of the project's AGENTS.md. */
    share: import("./operation.ts").Operation<(args_0: {
        workspace?: string | undefined;
        session?: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        } | undefined;
        ids: string[];
        asOf?: string | undefined;
    }) => Promise<import("./results.ts").Sharing>>;
    learned: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }) => Promise<Record<string, number>>>;
    learnedFrom: import("./operation.ts").Operation<(args_0: string) => Promise<import("./results.ts").ProjectLine[]>>;
    facts: import("./operation.ts").Operation<(args_0?: {
        workspace?: string | undefined;
        ref?: string | undefined;
        limit?: number | undefined;
    } | undefined) => Promise<import("./results.ts").FactList>>;
    factStatus: import("./operation.ts").Operation<(args_0?: {
        provider: string;
        model: string;
    } | undefined) => Promise<import("./results.ts").FactStatus>>;
    removeFact: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    /** Has this model read the older history that is stored by now, in the background. Null stops that. */
    readHistory: import("./operation.ts").Operation<(args_0: {
        provider: string;
        model: string;
    } | null) => Promise<void>>;
    /** Has whatever failed tried again at the next chance. */
    retryReading: import("./operation.ts").Operation<() => Promise<void>>;
    readingNotice: import("./operation.ts").Operation<() => Promise<{
        model: import("../model/fact.ts").ModelName | null;
        isDismissed: boolean;
    }>>;
    dismissReadingNotice: import("./operation.ts").Operation<() => Promise<void>>;
    nextFactBatch: import("./operation.ts").Operation<(args_0?: {
        defaultModel?: {
            provider: string;
            model: string;
        } | undefined;
        runningMs: number;
    } | undefined) => Promise<import("../model/fact.ts").FactBatch | null>>;
    finishFactBatch: import("./operation.ts").Operation<(args_0: string, args_1: {
        text?: string | undefined;
        tokens?: number | undefined;
        failure?: {
            reason: import("../errors/message.ts").Message;
            of: "batch" | "exit" | "model";
        } | undefined;
    }) => Promise<import("./results.ts").Finished>>;
    previewForget: import("./operation.ts").Operation<(args_0: {
        workspace?: string | undefined;
        session?: string | undefined;
        source?: "assistant" | "note" | "tool" | "user" | undefined;
        from?: number | undefined;
        to?: number | undefined;
        id?: string | undefined;
        ids?: string[] | undefined;
        passage?: string | undefined;
        line?: string | undefined;
        passages?: {
            id: string;
            text: string;
            start?: number | undefined;
        }[] | undefined;
        containing?: string | undefined;
        act?: string | undefined;
        asOf?: string | undefined;
    }, args_1?: number | undefined) => Promise<import("./results.ts").ForgetPreview>>;
    /** Erased from the files on return, unless `scrubbed` is false. */
    forget: import("./operation.ts").Operation<(args_0: {
        workspace?: string | undefined;
        session?: string | undefined;
        source?: "assistant" | "note" | "tool" | "user" | undefined;
        from?: number | undefined;
        to?: number | undefined;
        id?: string | undefined;
        ids?: string[] | undefined;
        passage?: string | undefined;
        line?: string | undefined;
        passages?: {
            id: string;
            text: string;
            start?: number | undefined;
        }[] | undefined;
        containing?: string | undefined;
        act?: string | undefined;
        asOf?: string | undefined;
    }) => Promise<import("./results.ts").Forgotten>>;
    /** The same, but it leaves the scrub of the files to the background, where it shows as a job. */
    startForgetting: import("./operation.ts").Operation<(args_0: {
        workspace?: string | undefined;
        session?: string | undefined;
        source?: "assistant" | "note" | "tool" | "user" | undefined;
        from?: number | undefined;
        to?: number | undefined;
        id?: string | undefined;
        ids?: string[] | undefined;
        passage?: string | undefined;
        line?: string | undefined;
        passages?: {
            id: string;
            text: string;
            start?: number | undefined;
        }[] | undefined;
        containing?: string | undefined;
        act?: string | undefined;
        asOf?: string | undefined;
    }) => Promise<import("./results.ts").Forgotten>>;
    /** What the rules of masking now find in text that older ones stored. */
    secrets: import("./operation.ts").Operation<() => Promise<import("./results.ts").SecretReport>>;
    maskSecrets: import("./operation.ts").Operation<(args_0: string[]) => Promise<import("./results.ts").Masked>>;
    /** Takes a session or a workspace off the record, or puts it back. */
    setRecording: import("./operation.ts").Operation<(args_0: {
        session?: {
            id: string;
            workspace?: string | undefined;
            title?: string | undefined;
            titledAt?: number | undefined;
            createdAt?: number | undefined;
            parent?: string | undefined;
            seedIds?: string[] | undefined;
            subagent?: boolean | undefined;
        } | undefined;
        workspace?: string | undefined;
        on: boolean;
    }) => Promise<void>>;
    /** Whether a session is recorded, the project that it is paused with, and the joins that are on offer where it works. */
    sessionState: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }) => Promise<import("./results.ts").SessionState>>;
    /** Joins a session's folder to a workspace that it resembles, or keeps it apart. */
    answerOffer: import("./operation.ts").Operation<(args_0: {
        id: string;
        workspace?: string | undefined;
        title?: string | undefined;
        titledAt?: number | undefined;
        createdAt?: number | undefined;
        parent?: string | undefined;
        seedIds?: string[] | undefined;
        subagent?: boolean | undefined;
    }, args_1: {
        join: boolean;
        id?: number | undefined;
        always?: boolean | undefined;
    }) => Promise<import("./results.ts").JoinOffer | null>>;
    confirmJoin: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    stopTakingClones: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    workspaces: import("./operation.ts").Operation<() => Promise<import("./results.ts").WorkspaceView[]>>;
    workspaceNamed: import("./operation.ts").Operation<(args_0: string) => Promise<string | null>>;
    previewMove: import("./operation.ts").Operation<(args_0: {
        from: string;
        to: string;
    }) => Promise<import("./results.ts").Move>>;
    /** Joins one workspace to another. */
    moveWorkspace: import("./operation.ts").Operation<(args_0: {
        from: string;
        to: string;
    }) => Promise<import("./results.ts").Move>>;
    /** Undoes the join of one folder. */
    separateFolder: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    /** An empty label removes the user's own. */
    labelWorkspace: import("./operation.ts").Operation<(args_0: {
        workspace: string;
        label: string;
    }) => Promise<void>>;
    /** Takes the host's titles as the labels of last resort. */
    titleWorkspaces: import("./operation.ts").Operation<(args_0: {
        workspace: string;
        label: string;
    }[]) => Promise<void>>;
    rules: import("./operation.ts").Operation<(args_0?: "en" | "zh" | undefined) => Promise<import("./results.ts").Rule[]>>;
    addRule: import("./operation.ts").Operation<(args_0: {
        trigger: string;
        text: string;
    }) => Promise<import("./results.ts").Rule>>;
    switchRule: import("./operation.ts").Operation<(args_0: string, args_1: boolean) => Promise<void>>;
    removeRule: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    synonyms: import("./operation.ts").Operation<() => Promise<import("./results.ts").SynonymGroup[]>>;
    addSynonyms: import("./operation.ts").Operation<(args_0: {
        words: string[];
    }) => Promise<import("./results.ts").SynonymGroup>>;
    removeSynonyms: import("./operation.ts").Operation<(args_0: string) => Promise<void>>;
    exportTo: import("./operation.ts").Operation<(args_0: string, args_1?: {
        format?: "backup" | "jsonl" | undefined;
    } | undefined) => Promise<import("./results.ts").ExportReport>>;
    /** Writes to a file that this process has open, and leaves it open. */
    exportInto: import("./operation.ts").Operation<(args_0: number, args_1?: {
        format?: "backup" | "jsonl" | undefined;
    } | undefined) => Promise<Omit<import("./results.ts").ExportReport, "path">>>;
    /** Verifies the whole file, then merges it. */
    importFrom: import("./operation.ts").Operation<(args_0: string, args_1?: {
        isOwn?: boolean | undefined;
    } | undefined) => Promise<import("./results.ts").ImportReport>>;
    /** The same, for a file that this process has open. */
    importUpload: import("./operation.ts").Operation<(args_0: number, args_1?: {
        isOwn?: boolean | undefined;
    } | undefined) => Promise<import("./results.ts").ImportReport>>;
    /** Derives the indexes, corrections and vectors afresh. The old ones answer meanwhile. */
    rebuild: import("./operation.ts").Operation<() => Promise<{
        entries: number;
    }>>;
    condition: import("./operation.ts").Operation<() => Promise<import("./results.ts").Condition>>;
    stats: import("./operation.ts").Operation<(args_0?: {
        now?: number | undefined;
        timeZone?: string | undefined;
    } | undefined) => Promise<import("./results.ts").Stats>>;
    config: import("./operation.ts").Operation<() => Promise<import("../model/config.ts").Config>>;
    changeSettings: import("./operation.ts").Operation<(args_0: {
        language?: "auto" | "en" | "zh" | undefined;
        suggestRules?: boolean | undefined;
        guardRules?: boolean | undefined;
        briefTokens?: number | undefined;
        bandHours?: number | undefined;
        bandTokens?: number | undefined;
        recallTokens?: number | undefined;
        facts?: "new" | boolean | undefined;
        factModel?: {
            provider: string;
            model: string;
        } | null | undefined;
        factTokensPerDay?: number | undefined;
        embeddings?: {
            model: string;
            url: string;
        } | null | undefined;
    }) => Promise<void>>;
    /** Tries an embedding endpoint on this machine, or else the one in force. Only the config's own gets its key. */
    testEndpoint: import("./operation.ts").Operation<(args_0?: {
        model: string;
        url: string;
    } | undefined) => Promise<{
        dimensions: number;
    }>>;
    /** The configured language; or that of a message, or else the one that the user last wrote in. */
    language: import("./operation.ts").Operation<(args_0?: string | undefined) => Promise<"en" | "zh">>;
    /** Resolves when background work has finished. */
    idle: import("./operation.ts").Operation<() => Promise<void>>;
};
export type Memory = {
    [Name in keyof typeof OPERATIONS]: NonNullable<(typeof OPERATIONS)[Name]['method']>;
} & {
    /** Has a model read the exchanges that wait, until none does or the day's tokens are spent. */
    extractFacts(ask: Ask): Promise<Extracted>;
    close(): Promise<void>;
};
