import { type Config } from '../src/config.ts';
/** For the library and the CLI, where a folder that is named outright is the one meant. Throws `invalid`. */
export declare function resolveConfig(input: unknown): Config;
export interface PluginConfig {
    config: Config;
    /** With this the plugin does nothing, since a default might record what the user meant to keep out. */
    invalid?: string;
    unknownKeys: string[];
}
/** Never throws, because that would stop DSH from booting. */
export declare function readPluginConfig(row: unknown): PluginConfig;
