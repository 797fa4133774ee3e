import { z } from 'zod';
export declare const exportOptions: z.ZodObject<{
    format: z.ZodDefault<z.ZodEnum<{
        backup: "backup";
        jsonl: "jsonl";
    }>>;
}, z.core.$strip>;
export declare const importOptions: z.ZodObject<{
    isOwn: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strip>;
