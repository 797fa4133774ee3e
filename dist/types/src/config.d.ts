import { z } from 'zod';
export declare const configSchema: z.ZodObject<{
    dataDir: z.ZodOptional<z.ZodString>;
    autoCapture: z.ZodDefault<z.ZodBoolean>;
    backfill: z.ZodDefault<z.ZodBoolean>;
    suggestRules: z.ZodDefault<z.ZodBoolean>;
    facts: z.ZodDefault<z.ZodBoolean>;
    factTokensPerDay: z.ZodDefault<z.ZodInt>;
    language: z.ZodDefault<z.ZodEnum<{
        auto: "auto";
        en: "en";
        zh: "zh";
    }>>;
    bandHours: z.ZodDefault<z.ZodNumber>;
    bandTokens: z.ZodDefault<z.ZodInt>;
    recallTokens: z.ZodDefault<z.ZodInt>;
    bootChars: z.ZodOptional<z.ZodInt>;
    recallChars: z.ZodOptional<z.ZodInt>;
    workspaceLabels: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
    embeddings: z.ZodOptional<z.ZodObject<{
        url: z.ZodURL;
        model: z.ZodString;
        apiKeyEnv: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
}, z.core.$strip>;
export type ConfigInput = z.input<typeof configSchema>;
export type Config = z.output<typeof configSchema> & {
    dataDir: string;
};
export declare const STANDING_TOKENS = 400;
export declare const RULES_TOKENS = 200;
export declare const REFILL_TOKENS = 1000;
/** The most that a model may write for one batch of exchanges. */
export declare const FACT_ANSWER_TOKENS = 3000;
export declare const RECALL_DEADLINE_MS = 500;
/** Shorter, since one turn may have many failed commands. */
export declare const REMEDY_DEADLINE_MS = 250;
