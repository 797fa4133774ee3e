import { z } from 'zod';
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
