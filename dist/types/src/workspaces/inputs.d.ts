import { z } from 'zod';
export declare const offerAnswer: z.ZodObject<{
    join: z.ZodBoolean;
    id: z.ZodOptional<z.ZodInt>;
    always: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strip>;
export declare const move: z.ZodObject<{
    from: z.ZodString;
    to: z.ZodString;
}, z.core.$strip>;
export declare const label: z.ZodObject<{
    workspace: z.ZodString;
    label: z.ZodString;
}, z.core.$strip>;
