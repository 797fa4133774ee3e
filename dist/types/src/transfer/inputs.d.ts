import { z } from 'zod';
export declare const EXPORT_FORMATS: readonly ['backup', 'jsonl'];
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
export declare const exportOptions: z.ZodObject<{
    format: z.ZodDefault<z.ZodEnum<{
        backup: "backup";
        jsonl: "jsonl";
    }>>;
}, z.core.$strip>;
export declare const importOptions: z.ZodObject<{
    isOwn: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strip>;
