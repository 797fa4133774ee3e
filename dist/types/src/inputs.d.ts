import { z } from 'zod';
import type { Message } from './messages/message.ts';
import { type Block, type Silence } from './model.ts';
export declare const name: z.ZodString;
export declare const time: z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>;
/** As milliseconds it is early 1970, and as seconds this century. */
export declare const looksLikeSeconds: (value: number) => boolean;
export declare const ids: z.ZodArray<z.ZodString>;
export declare const query: z.ZodString;
export declare const clock: z.ZodObject<{
    now: z.ZodDefault<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    timeZone: z.ZodDefault<z.ZodString>;
}, z.core.$strip>;
export declare const session: z.ZodObject<{
    id: z.ZodString;
    workspace: z.ZodOptional<z.ZodString>;
    title: z.ZodOptional<z.ZodString>;
    titledAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    createdAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    parent: z.ZodOptional<z.ZodString>;
    seedIds: z.ZodOptional<z.ZodArray<z.ZodString>>;
    subagent: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strip>;
export declare const message: z.ZodObject<{
    id: z.ZodString;
    role: z.ZodEnum<{
        assistant: "assistant";
        tool: "tool";
        user: "user";
    }>;
    text: z.ZodString;
    time: z.ZodDefault<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    tool: z.ZodOptional<z.ZodString>;
    model: z.ZodOptional<z.ZodObject<{
        provider: z.ZodString;
        model: z.ZodString;
    }, z.core.$strict>>;
    partOf: z.ZodOptional<z.ZodString>;
    queued: z.ZodOptional<z.ZodBoolean>;
    joinsTurn: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strip>;
export declare const compaction: z.ZodObject<{
    id: z.ZodString;
    time: z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>;
    messageIds: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
export declare const bans: z.ZodObject<{
    commands: z.ZodOptional<z.ZodArray<z.ZodString>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    asks: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strip>;
export declare const note: z.ZodObject<{
    commands: z.ZodOptional<z.ZodArray<z.ZodString>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    asks: z.ZodOptional<z.ZodBoolean>;
    text: z.ZodString;
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodString>;
    author: z.ZodDefault<z.ZodEnum<{
        import: "import";
        model: "model";
        user: "user";
    }>>;
    importance: z.ZodDefault<z.ZodInt>;
    tags: z.ZodDefault<z.ZodArray<z.ZodString>>;
    pinned: z.ZodDefault<z.ZodBoolean>;
    durable: z.ZodDefault<z.ZodBoolean>;
    slot: z.ZodOptional<z.ZodEnum<{
        criteria: "criteria";
        rules: "rules";
        soul: "soul";
        user: "user";
    }>>;
    expiresAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    cites: z.ZodDefault<z.ZodArray<z.ZodString>>;
    replaces: z.ZodOptional<z.ZodString>;
    time: z.ZodDefault<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
}, z.core.$strip>;
export declare const span: z.ZodObject<{
    start: z.ZodInt;
    end: z.ZodInt;
}, z.core.$strip>;
/** A person's word on sentences of a preview or a list. The others stay as they were proposed. */
export declare const ticks: z.ZodArray<z.ZodObject<{
    start: z.ZodInt;
    end: z.ZodInt;
    id: z.ZodString;
    ticked: z.ZodBoolean;
}, z.core.$strip>>;
export declare const marks: z.ZodObject<{
    pinned: z.ZodOptional<z.ZodBoolean>;
    retracted: z.ZodOptional<z.ZodBoolean>;
    neverInject: z.ZodOptional<z.ZodBoolean>;
    reinstated: z.ZodOptional<z.ZodBoolean>;
    passage: z.ZodOptional<z.ZodString>;
    ticks: z.ZodOptional<z.ZodArray<z.ZodObject<{
        start: z.ZodInt;
        end: z.ZodInt;
        id: z.ZodString;
        ticked: z.ZodBoolean;
    }, z.core.$strip>>>;
}, z.core.$strip>;
export declare const correction: z.ZodObject<{
    commands: z.ZodOptional<z.ZodArray<z.ZodString>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    asks: z.ZodOptional<z.ZodBoolean>;
    ref: z.ZodString;
    text: z.ZodString;
    passage: z.ZodOptional<z.ZodString>;
    expiresAt: z.ZodNullable<z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>>;
    slot: z.ZodNullable<z.ZodOptional<z.ZodEnum<{
        criteria: "criteria";
        rules: "rules";
        soul: "soul";
        user: "user";
    }>>>;
    pinned: z.ZodOptional<z.ZodBoolean>;
    workspace: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    ticks: z.ZodOptional<z.ZodArray<z.ZodObject<{
        start: z.ZodInt;
        end: z.ZodInt;
        id: z.ZodString;
        ticked: z.ZodBoolean;
    }, z.core.$strip>>>;
}, z.core.$strip>;
export declare const markPreview: z.ZodObject<{
    ref: z.ZodString;
    mark: z.ZodEnum<{
        neverInject: "neverInject";
        retracted: "retracted";
    }>;
    passage: z.ZodOptional<z.ZodString>;
    text: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export declare const phrase: z.ZodObject<{
    phrase: z.ZodString;
    ticks: z.ZodDefault<z.ZodArray<z.ZodObject<{
        start: z.ZodInt;
        end: z.ZodInt;
        id: z.ZodString;
        ticked: z.ZodBoolean;
    }, z.core.$strip>>>;
}, z.core.$strip>;
export declare const actsOptions: z.ZodObject<{
    id: z.ZodOptional<z.ZodString>;
    ref: z.ZodOptional<z.ZodString>;
    limit: z.ZodDefault<z.ZodInt>;
    offset: z.ZodDefault<z.ZodInt>;
}, z.core.$strip>;
export declare const filter: z.ZodObject<{
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodString>;
    source: z.ZodOptional<z.ZodEnum<{
        assistant: "assistant";
        note: "note";
        tool: "tool";
        user: "user";
    }>>;
    from: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    to: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
}, z.core.$strip>;
export declare const searchOptions: z.ZodObject<{
    now: z.ZodDefault<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    timeZone: z.ZodDefault<z.ZodString>;
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodString>;
    source: z.ZodOptional<z.ZodEnum<{
        assistant: "assistant";
        note: "note";
        tool: "tool";
        user: "user";
    }>>;
    from: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    to: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    forModel: z.ZodDefault<z.ZodBoolean>;
    limit: z.ZodDefault<z.ZodInt>;
    offset: z.ZodDefault<z.ZodInt>;
    prefer: z.ZodOptional<z.ZodString>;
    askedIn: z.ZodOptional<z.ZodString>;
    typing: z.ZodDefault<z.ZodBoolean>;
    speechOnly: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strip>;
export declare const recentOptions: z.ZodObject<{
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodString>;
    source: z.ZodOptional<z.ZodEnum<{
        assistant: "assistant";
        note: "note";
        tool: "tool";
        user: "user";
    }>>;
    from: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    to: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    speechOnly: z.ZodDefault<z.ZodBoolean>;
    limit: z.ZodDefault<z.ZodInt>;
    cursor: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export declare const readOptions: z.ZodObject<{
    forModel: z.ZodDefault<z.ZodBoolean>;
    offset: z.ZodOptional<z.ZodInt>;
    find: z.ZodOptional<z.ZodArray<z.ZodString>>;
    length: z.ZodDefault<z.ZodInt>;
}, z.core.$strip>;
export declare const blockOptions: z.ZodObject<{
    now: z.ZodDefault<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    timeZone: z.ZodDefault<z.ZodString>;
    workspace: z.ZodOptional<z.ZodString>;
    tokens: z.ZodOptional<z.ZodInt>;
    chars: z.ZodOptional<z.ZodInt>;
}, z.core.$strip>;
export declare const turn: z.ZodObject<{
    now: z.ZodDefault<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    timeZone: z.ZodDefault<z.ZodString>;
    session: z.ZodObject<{
        id: z.ZodString;
        workspace: z.ZodOptional<z.ZodString>;
        title: z.ZodOptional<z.ZodString>;
        titledAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        createdAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        parent: z.ZodOptional<z.ZodString>;
        seedIds: z.ZodOptional<z.ZodArray<z.ZodString>>;
        subagent: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>;
    question: z.ZodOptional<z.ZodString>;
    questionId: z.ZodOptional<z.ZodString>;
    previous: z.ZodOptional<z.ZodString>;
    isHeadless: z.ZodOptional<z.ZodBoolean>;
    context: z.ZodObject<{
        messageIds: z.ZodArray<z.ZodString>;
        shown: z.ZodString;
        instructions: z.ZodOptional<z.ZodString>;
        compaction: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>;
}, z.core.$strip>;
export declare const trial: z.ZodObject<{
    now: z.ZodDefault<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    timeZone: z.ZodDefault<z.ZodString>;
    workspace: z.ZodOptional<z.ZodString>;
    question: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export declare const failedStep: z.ZodObject<{
    now: z.ZodDefault<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    timeZone: z.ZodDefault<z.ZodString>;
    session: z.ZodObject<{
        id: z.ZodString;
        workspace: z.ZodOptional<z.ZodString>;
        title: z.ZodOptional<z.ZodString>;
        titledAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        createdAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        parent: z.ZodOptional<z.ZodString>;
        seedIds: z.ZodOptional<z.ZodArray<z.ZodString>>;
        subagent: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>;
    previous: z.ZodOptional<z.ZodString>;
    isHeadless: z.ZodOptional<z.ZodBoolean>;
    context: z.ZodObject<{
        messageIds: z.ZodArray<z.ZodString>;
        shown: z.ZodString;
        instructions: z.ZodOptional<z.ZodString>;
        compaction: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>;
    outputs: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
export declare const turnReport: z.ZodObject<{
    session: z.ZodObject<{
        id: z.ZodString;
        workspace: z.ZodOptional<z.ZodString>;
        title: z.ZodOptional<z.ZodString>;
        titledAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        createdAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        parent: z.ZodOptional<z.ZodString>;
        seedIds: z.ZodOptional<z.ZodArray<z.ZodString>>;
        subagent: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>;
    messageId: z.ZodString;
    time: z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>;
    milliseconds: z.ZodNumber;
    blocks: z.ZodArray<z.ZodCustom<Block, Block>>;
    silence: z.ZodOptional<z.ZodCustom<Silence, Silence>>;
}, z.core.$strip>;
export declare const selection: z.ZodObject<{
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodString>;
    source: z.ZodOptional<z.ZodEnum<{
        assistant: "assistant";
        note: "note";
        tool: "tool";
        user: "user";
    }>>;
    from: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    to: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
    id: z.ZodOptional<z.ZodString>;
    ids: z.ZodOptional<z.ZodArray<z.ZodString>>;
    passage: z.ZodOptional<z.ZodString>;
    line: z.ZodOptional<z.ZodString>;
    passages: z.ZodOptional<z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        text: z.ZodString;
        start: z.ZodOptional<z.ZodInt>;
    }, z.core.$strip>>>;
    containing: z.ZodOptional<z.ZodString>;
    act: z.ZodOptional<z.ZodString>;
    asOf: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
export declare const sessionsOptions: z.ZodObject<{
    forModel: z.ZodDefault<z.ZodBoolean>;
    workspace: z.ZodOptional<z.ZodString>;
    limit: z.ZodDefault<z.ZodInt>;
    offset: z.ZodDefault<z.ZodInt>;
}, z.core.$strip>;
export declare const receiptsOptions: z.ZodObject<{
    answer: z.ZodOptional<z.ZodString>;
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodString>;
    limit: z.ZodDefault<z.ZodInt>;
    before: z.ZodOptional<z.ZodInt>;
}, z.core.$strip>;
export declare const recording: z.ZodObject<{
    session: z.ZodOptional<z.ZodObject<{
        id: z.ZodString;
        workspace: z.ZodOptional<z.ZodString>;
        title: z.ZodOptional<z.ZodString>;
        titledAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        createdAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        parent: z.ZodOptional<z.ZodString>;
        seedIds: z.ZodOptional<z.ZodArray<z.ZodString>>;
        subagent: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>>;
    workspace: z.ZodOptional<z.ZodString>;
    on: z.ZodBoolean;
}, z.core.$strip>;
export declare const offerAnswer: z.ZodObject<{
    join: z.ZodBoolean;
    id: z.ZodOptional<z.ZodInt>;
    always: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strip>;
export declare const move: z.ZodObject<{
    from: z.ZodString;
    to: z.ZodString;
}, z.core.$strip>;
export declare const language: z.ZodEnum<{
    en: "en";
    zh: "zh";
}>;
export declare const label: z.ZodObject<{
    workspace: z.ZodString;
    label: z.ZodString;
}, z.core.$strip>;
export declare const rule: z.ZodObject<{
    trigger: z.ZodString;
    text: z.ZodString;
}, z.core.$strip>;
export declare const synonyms: z.ZodObject<{
    words: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
export declare const exportOptions: z.ZodObject<{
    format: z.ZodDefault<z.ZodEnum<{
        backup: "backup";
        jsonl: "jsonl";
    }>>;
}, z.core.$strip>;
export declare const keeping: z.ZodObject<{
    commands: z.ZodOptional<z.ZodArray<z.ZodString>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    asks: z.ZodOptional<z.ZodBoolean>;
    id: z.ZodString;
    text: z.ZodOptional<z.ZodString>;
    everywhere: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strip>;
export declare const guardSwitch: z.ZodObject<{
    id: z.ZodString;
    on: z.ZodBoolean;
}, z.core.$strip>;
export declare const guardTrial: z.ZodObject<{
    commands: z.ZodOptional<z.ZodArray<z.ZodString>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    workspace: z.ZodString;
}, z.core.$strip>;
/** A change that the assistant may not make by itself. `of` and `note` are refs. */
export declare const proposal: z.ZodObject<{
    does: z.ZodEnum<{
        replace: "replace";
        restore: "restore";
        retract: "retract";
        widen: "widen";
    }>;
    of: z.ZodString;
    note: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export declare const project: z.ZodObject<{
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodObject<{
        id: z.ZodString;
        workspace: z.ZodOptional<z.ZodString>;
        title: z.ZodOptional<z.ZodString>;
        titledAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        createdAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        parent: z.ZodOptional<z.ZodString>;
        seedIds: z.ZodOptional<z.ZodArray<z.ZodString>>;
        subagent: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export declare const decision: z.ZodObject<{
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodObject<{
        id: z.ZodString;
        workspace: z.ZodOptional<z.ZodString>;
        title: z.ZodOptional<z.ZodString>;
        titledAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        createdAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        parent: z.ZodOptional<z.ZodString>;
        seedIds: z.ZodOptional<z.ZodArray<z.ZodString>>;
        subagent: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>>;
    id: z.ZodString;
    accept: z.ZodBoolean;
    keep: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export declare const sharing: z.ZodObject<{
    workspace: z.ZodOptional<z.ZodString>;
    session: z.ZodOptional<z.ZodObject<{
        id: z.ZodString;
        workspace: z.ZodOptional<z.ZodString>;
        title: z.ZodOptional<z.ZodString>;
        titledAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        createdAt: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
        parent: z.ZodOptional<z.ZodString>;
        seedIds: z.ZodOptional<z.ZodArray<z.ZodString>>;
        subagent: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>>;
    ids: z.ZodArray<z.ZodString>;
    asOf: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export declare const importOptions: z.ZodObject<{
    isOwn: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strip>;
export declare const quote: z.ZodString;
export declare const factFields: z.ZodObject<{
    kind: z.ZodEnum<{
        decision: "decision";
        fact: "fact";
        fix: "fix";
        rule: "rule";
    }>;
    statement: z.ZodString;
    entities: z.ZodCatch<z.ZodArray<z.ZodString>>;
    quote: z.ZodString;
    always: z.ZodCatch<z.ZodOptional<z.ZodBoolean>>;
    everywhere: z.ZodCatch<z.ZodOptional<z.ZodBoolean>>;
    commands: z.ZodCatch<z.ZodOptional<z.ZodArray<z.ZodString>>>;
    paths: z.ZodCatch<z.ZodOptional<z.ZodArray<z.ZodString>>>;
    happened: z.ZodCatch<z.ZodOptional<z.ZodISODate>>;
    from: z.ZodCatch<z.ZodOptional<z.ZodISODate>>;
    until: z.ZodCatch<z.ZodOptional<z.ZodISODate>>;
    supersedes: z.ZodCatch<z.ZodOptional<z.ZodString>>;
}, z.core.$strip>;
export declare const handoverPart: z.ZodString;
/** Of any kind, as a backup has them. */
export declare const storedFields: z.ZodObject<{
    entities: z.ZodCatch<z.ZodArray<z.ZodString>>;
    always: z.ZodCatch<z.ZodOptional<z.ZodBoolean>>;
    everywhere: z.ZodCatch<z.ZodOptional<z.ZodBoolean>>;
    commands: z.ZodCatch<z.ZodOptional<z.ZodArray<z.ZodString>>>;
    paths: z.ZodCatch<z.ZodOptional<z.ZodArray<z.ZodString>>>;
    happened: z.ZodCatch<z.ZodOptional<z.ZodISODate>>;
    from: z.ZodCatch<z.ZodOptional<z.ZodISODate>>;
    until: z.ZodCatch<z.ZodOptional<z.ZodISODate>>;
    supersedes: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    kind: z.ZodEnum<{
        conflict: "conflict";
        contradiction: "contradiction";
        decision: "decision";
        fact: "fact";
        fix: "fix";
        handover: "handover";
        repeat: "repeat";
        retirement: "retirement";
        rule: "rule";
    }>;
    statement: z.ZodString;
    quote: z.ZodString;
    merged: z.ZodOptional<z.ZodArray<z.ZodString>>;
    open: z.ZodOptional<z.ZodString>;
    also: z.ZodOptional<z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        quote: z.ZodString;
    }, z.core.$strip>>>;
}, z.core.$strip>;
/** Given by a host that reads in the background. Without it, everything is read by the caller's own model. */
export declare const background: z.ZodObject<{
    defaultModel: z.ZodOptional<z.ZodObject<{
        provider: z.ZodString;
        model: z.ZodString;
    }, z.core.$strict>>;
    runningMs: z.ZodNumber;
}, z.core.$strip>;
export declare const callOutcome: z.ZodObject<{
    text: z.ZodDefault<z.ZodString>;
    tokens: z.ZodOptional<z.ZodNumber>;
    failure: z.ZodOptional<z.ZodObject<{
        reason: z.ZodCustom<Message, Message>;
        of: z.ZodEnum<{
            batch: "batch";
            exit: "exit";
            model: "model";
        }>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export declare const factsOptions: z.ZodObject<{
    workspace: z.ZodOptional<z.ZodString>;
    entity: z.ZodOptional<z.ZodString>;
    ref: z.ZodOptional<z.ZodString>;
    limit: z.ZodDefault<z.ZodInt>;
}, z.core.$strip>;
export type SessionFields = z.output<typeof session>;
export type MessageFields = z.output<typeof message>;
export type MessageInput = z.input<typeof message>;
export type SessionInput = z.input<typeof session>;
export type CompactionInput = z.input<typeof compaction>;
export type TurnInput = z.input<typeof turn>;
export type BackgroundInput = z.input<typeof background>;
export type CallOutcome = z.input<typeof callOutcome>;
export type TurnReport = z.input<typeof turnReport>;
