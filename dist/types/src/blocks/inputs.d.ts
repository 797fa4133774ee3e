import { z } from 'zod';
import type { Block, Silence } from '../model/block.ts';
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
        instructions: z.ZodOptional<z.ZodUnion<[z.ZodString, z.ZodArray<z.ZodString>]>>;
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
        instructions: z.ZodOptional<z.ZodUnion<[z.ZodString, z.ZodArray<z.ZodString>]>>;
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
    joinsTurn: z.ZodOptional<z.ZodBoolean>;
    time: z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>;
    milliseconds: z.ZodNumber;
    blocks: z.ZodArray<z.ZodCustom<Block, Block>>;
    silence: z.ZodOptional<z.ZodCustom<Silence, Silence>>;
}, z.core.$strip>;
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
export type TurnInput = z.input<typeof turn>;
export type TurnReport = z.input<typeof turnReport>;
