import { z } from 'zod';
export declare const filled: (most: number) => z.ZodString;
export declare const name: z.ZodString;
export declare const time: z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>;
/** As milliseconds it is early 1970, and as seconds this century. */
export declare const looksLikeSeconds: (value: number) => boolean;
export declare const ids: z.ZodArray<z.ZodString>;
export declare const limit: z.ZodInt;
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
export declare const phrases: z.ZodArray<z.ZodString>;
export declare const bans: z.ZodObject<{
    commands: z.ZodOptional<z.ZodArray<z.ZodString>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    asks: z.ZodOptional<z.ZodBoolean>;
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
/** Leaves out tool calls and results. */
export declare const speechOnly: z.ZodDefault<z.ZodBoolean>;
/** Leaves out what is hidden. */
export declare const forModel: z.ZodDefault<z.ZodBoolean>;
export declare const language: z.ZodEnum<{
    en: "en";
    zh: "zh";
}>;
export type SessionFields = z.output<typeof session>;
export type SessionInput = z.input<typeof session>;
export declare const offset: z.ZodInt;
export declare const span: z.ZodObject<{
    start: z.ZodInt;
    end: z.ZodInt;
}, z.core.$strip>;
