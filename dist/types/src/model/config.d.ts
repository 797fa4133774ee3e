import { z } from 'zod';
import { type Language } from '../errors/message.ts';
export declare const modelName: z.ZodObject<{
    provider: z.ZodString;
    model: z.ZodString;
}, z.core.$strict>;
/** A name or address of this machine, with or without a port. */
export declare const LOOPBACK_HOST: RegExp;
export declare const isLoopback: (url: string) => boolean;
/** The panel can name only this machine, and no key. */
export declare const localEndpoint: z.ZodObject<{
    model: z.ZodString;
    url: z.ZodURL;
}, z.core.$strict>;
/** The settings that travel in backups. The others would have another machine spend money or send text. */
export declare const sharedSettings: z.ZodObject<{
    language: z.ZodEnum<{
        auto: "auto";
        en: "en";
        zh: "zh";
    }>;
    suggestRules: z.ZodBoolean;
    guardRules: z.ZodBoolean;
    briefTokens: z.ZodInt;
    bandHours: z.ZodNumber;
    bandTokens: z.ZodInt;
    recallTokens: z.ZodInt;
}, z.core.$strict>;
/** What the panel can change. It is kept in the store, and a key that the config sets comes first. */
export declare const settingsSchema: z.ZodObject<{
    language: z.ZodOptional<z.ZodEnum<{
        auto: "auto";
        en: "en";
        zh: "zh";
    }>>;
    suggestRules: z.ZodOptional<z.ZodBoolean>;
    guardRules: z.ZodOptional<z.ZodBoolean>;
    briefTokens: z.ZodOptional<z.ZodInt>;
    bandHours: z.ZodOptional<z.ZodNumber>;
    bandTokens: z.ZodOptional<z.ZodInt>;
    recallTokens: z.ZodOptional<z.ZodInt>;
    facts: z.ZodOptional<z.ZodLiteral<"new" | boolean>>;
    factModel: z.ZodOptional<z.ZodNullable<z.ZodObject<{
        provider: z.ZodString;
        model: z.ZodString;
    }, z.core.$strict>>>;
    factTokensPerDay: z.ZodOptional<z.ZodInt>;
    embeddings: z.ZodOptional<z.ZodNullable<z.ZodObject<{
        model: z.ZodString;
        url: z.ZodURL;
    }, z.core.$strict>>>;
}, z.core.$strict>;
export declare const DEFAULT_SETTINGS: {
    language: 'auto' | Language;
    suggestRules: boolean;
    guardRules: boolean;
    briefTokens: number;
    bandHours: number;
    bandTokens: number;
    recallTokens: number;
    facts: 'new' | boolean;
    factTokensPerDay: number;
};
export declare const configSchema: z.ZodObject<{
    language: z.ZodOptional<z.ZodEnum<{
        auto: "auto";
        en: "en";
        zh: "zh";
    }>>;
    suggestRules: z.ZodOptional<z.ZodBoolean>;
    guardRules: z.ZodOptional<z.ZodBoolean>;
    briefTokens: z.ZodOptional<z.ZodInt>;
    bandHours: z.ZodOptional<z.ZodNumber>;
    bandTokens: z.ZodOptional<z.ZodInt>;
    recallTokens: z.ZodOptional<z.ZodInt>;
    facts: z.ZodOptional<z.ZodLiteral<"new" | boolean>>;
    factTokensPerDay: z.ZodOptional<z.ZodInt>;
    dataDir: z.ZodOptional<z.ZodString>;
    autoCapture: z.ZodDefault<z.ZodBoolean>;
    backfill: z.ZodDefault<z.ZodBoolean>;
    factModel: z.ZodOptional<z.ZodObject<{
        provider: z.ZodString;
        model: z.ZodString;
    }, z.core.$strict>>;
    bootChars: z.ZodOptional<z.ZodInt>;
    recallChars: z.ZodOptional<z.ZodInt>;
    workspaceLabels: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
    embeddings: z.ZodOptional<z.ZodObject<{
        url: z.ZodURL;
        model: z.ZodString;
        apiKeyEnv: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
}, z.core.$strip>;
export type Settings = z.output<typeof settingsSchema>;
export type ConfigInput = z.input<typeof configSchema>;
/** As the plugin's row or a caller gives it. */
export type GivenConfig = z.output<typeof configSchema> & {
    dataDir: string;
    dshHome?: string;
};
/** In force: the given one, over the settings, over their defaults. */
export type Config = GivenConfig & typeof DEFAULT_SETTINGS;
export declare function configOf(given: GivenConfig, stored?: Settings): Config;
export declare const STANDING_TOKENS = 400;
/** For what is learned after a session has had its brief. */
export declare const BRIEF_UPDATE_TOKENS = 400;
export declare const REFILL_TOKENS = 1000;
/** The most that a model may write for one batch of exchanges. */
export declare const FACT_ANSWER_TOKENS = 3000;
export declare const RECALL_DEADLINE_MS = 500;
/** Shorter, since one turn may have many failed commands. */
export declare const REMEDY_DEADLINE_MS = 250;
