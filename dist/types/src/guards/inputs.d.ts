import { z } from 'zod';
export declare const guardSwitch: z.ZodObject<{
    id: z.ZodString;
    on: z.ZodBoolean;
}, z.core.$strip>;
export declare const guardTrial: z.ZodObject<{
    commands: z.ZodOptional<z.ZodArray<z.ZodString>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    workspace: z.ZodString;
}, z.core.$strip>;
export declare const storedSwitch: z.ZodObject<{
    off: z.ZodOptional<z.ZodBoolean>;
    overrides: z.ZodOptional<z.ZodArray<z.ZodString>>;
}, z.core.$strip>;
