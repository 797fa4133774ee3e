import { z } from 'zod';
/** A person's word on sentences of a preview or a list. The others stay as they were proposed. */
export declare const ticks: z.ZodArray<z.ZodObject<{
    start: z.ZodInt;
    end: z.ZodInt;
    id: z.ZodString;
    ticked: z.ZodBoolean;
}, z.core.$strip>>;
export declare const marks: z.ZodObject<{
    passage: z.ZodOptional<z.ZodString>;
    ticks: z.ZodOptional<z.ZodArray<z.ZodObject<{
        start: z.ZodInt;
        end: z.ZodInt;
        id: z.ZodString;
        ticked: z.ZodBoolean;
    }, z.core.$strip>>>;
    neverInject: z.ZodOptional<z.ZodBoolean>;
    pinned: z.ZodOptional<z.ZodBoolean>;
    reinstated: z.ZodOptional<z.ZodBoolean>;
    retracted: z.ZodOptional<z.ZodBoolean>;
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
