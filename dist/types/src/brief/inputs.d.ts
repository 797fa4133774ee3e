import { z } from 'zod';
import type { Message } from '../errors/message.ts';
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
    ref: z.ZodOptional<z.ZodString>;
    limit: z.ZodDefault<z.ZodInt>;
}, z.core.$strip>;
export type CallOutcome = z.input<typeof callOutcome>;
/** It has the quoted words by their place, so that it holds no text that a forgetting would have to reach. */
export declare const dismissal: z.ZodObject<{
    start: z.ZodInt;
    end: z.ZodInt;
    ref: z.ZodString;
    fact: z.ZodOptional<z.ZodString>;
    kept: z.ZodOptional<z.ZodBoolean>;
    note: z.ZodOptional<z.ZodString>;
    reworded: z.ZodOptional<z.ZodBoolean>;
    spares: z.ZodOptional<z.ZodArray<z.ZodString>>;
    time: z.ZodOptional<z.ZodPipe<z.ZodNumber, z.ZodTransform<number, number>>>;
}, z.core.$strip>;
