import { z } from 'zod';
export declare const keeping: z.ZodObject<{
    commands: z.ZodOptional<z.ZodArray<z.ZodString>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    asks: z.ZodOptional<z.ZodBoolean>;
    id: z.ZodString;
    text: z.ZodOptional<z.ZodString>;
    everywhere: z.ZodDefault<z.ZodBoolean>;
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
    id: z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>;
    accept: z.ZodBoolean;
    keep: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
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
