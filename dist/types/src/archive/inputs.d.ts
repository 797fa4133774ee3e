import { z } from 'zod';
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
export declare const rule: z.ZodObject<{
    trigger: z.ZodString;
    text: z.ZodString;
}, z.core.$strip>;
export declare const synonyms: z.ZodObject<{
    words: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
export type MessageFields = z.output<typeof message>;
export type MessageInput = z.input<typeof message>;
export type CompactionInput = z.input<typeof compaction>;
